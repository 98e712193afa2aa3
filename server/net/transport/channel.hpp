/// A TCP connection with or without TLS, as one type, so that what is built on it is compiled once.
#pragma once

// Boost 1.81's Asio uses std::exchange without including it.
#include <utility>
// The rest.
#include <boost/asio/async_result.hpp>
#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <chrono>
#include <memory>
#include <string>

#include "net/limits.hpp"

namespace throng::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using SteadyClock = std::chrono::steady_clock;

/// Any handler of a read or a write, even one that cannot be copied.
class Completion {
 public:
  template <typename Handler>
  explicit Completion(std::in_place_t, Handler handler)
      : target_(std::make_unique<Holder<Handler>>(std::move(handler))) {}

  void operator()(ErrorCode error, std::size_t size = 0) const { target_->call(error, size); }

 private:
  struct Target {
    virtual ~Target() = default;
    virtual void call(ErrorCode error, std::size_t size) = 0;
  };

  template <typename Handler>
  struct Holder final : Target {
    explicit Holder(Handler&& given) : handler(std::move(given)) {}
    void call(ErrorCode error, std::size_t size) override { handler(error, size); }

    Handler handler;
  };

  std::unique_ptr<Target> target_;
};

/// It is an asynchronous stream, as Asio and Beast mean that. Its owner keeps it alive while it has
/// anything under way.
class Channel {
 public:
  using executor_type = Executor;

  /// `tls` may be null.
  Channel(Socket socket, asio::ssl::context* tls, const Limits& limits);

  /// The handshake of TLS, if there is one.
  void open(Completion done);
  /// Whether that failed because the client speaks in the clear. So then does this, to tell it why.
  bool lacks_tls() const { return lacks_tls_; }
  void end_writing();
  void close();
  bool is_open() const { return socket_.is_open(); }

  const std::string& address() const { return address_; }
  /// When the system last took some bytes.
  SteadyClock::time_point wrote_at() const { return wrote_at_; }

  Executor get_executor() { return socket_.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    asio::mutable_buffer first;
    for (auto each = asio::buffer_sequence_begin(buffers);
         first.size() == 0 && each != asio::buffer_sequence_end(buffers); ++each) {
      first = *each;
    }
    read(first, Completion(std::in_place, std::move(handler)));
  }

  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    // A head and its body go in one write, and so in one packet.
    gathered_.resize(std::min(asio::buffer_size(buffers), max_write_bytes));
    asio::buffer_copy(asio::buffer(gathered_), buffers);
    write(Completion(std::in_place, std::move(handler)));
  }

 private:
  static constexpr std::size_t max_write_bytes = 65536;

  void read(asio::mutable_buffer buffer, Completion done);
  void write(Completion done);

  Socket socket_;
  std::unique_ptr<asio::ssl::stream<Socket&>> tls_;
  bool lacks_tls_ = false;
  std::string address_;
  std::string gathered_;
  SteadyClock::time_point wrote_at_;
};

}  // namespace throng::net
