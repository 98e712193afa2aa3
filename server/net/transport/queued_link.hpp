/// What every kind of link has: a queue of frames, a turn to read, and time limits.
#pragma once

#include <optional>

#include "net/link.hpp"
#include "net/transport/channel.hpp"
// After the channel, which includes what Asio lacks.
#include <boost/asio/steady_timer.hpp>

namespace throng::net {

/// Its pending handlers own it, and it is at the switchboard for as long as it is open.
class QueuedLink : public Link, public std::enable_shared_from_this<QueuedLink> {
 public:
  QueuedLink(std::unique_ptr<Channel> channel, Switchboard& switchboard, const Limits& limits);
  virtual ~QueuedLink() = default;

  void open();

  void send(std::string_view message) final;
  void flush() final;
  bool is_behind() const final { return !writing_.empty(); }
  std::size_t backlog_bytes() const final { return is_behind() ? queued_.size() : 0; }
  void resume() final;
  void finish() final;
  std::string address() const final { return channel_->address(); }

 protected:
  /// Each of these three ends in a call of its handler.
  virtual void shake_hands(Completion done) = 0;
  virtual void read(Completion done) = 0;
  /// Writes some of these frames, and reports how many of their bytes that accounts for.
  virtual void write(std::string_view frames, Completion done) = 0;

  /// The next that has been read whole. It is valid until the next read. Throws an InputError if
  /// it is too large.
  virtual std::optional<std::string_view> next_message(std::size_t max_bytes) = 0;
  virtual bool has_part_of_message() const = 0;
  virtual void discard_input() = 0;
  /// Called once, when nothing more will be written.
  virtual void say_goodbye() = 0;

  /// A handler that keeps the link alive, and does nothing once that is closed.
  template <typename Handler>
  Completion while_open(Handler handler) {
    return Completion(std::in_place,
                      [self = shared_from_this(), handler](ErrorCode error, std::size_t size) {
                        if (!self->is_closed_) {
                          handler(error, size);
                        }
                      });
  }

  Channel& channel() { return *channel_; }
  void refuse(Refusal refusal, const std::string& reason);
  void close();

 private:
  /// Does whatever can be done: now, or once the switchboard has returned.
  void look();
  void look_again();
  void take_messages();
  void read_more();
  void write_more();
  void watch_clock();
  void on_clock();

  std::unique_ptr<Channel> channel_;
  asio::steady_timer timer_;
  Switchboard& switchboard_;
  const Limits& limits_;
  PeerId id_{};

  /// What the system is being given, how much of it has gone, and what waits behind it.
  std::string writing_;
  std::size_t written_ = 0;
  std::string queued_;

  bool is_ready_ = false;
  bool is_closed_ = false;
  bool will_look_again_ = false;
  bool is_reading_ = false;
  bool has_input_ended_ = false;
  bool has_said_goodbye_ = false;

  SteadyClock::time_point opened_at_ = SteadyClock::now();
  SteadyClock::time_point behind_since_;
  std::optional<SteadyClock::time_point> part_since_;
  std::optional<SteadyClock::time_point> finished_at_;
};

/// Frames on a bare stream.
void open_tcp_link(std::unique_ptr<Channel> channel, Switchboard& switchboard,
                   const Limits& limits);

}  // namespace throng::net
