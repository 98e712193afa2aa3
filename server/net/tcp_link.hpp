/// One TCP connection: framing, buffers and time limits. Only server.cpp includes this, so that
/// Asio is compiled once.
#pragma once

// Boost 1.81's Asio uses std::exchange without including it.
#include <utility>

#include <algorithm>
#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "core/error.hpp"
#include "net/address.hpp"
#include "net/hub.hpp"
#include "wire/framing.hpp"

namespace throng::net {

/// Its pending handlers own it, and it is in the hub for as long as it is open.
class TcpLink final : public Link, public std::enable_shared_from_this<TcpLink> {
 public:
  using Socket = boost::asio::ip::tcp::socket;
  using ErrorCode = boost::system::error_code;

  TcpLink(Socket socket, Hub& hub, const Limits& limits)
      : socket_(std::move(socket)), timer_(socket_.get_executor()), hub_(hub), limits_(limits) {}

  void open() {
    // A connection that is already gone fails these, and then its first read.
    ErrorCode ignored;
    const boost::asio::ip::tcp::endpoint remote = socket_.remote_endpoint(ignored);
    address_ = {remote.address().to_string(), remote.port()};
    socket_.non_blocking(true, ignored);
    socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
    socket_.set_option(Socket::keep_alive(true), ignored);
    socket_.set_option(Socket::send_buffer_size(limits_.send_buffer_bytes), ignored);
    id_ = hub_.join(*this);
    watch_clock();
    take_messages();
  }

  void send(std::string_view message) override {
    if (!finished_at_) {
      wire::append_frame(queued_, message);
      look_again();
    }
  }

  bool is_behind() const override { return is_behind_; }
  std::size_t backlog_bytes() const override { return is_behind_ ? queued_.size() : 0; }

  void resume() override {
    if (!is_reading_) {
      look_again();
    }
  }

  void finish() override {
    finished_at_ = finished_at_.value_or(Clock::now());
    look_again();
  }

  std::string address() const override { return to_string(address_); }

 private:
  using Clock = std::chrono::steady_clock;

  /// Does whatever can be done, once the hub has returned.
  void look_again() {
    if (std::exchange(will_look_again_, true)) {
      return;
    }
    boost::asio::post(socket_.get_executor(), [self = shared_from_this()] {
      self->will_look_again_ = false;
      if (self->socket_.is_open()) {
        self->take_messages();
        self->write_queued();
      }
    });
  }

  void take_messages() {
    while (!finished_at_ && hub_.wants_message(id_)) {
      std::optional<std::string_view> message;
      try {
        message = frames_.next(hub_.max_message_bytes(id_));
      } catch (const InputError& error) {
        hub_.refuse(id_, Refusal::too_large, error.what());
      }
      if (!message) {
        read();
        break;
      }
      hub_.receive(id_, *message);
    }
    // A client that has closed only its own half still hears how its batches went.
    if (has_input_ended_ && !finished_at_ && !hub_.awaits_acknowledgement(id_)) {
      finish();
    }
    // Closing with bytes unread would reset the connection, and could lose the refusal.
    if (finished_at_) {
      read();
    }
  }

  void read() {
    if (is_reading_ || has_input_ended_) {
      return;
    }
    is_reading_ = true;
    socket_.async_read_some(boost::asio::buffer(block_),
                            [self = shared_from_this()](ErrorCode error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(ErrorCode error, std::size_t size) {
    is_reading_ = false;
    has_input_ended_ = error == boost::asio::error::eof;
    if (error && !has_input_ended_) {
      return close();
    }
    if (!finished_at_) {
      frames_.append({block_.data(), size});
    }
    look_again();
  }

  /// Writes without waiting for as long as the system takes the bytes, so that the link is behind
  /// only when the client is.
  void write_queued() {
    while (!is_behind_ && !(writing_.empty() && queued_.empty())) {
      if (writing_.empty()) {
        writing_.swap(queued_);
      }
      ErrorCode error;
      written_ += socket_.write_some(boost::asio::buffer(writing_) + written_, error);
      if (error == boost::asio::error::would_block) {
        wait_for_room();
      } else if (error) {
        return close();
      } else if (written_ == writing_.size()) {
        writing_.clear();
        written_ = 0;
      }
    }
    if (finished_at_ && !is_behind_) {
      ErrorCode ignored;
      socket_.shutdown(Socket::shutdown_send, ignored);
      if (has_input_ended_) {
        close();
      }
    }
  }

  void wait_for_room() {
    is_behind_ = true;
    behind_since_ = Clock::now();
    socket_.async_wait(Socket::wait_write, [self = shared_from_this()](ErrorCode /*error*/) {
      self->is_behind_ = false;
      self->write_queued();
    });
  }

  void watch_clock() {
    timer_.expires_after(std::min({limits_.hello_time, limits_.stall_time, limits_.farewell_time}) /
                         4);
    timer_.async_wait([self = shared_from_this()](ErrorCode /*error*/) {
      if (self->socket_.is_open()) {
        self->on_clock();
      }
    });
  }

  void on_clock() {
    const Clock::time_point now = Clock::now();
    if (finished_at_ && now - *finished_at_ > limits_.farewell_time) {
      return close();
    }
    if (!hub_.is_greeted(id_) && now - opened_at_ > limits_.hello_time) {
      hub_.refuse(id_, Refusal::no_hello, "no hello came in time; send one on connecting");
    } else if (is_behind_ && now - behind_since_ > limits_.stall_time) {
      hub_.refuse(id_, Refusal::too_slow, "the client has stopped reading");
    }
    watch_clock();
  }

  void close() {
    if (socket_.is_open()) {
      ErrorCode ignored;
      socket_.close(ignored);
      timer_.cancel();
      hub_.leave(id_);
    }
  }

  Socket socket_;
  boost::asio::steady_timer timer_;
  Hub& hub_;
  const Limits& limits_;
  PeerId id_{};
  Address address_;

  std::array<char, 16384> block_{};
  wire::FrameReader frames_;
  /// What the system is being given, how much of it has gone, and what waits behind it.
  std::string writing_;
  std::size_t written_ = 0;
  std::string queued_;

  bool will_look_again_ = false;
  bool is_reading_ = false;
  bool has_input_ended_ = false;
  bool is_behind_ = false;
  Clock::time_point opened_at_ = Clock::now();
  Clock::time_point behind_since_;
  std::optional<Clock::time_point> finished_at_;
};

}  // namespace throng::net
