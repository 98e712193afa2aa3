#include "net/transport/channel.hpp"

#include <netinet/tcp.h>

#include <boost/asio/post.hpp>

#include "net/address.hpp"

namespace throng::net {
namespace {

/// A machine that vanishes sends nothing to say so. These find that out within half a minute.
void watch_for_silence(int descriptor, const Limits& limits) {
  const auto set = [&](int option, std::int64_t value) {
    const auto narrow = static_cast<int>(value);
    ::setsockopt(descriptor, IPPROTO_TCP, option, &narrow, sizeof narrow);
  };
  set(TCP_KEEPIDLE, 10);
  set(TCP_KEEPINTVL, 5);
  set(TCP_USER_TIMEOUT, std::max<std::int64_t>(30000, 3 * limits.stall_time.count()));
}

}  // namespace

Channel::Channel(Socket socket, asio::ssl::context* tls, const Limits& limits)
    : socket_(std::move(socket)),
      tls_(tls != nullptr ? std::make_unique<asio::ssl::stream<Socket&>>(socket_, *tls) : nullptr) {
  // A connection that is already gone fails these, and then its first read.
  ErrorCode ignored;
  const asio::ip::tcp::endpoint remote = socket_.remote_endpoint(ignored);
  address_ = to_string(Address{remote.address().to_string(), remote.port()});
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.set_option(Socket::keep_alive(true), ignored);
  socket_.set_option(Socket::send_buffer_size(limits.send_buffer_bytes), ignored);
  watch_for_silence(socket_.native_handle(), limits);
}

void Channel::open(Completion done) {
  if (tls_) {
    tls_->async_handshake(
        asio::ssl::stream_base::server, [this, done = std::move(done)](ErrorCode error) {
          const int reason = ERR_GET_REASON(static_cast<unsigned>(error.value()));
          lacks_tls_ = error.category() == asio::error::get_ssl_category() &&
                       (reason == SSL_R_HTTP_REQUEST || reason == SSL_R_WRONG_VERSION_NUMBER);
          done(lacks_tls_ ? ErrorCode() : error);
        });
  } else {
    asio::post(get_executor(), [done = std::move(done)] { done({}); });
  }
}

void Channel::end_writing() {
  ErrorCode ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
}

void Channel::close() {
  ErrorCode ignored;
  socket_.close(ignored);
}

void Channel::read(asio::mutable_buffer buffer, Completion done) {
  if (!tls_ || lacks_tls_) {
    return socket_.async_read_some(buffer, std::move(done));
  }
  // Frames have lengths, so an end without TLS's own notice hides nothing.
  tls_->async_read_some(buffer, [done = std::move(done)](ErrorCode error, std::size_t size) {
    done(error == asio::ssl::error::stream_truncated ? asio::error::eof : error, size);
  });
}

void Channel::write(Completion done) {
  auto noted = [this, done = std::move(done)](ErrorCode error, std::size_t size) {
    wrote_at_ = SteadyClock::now();
    done(error, size);
  };
  if (tls_ && !lacks_tls_) {
    tls_->async_write_some(asio::buffer(gathered_), std::move(noted));
  } else {
    socket_.async_write_some(asio::buffer(gathered_), std::move(noted));
  }
}

}  // namespace throng::net
