#include "net/transport/transport.hpp"

#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "core/error.hpp"
#include "net/transport/queued_link.hpp"
#include "net/transport/web.hpp"
// After the channel, which includes what Asio lacks.
#include <boost/asio/post.hpp>

namespace throng::net {
namespace {

using Acceptor = asio::basic_socket_acceptor<asio::ip::tcp, Executor>;

/// After the system refuses a connection, most likely for want of file descriptors.
constexpr std::chrono::milliseconds accept_pause{100};
constexpr std::uint16_t usual_http_port = 7421;

Acceptor listen(asio::io_context& context, const Address& address, const Ports& ports,
                std::string_view flag) {
  using asio::ip::tcp;
  ErrorCode error;
  const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    tcp::resolver::numeric_service, error);
  if (error) {
    throw InputError(fmt::format("cannot listen on {}: {}; name an address of this machine",
                                 to_string(address), error.message()));
  }
  const tcp::endpoint endpoint = found.begin()->endpoint();
  if (!ports.may_be_public && !endpoint.address().is_loopback()) {
    throw InputError(fmt::format(
        "{} {}: other machines could reach it, and there are no tokens; give --access-file, "
        "or --open-to-anyone to let anyone see and command the world",
        flag, to_string(address)));
  }
  try {
    return {context.get_executor(), endpoint};
  } catch (const boost::system::system_error& failure) {
    throw EnvironmentError(fmt::format("cannot listen on {}: {}; choose another with {}",
                                       to_string(address), failure.code().message(), flag));
  }
}

Acceptor listen_for_http(asio::io_context& context, const Ports& ports) {
  if (ports.http) {
    return listen(context, *ports.http, ports, "--http");
  }
  try {
    return listen(context, {.port = ports.listen.port == 0 ? std::uint16_t{0} : usual_http_port},
                  ports, "--http");
  } catch (const EnvironmentError&) {
    return listen(context, {.port = 0}, ports, "--http");
  }
}

Address address_of(const Acceptor& acceptor) {
  return {acceptor.local_endpoint().address().to_string(), acceptor.local_endpoint().port()};
}

/// Null for no TLS.
std::unique_ptr<asio::ssl::context> load_identity(const Ports& ports) {
  if (ports.certificate.empty() && ports.key.empty()) {
    return nullptr;
  }
  if (ports.certificate.empty() || ports.key.empty()) {
    throw InputError("TLS needs both --tls-cert and --tls-key");
  }
  auto tls = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(tls->native_handle(), TLS1_2_VERSION);
  // Otherwise OpenSSL would ask the terminal for one.
  tls->set_password_callback([](auto /*size*/, auto /*purpose*/) { return std::string(); });
  ErrorCode error;
  if (tls->use_certificate_chain_file(ports.certificate, error); error) {
    throw InputError(fmt::format("{}: cannot read it as a certificate in PEM form: {}",
                                 ports.certificate, error.message()));
  }
  tls->use_private_key_file(ports.key, asio::ssl::context::pem, error);
  if (error || SSL_CTX_check_private_key(tls->native_handle()) != 1) {
    throw InputError(
        fmt::format("{}: cannot read it as the key of {}, in PEM form and with no password",
                    ports.key, ports.certificate));
  }
  return tls;
}

}  // namespace

class Transport::Thread {
 public:
  Thread(const Ports& ports, const Limits& limits, WebHandler handler)
      : limits_(limits),
        tls_(load_identity(ports)),
        web_(limits_, std::move(handler)),
        acceptor_(listen(context, ports.listen, ports, "--listen")),
        http_acceptor_(listen_for_http(context, ports)) {
    address = address_of(acceptor_);
    http_address = address_of(http_acceptor_);
    is_loopback = acceptor_.local_endpoint().address().is_loopback() &&
                  http_acceptor_.local_endpoint().address().is_loopback();
    accept(http_acceptor_);
    thread_ = std::thread([this] {
      try {
        context.run();
      } catch (...) {
        failure_ = std::current_exception();
        has_failed_ = true;
      }
    });
  }

  void admit_to(Switchboard& switchboard) {
    web_.admit_to(switchboard);
    if (std::exchange(switchboard_, &switchboard) == nullptr) {
      accept(acceptor_);
    }
  }

  /// The thread ends by itself once the last link has closed.
  void stop(std::function<void()> farewell) {
    if (!thread_.joinable()) {
      return;
    }
    try {
      asio::post(context, [this, farewell = std::move(farewell)] {
        acceptor_.close();
        http_acceptor_.close();
        web_.close();
        if (farewell) {
          farewell();
        }
      });
    } catch (...) {
      // With no memory for a farewell, the connections are simply dropped.
      context.stop();
    }
    thread_.join();
  }

  void rethrow_failure() const {
    if (has_failed_) {
      std::rethrow_exception(failure_);
    }
  }

  Address address;
  Address http_address;
  bool is_loopback = false;
  asio::io_context context{1};

 private:
  void accept(Acceptor& acceptor) {
    acceptor.async_accept([this, &acceptor](ErrorCode error, Socket socket) {
      if (!acceptor.is_open()) {
        return;
      }
      if (error) {
        const auto pause = std::make_shared<asio::steady_timer>(context, accept_pause);
        return pause->async_wait(
            [this, &acceptor, pause](ErrorCode /*error*/) { accept(acceptor); });
      }
      auto channel = std::make_unique<Channel>(std::move(socket), tls_.get(), limits_);
      if (&acceptor == &http_acceptor_) {
        web_.serve(std::move(channel));
      } else {
        open_tcp_link(std::move(channel), *switchboard_, limits_);
      }
      accept(acceptor);
    });
  }

  Limits limits_;
  std::unique_ptr<asio::ssl::context> tls_;
  WebServer web_;
  Switchboard* switchboard_ = nullptr;
  Acceptor acceptor_;
  Acceptor http_acceptor_;
  std::exception_ptr failure_;
  std::atomic<bool> has_failed_ = false;
  std::thread thread_;
};

Transport::Transport(const Ports& ports, const Limits& limits, WebHandler handler)
    : thread_(std::make_unique<Thread>(ports, limits, std::move(handler))) {}

Transport::~Transport() {
  thread_->stop({});
}

const Address& Transport::address() const {
  return thread_->address;
}

const Address& Transport::http_address() const {
  return thread_->http_address;
}

bool Transport::is_loopback() const {
  return thread_->is_loopback;
}

void Transport::post(std::function<void()> work) {
  asio::post(thread_->context, std::move(work));
}

void Transport::admit_to(Switchboard& switchboard) {
  thread_->admit_to(switchboard);
}

void Transport::stop(std::function<void()> farewell) {
  thread_->stop(std::move(farewell));
}

void Transport::rethrow_failure() const {
  thread_->rethrow_failure();
}

}  // namespace throng::net
