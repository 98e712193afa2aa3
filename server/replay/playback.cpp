#include "replay/playback.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "replay/verify.hpp"
#include "sim/content.hpp"

namespace throng::replay {
namespace {

/// A copy is kept of each tick that is a multiple of the first; and, just before the end of a seek,
/// of the second, since whoever steps back once will do so again.
constexpr std::uint64_t ticks_per_copy = 100;
constexpr std::uint64_t ticks_per_near_copy = 10;
constexpr std::uint64_t near_ticks = 30;

constexpr std::size_t max_contents = 4;

std::size_t bytes_in(const sim::Keyframe& keyframe) {
  std::size_t bytes = 0;
  for (const sim::WorldImage& world : keyframe.worlds) {
    for (const TableImage& table : world.tables) {
      for (const FieldImage& field : table.fields) {
        bytes += sizeof field + field.bytes.size();
      }
    }
  }
  return bytes;
}

/// Empty if the log's rules and arithmetic are this program's.
std::string caveat_of(const LogReader& log) {
  const std::string difference = difference_in_rules(log.header());
  return difference.empty()
             ? ""
             : difference + ", so ticks between its keyframes are re-simulated and may differ";
}

}  // namespace

Tick Playback::nearest_start(Tick tick) const {
  const LogReader& log = archive_.at(tick);
  Tick start = log.summary().keyframes[log.keyframe_before(tick)];
  for (const Copy& copy : copies_) {
    start = copy.state.tick <= tick ? std::max(start, copy.state.tick) : start;
  }
  // A state that has strayed is no start for the tick of a keyframe.
  if (simulation_ && this->tick() <= tick && (caveat_.empty() || !has_moved_)) {
    start = std::max(start, this->tick());
  }
  return start;
}

void Playback::seek(Tick tick) {
  const Tick start = nearest_start(tick);
  const bool is_on_the_way =
      simulation_ && this->tick() <= tick &&
      (this->tick() > start || (this->tick() == start && (caveat_.empty() || !has_moved_)));
  if (!is_on_the_way) {
    restore(start);
  }
  while (this->tick() < tick) {
    if (step() == nullptr) {
      throw InputError(fmt::format("the log has lost the tick after {}", raw(this->tick())));
    }
    if (tick - this->tick() <= near_ticks && tick - start > ticks_per_near_copy &&
        raw(this->tick()) % ticks_per_near_copy == 0) {
      keep_copy();
    }
  }
}

void Playback::settle() {
  const LogReader* log = archive_.find(tick());
  if (log == nullptr) {
    return;
  }
  const std::size_t keyframe = log->keyframe_before(tick());
  if (has_moved_ && log->summary().keyframes[keyframe] == tick() &&
      (!caveat_.empty() || !caveat_of(*log).empty())) {
    restore_keyframe(*log, keyframe);
  } else if (&log->summary() != &log_->summary()) {
    log_ = *log;
    log_->seek_past(tick());
  }
}

const LoggedTick* Playback::step(mind::Witness* witness) {
  if (options_.before_tick) {
    options_.before_tick();
  }
  settle();
  if (last_ = log_->next(); !last_) {
    return nullptr;
  }
  simulation_->set_witness(witness);
  check(simulation_->step(last_->inputs.commands), *last_);
  simulation_->set_witness(nullptr);
  has_moved_ = true;
  ++ticks_made_;
  if (raw(tick()) % ticks_per_copy == 0) {
    keep_copy();
  }
  return &*last_;
}

void Playback::check(const sim::TickReport& report, const LoggedTick& logged) {
  if (report.hash != logged.hashes.hash && caveat_.empty()) {
    set_caveat(fmt::format(
        "the re-simulation parts from the log at tick {}; `throng replay verify` says where",
        raw(logged.tick)));
  }
}

bool Playback::advance() {
  if (step() != nullptr) {
    return true;
  }
  if (tick() >= archive_.last_tick()) {
    return false;
  }
  seek(archive_.next_held(tick() + 1));
  return true;
}

std::shared_ptr<const sim::Content> Playback::content_at(const LogReader& log, Tick tick) {
  const sim::Package package = log.package(tick);
  if (simulation_ && simulation_->package() == package) {
    return simulation_->content();
  }
  const auto known = std::find_if(contents_.begin(), contents_.end(),
                                  [&](const auto& each) { return *each->package == package; });
  if (known != contents_.end()) {
    contents_.splice(contents_.begin(), contents_, known);
  } else {
    contents_.push_front(load_logged_world(log, tick).content);
    contents_.resize(std::min(contents_.size(), max_contents));
  }
  return contents_.front();
}

void Playback::restore_keyframe(const LogReader& log, std::size_t index) {
  const HashedKeyframe keyframe = log.keyframe(index);
  const auto content = content_at(log, keyframe.state.tick);
  require_own_content(log, keyframe, *content);
  simulation_ = sim::Simulation(content, options_.simulation, keyframe.state);
  log_ = log;
  log_->seek_to_keyframe(index);
  has_moved_ = false;
  set_caveat(caveat_of(log));
}

void Playback::restore(Tick start) {
  const LogReader& log = archive_.at(start);
  if (const std::size_t index = log.keyframe_before(start);
      log.summary().keyframes[index] == start) {
    return restore_keyframe(log, index);
  }
  copies_.splice(copies_.begin(), copies_,
                 std::find_if(copies_.begin(), copies_.end(),
                              [&](const Copy& copy) { return copy.state.tick == start; }));
  const Copy& copy = copies_.front();
  simulation_ = sim::Simulation(copy.content, options_.simulation, copy.state);
  log_ = log;
  log_->seek_past(start);
  has_moved_ = false;
  set_caveat(copy.caveat);
}

void Playback::keep_copy() {
  if (options_.memory_bytes == 0 ||
      std::any_of(copies_.begin(), copies_.end(),
                  [&](const Copy& copy) { return copy.state.tick == tick(); })) {
    return;
  }
  Copy& copy = copies_.emplace_front(Copy{simulation_->capture(), simulation_->content(), caveat_});
  copy.bytes = bytes_in(copy.state);
  // A world so large that none fits is not copied again.
  options_.memory_bytes = copy.bytes > options_.memory_bytes ? 0 : options_.memory_bytes;
  std::size_t bytes = 0;
  copies_.remove_if(
      [&](const Copy& each) { return (bytes += each.bytes) > options_.memory_bytes; });
}

void Playback::set_caveat(std::string caveat) {
  if (!caveat.empty() && caveat != caveat_ && options_.on_caveat) {
    options_.on_caveat(caveat);
  }
  caveat_ = std::move(caveat);
}

}  // namespace throng::replay
