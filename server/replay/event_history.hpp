/// The latest events, ready to send, for clients that are behind or have been away.
#pragma once

#include <deque>
#include <span>
#include <string>

#include "core/events.hpp"
#include "replay/log_reader.hpp"

namespace throng::replay {

/// Events are kept for this much simulated time, if the memory allows.
constexpr std::uint64_t event_life_s = 600;
constexpr std::size_t default_event_bytes = std::size_t{64} << 20U;

/// Those of one world in one tick.
struct EventBlock {
  Tick tick{};
  std::string instance;
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  /// A whole v1::ServerMessage.
  std::string message;

  /// The same message without the events up to `number`.
  std::string message_after(std::uint64_t number) const;
};

class EventHistory {
 public:
  /// It holds none, and the next is the one after `last`.
  EventHistory(std::uint64_t last, std::uint32_t tick_rate, std::size_t max_bytes)
      : last_(last), life_ticks_(event_life_s * tick_rate), max_bytes_(max_bytes) {}

  std::uint64_t last() const { return last_; }
  /// Whether it has every event after this one.
  bool reaches(std::uint64_t number) const;
  /// The block with the event after this one, which it must reach; null if there is none yet.
  const EventBlock* after(std::uint64_t number) const;

  void add(Tick tick, const std::string& instance, std::span<const Event> events);
  /// Adds those of a logged tick. If they are not the next, it begins again with them.
  void follow(const LoggedTick& logged);
  /// Forgets what is too old or too much.
  void trim(Tick now);

  /// Adds the events of a log that come just before those that it holds. Returns whether it has use
  /// for older ones still.
  bool recall(LogReader& log, Tick now);

 private:
  static std::size_t bytes_of(const EventBlock& block);

  std::uint64_t last_;
  std::uint64_t life_ticks_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::deque<EventBlock> blocks_;
};

}  // namespace throng::replay
