#include "replay/event_history.hpp"

#include <algorithm>

#include "throng/v1/connection.pb.h"
#include "throng/v1/log.pb.h"
#include "wire/events.hpp"

namespace throng::replay {
namespace {

/// `message` has only its events.
EventBlock make_block(Tick tick, const std::string& instance, std::uint64_t first,
                      v1::ServerMessage& message) {
  v1::TickEvents& events = *message.mutable_events();
  events.set_tick(raw(tick));
  events.set_instance(instance);
  events.set_first(first);
  return {tick, instance, first, first + events.events_size() - 1, message.SerializeAsString()};
}

void add_logged(const LoggedTick& logged, std::deque<EventBlock>& blocks) {
  v1::TickOutcome outcome;
  outcome.ParseFromString(logged.outcome);
  std::uint64_t first = outcome.last_event() + 1;
  for (const v1::WorldOutcome& world : outcome.worlds()) {
    first -= world.events_size();
  }
  for (v1::WorldOutcome& world : *outcome.mutable_worlds()) {
    if (!world.events().empty()) {
      v1::ServerMessage message;
      message.mutable_events()->mutable_events()->Swap(world.mutable_events());
      blocks.push_back(make_block(logged.tick, world.instance(), first, message));
      first = blocks.back().last + 1;
    }
  }
}

}  // namespace

std::string EventBlock::message_after(std::uint64_t number) const {
  v1::ServerMessage rest;
  rest.ParseFromString(message);
  rest.mutable_events()->set_first(number + 1);
  rest.mutable_events()->mutable_events()->DeleteSubrange(0, static_cast<int>(number + 1 - first));
  return rest.SerializeAsString();
}

bool EventHistory::reaches(std::uint64_t number) const {
  return number <= last_ && number >= (blocks_.empty() ? last_ : blocks_.front().first - 1);
}

const EventBlock* EventHistory::after(std::uint64_t number) const {
  const auto found =
      std::partition_point(blocks_.begin(), blocks_.end(),
                           [&](const EventBlock& block) { return block.last <= number; });
  return found != blocks_.end() ? &*found : nullptr;
}

void EventHistory::add(Tick tick, const std::string& instance, std::span<const Event> events) {
  v1::ServerMessage message;
  for (const Event& event : events) {
    wire::encode(event, *message.mutable_events()->add_events());
  }
  blocks_.push_back(make_block(tick, instance, last_ + 1, message));
  bytes_ += bytes_of(blocks_.back());
  last_ += events.size();
}

void EventHistory::follow(const LoggedTick& logged) {
  std::deque<EventBlock> more;
  add_logged(logged, more);
  for (EventBlock& block : more) {
    if (block.first != last_ + 1) {
      blocks_.clear();
      bytes_ = 0;
    }
    last_ = block.last;
    bytes_ += bytes_of(blocks_.emplace_back(std::move(block)));
  }
  trim(logged.tick);
}

void EventHistory::trim(Tick now) {
  for (; !blocks_.empty() && (bytes_ > max_bytes_ || blocks_.front().tick + life_ticks_ < now);
       blocks_.pop_front()) {
    bytes_ -= bytes_of(blocks_.front());
  }
}

bool EventHistory::recall(LogReader& log, Tick now) {
  std::deque<EventBlock> older;
  log.seek_to_keyframe(0);
  while (const std::optional<LoggedTick> logged = log.next()) {
    if (now - logged->tick <= life_ticks_) {
      add_logged(*logged, older);
    }
  }
  for (; !older.empty() && bytes_ <= max_bytes_; older.pop_back()) {
    if (older.back().last != (blocks_.empty() ? last_ : blocks_.front().first - 1)) {
      return false;
    }
    bytes_ += bytes_of(older.back());
    blocks_.push_front(std::move(older.back()));
  }
  return bytes_ <= max_bytes_ && now - log.summary().first_tick < life_ticks_;
}

std::size_t EventHistory::bytes_of(const EventBlock& block) {
  return sizeof block + block.instance.size() + block.message.size();
}

}  // namespace throng::replay
