#include "net/server.hpp"

#include <fmt/core.h>

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <exception>
#include <iterator>
#include <optional>
#include <thread>

#include "core/error.hpp"
#include "net/tcp_link.hpp"

namespace throng::net {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

/// Connections that may be open beyond the limit, only to be told that the server is full.
constexpr std::size_t spare_links = 64;

/// After the system refuses a connection, most likely for want of file descriptors.
constexpr std::chrono::milliseconds accept_pause{100};

tcp::acceptor listen(asio::io_context& context, const Address& address) {
  boost::system::error_code error;
  const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    tcp::resolver::numeric_service, error);
  if (error) {
    throw InputError(fmt::format("cannot listen on {}: {}; name an address of this machine",
                                 to_string(address), error.message()));
  }
  try {
    return {context, found.begin()->endpoint()};
  } catch (const boost::system::system_error& failure) {
    throw EnvironmentError(fmt::format("cannot listen on {}: {}; choose another with --listen",
                                       to_string(address), failure.code().message()));
  }
}

}  // namespace

/// The network thread and all that it owns.
class Server::Network {
 public:
  Network(const Address& address, const Limits& limits)
      : limits_(limits), acceptor_(listen(context_, address)), pause_(context_) {
    const tcp::endpoint bound = acceptor_.local_endpoint();
    address_ = {bound.address().to_string(), bound.port()};
    is_loopback_ = bound.address().is_loopback();
  }

  const Address& address() const { return address_; }
  bool is_loopback() const { return is_loopback_; }
  Exchange& exchange() { return exchange_; }

  void start(Greeting greeting, Notify notify) {
    hub_.emplace(std::move(greeting), limits_, exchange_, std::move(notify));
    accept();
    thread_ = std::thread([this] {
      try {
        context_.run();
      } catch (...) {
        failure_ = std::current_exception();
        has_failed_ = true;
      }
    });
  }

  void rethrow_failure() const {
    if (has_failed_) {
      std::rethrow_exception(failure_);
    }
  }

  void announce_news() {
    asio::post(context_, [this] { hub_->deliver_news(); });
  }

  /// The thread ends by itself once the last link has closed.
  void stop(Refusal refusal, const char* reason) {
    if (!thread_.joinable()) {
      return;
    }
    try {
      asio::post(context_, [this, refusal, reason] {
        acceptor_.close();
        hub_->refuse_all(refusal, reason);
      });
    } catch (...) {
      // With no memory for a farewell, the connections are simply dropped.
      context_.stop();
    }
    thread_.join();
  }

 private:
  void accept() {
    acceptor_.async_accept([this](boost::system::error_code error, tcp::socket socket) {
      if (!acceptor_.is_open()) {
        return;
      }
      if (error) {
        pause_.expires_after(accept_pause);
        pause_.async_wait([this](boost::system::error_code /*error*/) { accept(); });
        return;
      }
      if (hub_->links() < limits_.clients + spare_links) {
        std::make_shared<TcpLink>(std::move(socket), *hub_, limits_)->open();
      }
      accept();
    });
  }

  Limits limits_;
  Exchange exchange_;
  std::optional<Hub> hub_;
  asio::io_context context_{1};
  tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  Address address_;
  bool is_loopback_ = false;
  std::exception_ptr failure_;
  std::atomic<bool> has_failed_ = false;
  std::thread thread_;
};

Greeting make_greeting(std::uint32_t tick_rate, const sim::TickReport& report) {
  Greeting greeting{.tick_rate = tick_rate, .tick = report.tick};
  for (const sim::WorldReport& world : report.worlds) {
    greeting.instances.push_back({world.instance, world.view->bounds, world.view->names});
  }
  return greeting;
}

Server::Server(const Address& address, const Limits& limits)
    : network_(std::make_unique<Network>(address, limits)) {}

Server::~Server() {
  network_->stop(Refusal::server_failed, "the server has failed; its own output says why");
}

const Address& Server::address() const {
  return network_->address();
}

bool Server::is_loopback() const {
  return network_->is_loopback();
}

void Server::start(Greeting greeting, Notify notify, sim::WorldReader read) {
  intake_.emplace(std::move(read));
  network_->start(std::move(greeting), std::move(notify));
}

void Server::submit(std::string sender, std::vector<sim::Command> commands) {
  const Ticket ticket{.commands = commands.size()};
  network_->exchange().submit({ticket, std::move(sender), std::move(commands)});
}

replay::TickInputs Server::take_inputs(const std::shared_ptr<const sim::Content>& content) {
  network_->rethrow_failure();
  replay::TickInputs inputs;
  for (Submission& submission : intake_->admit(network_->exchange().take_submissions(), content)) {
    const Ticket& ticket = tickets_.emplace_back(submission.ticket);
    inputs.batches.push_back(
        {std::move(submission.sender), ticket.number, static_cast<std::uint32_t>(ticket.commands)});
    std::move(submission.commands.begin(), submission.commands.end(),
              std::back_inserter(inputs.commands));
  }
  return inputs;
}

void Server::publish(const sim::Simulation& simulation, const TickTiming& timing) {
  const sim::TickReport& report = simulation.report();
  TickNews news{report.tick, std::exchange(tickets_, {}), report.results, {}};
  // A layer is read on the tick's thread, so all who want one share two readings a second.
  if (raw(report.tick) % ((simulation.tick_rate() + 1) / 2) == 0) {
    for (const auto& [instance, name] : network_->exchange().take_layer_requests()) {
      news.layers.push_back(simulation.look_at_layer(instance, name));
    }
  }
  LatestState latest{.hash = report.hash, .timing = timing};
  for (const sim::WorldReport& world : report.worlds) {
    latest.views.push_back(world.view);
    if (!world.events.empty()) {
      news.worlds.push_back({world.instance, world.events});
    }
  }
  if (network_->exchange().publish(std::move(news), std::move(latest))) {
    network_->announce_news();
  }
}

void Server::stop() {
  network_->stop(Refusal::server_stopping, "the server is stopping");
}

}  // namespace throng::net
