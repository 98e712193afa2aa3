#include "net/transport/queued_link.hpp"

#include <boost/asio/post.hpp>

#include "core/error.hpp"
#include "wire/framing.hpp"

namespace throng::net {
namespace {

/// A buffer that one large message has grown past this is not kept.
constexpr std::size_t most_kept_bytes = std::size_t{4} << 20U;

}  // namespace

QueuedLink::QueuedLink(std::unique_ptr<Channel> channel, Switchboard& switchboard,
                       const Limits& limits)
    : channel_(std::move(channel)),
      timer_(channel_->get_executor()),
      switchboard_(switchboard),
      limits_(limits) {}

void QueuedLink::open() {
  id_ = switchboard_.join(*this);
  watch_clock();
  shake_hands(while_open([this](ErrorCode error, std::size_t /*size*/) {
    if (channel_->lacks_tls()) {
      refuse(Refusal::invalid, "this port wants TLS");
    } else if (error) {
      refuse(Refusal::malformed, "its handshake failed: " + error.message());
      return close();
    }
    is_ready_ = true;
    take_messages();
    flush();
  }));
}

void QueuedLink::send(std::string_view message) {
  if (!finished_at_) {
    wire::append_frame(queued_, message);
  }
}

void QueuedLink::flush() {
  if (!is_ready_ || is_closed_ || is_behind()) {
    return;
  }
  if (!queued_.empty()) {
    writing_.swap(queued_);
    behind_since_ = SteadyClock::now();
    write_more();
  } else if (finished_at_ && !std::exchange(has_said_goodbye_, true)) {
    say_goodbye();
  }
}

void QueuedLink::resume() {
  if (!is_reading_) {
    look_again();
  }
}

void QueuedLink::finish() {
  finished_at_ = finished_at_.value_or(SteadyClock::now());
  look_again();
}

void QueuedLink::refuse(Refusal refusal, const std::string& reason) {
  switchboard_.refuse(id_, refusal, reason);
}

void QueuedLink::close() {
  if (!std::exchange(is_closed_, true)) {
    channel_->close();
    timer_.cancel();
    switchboard_.leave(id_);
  }
}

void QueuedLink::look_again() {
  if (std::exchange(will_look_again_, true)) {
    return;
  }
  asio::post(channel_->get_executor(), [self = shared_from_this(), this] {
    will_look_again_ = false;
    look();
  });
}

void QueuedLink::look() {
  if (is_ready_ && !is_closed_) {
    take_messages();
    flush();
  }
  // One that never got as far as a message has nothing to be told.
  if (finished_at_ && (!is_ready_ || (has_said_goodbye_ && has_input_ended_))) {
    close();
  }
}

void QueuedLink::take_messages() {
  while (!is_reading_ && !finished_at_ && switchboard_.wants_message(id_)) {
    std::optional<std::string_view> message;
    try {
      message = next_message(switchboard_.max_message_bytes(id_));
    } catch (const InputError& error) {
      refuse(Refusal::too_large, error.what());
    }
    if (!message) {
      if (!part_since_ && has_part_of_message()) {
        part_since_ = SteadyClock::now();
      }
      read_more();
      break;
    }
    part_since_.reset();
    switchboard_.receive(id_, *message);
  }
  // A client that has closed only its own half still hears how its batches went.
  if (has_input_ended_ && !finished_at_ && !switchboard_.awaits_answers(id_)) {
    finish();
  }
  // Closing with bytes unread would reset the connection, and could lose the refusal.
  if (finished_at_ && !is_reading_) {
    discard_input();
    read_more();
  }
}

void QueuedLink::read_more() {
  if (has_input_ended_ || std::exchange(is_reading_, true)) {
    return;
  }
  read(while_open([this](ErrorCode error, std::size_t /*size*/) {
    is_reading_ = false;
    has_input_ended_ = error == asio::error::eof;
    if (error && !has_input_ended_) {
      return close();
    }
    look();
  }));
}

void QueuedLink::write_more() {
  write(std::string_view(writing_).substr(written_),
        while_open([this](ErrorCode error, std::size_t size) {
          if (error) {
            return close();
          }
          if (written_ += size; written_ < writing_.size()) {
            return write_more();
          }
          writing_.clear();
          written_ = 0;
          if (writing_.capacity() > most_kept_bytes) {
            writing_.shrink_to_fit();
          }
          if (finished_at_) {
            return look();
          }
          switchboard_.on_drained(id_);
          flush();
        }));
}

void QueuedLink::watch_clock() {
  timer_.expires_after(std::min({limits_.hello_time, limits_.stall_time, limits_.farewell_time}) /
                       4);
  timer_.async_wait(while_open([this](ErrorCode /*error*/, std::size_t /*size*/) { on_clock(); }));
}

void QueuedLink::on_clock() {
  const SteadyClock::time_point now = SteadyClock::now();
  if (finished_at_ && now - *finished_at_ > limits_.farewell_time) {
    return close();
  }
  if (!switchboard_.is_greeted(id_) && now - opened_at_ > limits_.hello_time) {
    refuse(Refusal::no_hello, "no hello came in time; send one on connecting");
  } else if (is_behind() &&
             now - std::max(behind_since_, channel_->wrote_at()) > limits_.stall_time) {
    refuse(Refusal::too_slow, "the client has stopped reading");
  } else if (is_reading_ && part_since_ && now - *part_since_ > limits_.stall_time) {
    refuse(Refusal::too_slow, "a message was begun, and did not come whole in time");
  } else {
    switchboard_.on_clock(id_, has_input_ended_);
    flush();
  }
  watch_clock();
}

}  // namespace throng::net
