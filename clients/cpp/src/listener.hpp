/// A client's place among the events, from one connection to the next.
#pragma once

#include "throng/client.hpp"

namespace throng::client {

class Listener {
 public:
  explicit Listener(bool confirms) : confirms_(confirms) {}

  void want(const v1::Listen& wish) { wish_ = wish; }

  void ask(Connection& connection) {
    if (!wish_) {
      return;
    }
    v1::ClientMessage message;
    *message.mutable_listen() = *wish_;
    if (last_) {
      message.mutable_listen()->set_after(*last_);
      message.mutable_listen()->set_timeline(timeline_);
    }
    connection.send(message);
    ++unanswered_;
  }

  /// For a connection that has ended.
  void hang_up() {
    unanswered_ = 0;
    is_hearing_ = false;
  }

  /// False for the answer to a wish that has since been replaced.
  bool take(const v1::Listening& answer, std::uint64_t timeline) {
    if (--unanswered_ > 0) {
      return false;
    }
    is_hearing_ = true;
    last_ = answer.after();
    timeline_ = timeline;
    confirm_last();
    return true;
  }

  void take(const v1::TickEvents& events, const std::function<void(const Event&)>& on_event) {
    std::uint64_t number = events.first();
    if (events.events().empty() && is_hearing_ && unanswered_ == 0) {
      last_ = number - 1;
      confirm_last();
    }
    // Those that were on their way when a new Listen was sent come again after its answer.
    for (auto event = events.events().begin();
         event != events.events().end() && is_hearing_ && unanswered_ == 0; ++event, ++number) {
      last_ = number;
      try {
        if (on_event) {
          on_event({number, timeline_, events.tick(), events.instance(), *event});
        }
      } catch (...) {
        last_ = number - 1;
        throw;
      }
      confirm_last();
    }
  }

  void confirm(std::uint64_t event, std::uint64_t timeline) { confirmed_ = {timeline, event}; }
  /// 0 if none of this timeline is.
  std::uint64_t confirmed(std::uint64_t timeline) const {
    return confirmed_.first == timeline ? confirmed_.second : 0;
  }

  std::optional<std::uint64_t> last() const { return last_; }
  /// Whether a lost connection could now make it miss an event.
  bool is_adrift() const { return wish_ && !wish_->has_after() && !last_; }

 private:
  void confirm_last() {
    if (confirms_) {
      confirm(*last_, timeline_);
    }
  }

  bool confirms_;
  std::optional<v1::Listen> wish_;
  int unanswered_ = 0;
  bool is_hearing_ = false;
  std::optional<std::uint64_t> last_;
  std::uint64_t timeline_ = 0;
  /// A timeline, and an event of it.
  std::pair<std::uint64_t, std::uint64_t> confirmed_;
};

}  // namespace throng::client
