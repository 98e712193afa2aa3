#include "cluster/replica.hpp"

#include <fmt/core.h>

#include "replay/recorder.hpp"
#include "replay/verify.hpp"

namespace throng::cluster {
namespace {

/// Events from this long before the keyframe are read too, for clients that are behind.
constexpr std::uint64_t recalled_s = 60;
/// To make the ticks of so long again takes about as long as to load a keyframe.
constexpr std::uint64_t worth_skipping_s = 10;

}  // namespace

bool Replica::catch_up(Clock::time_point deadline) {
  try {
    if (!legacy_) {
      restart();
    } else if (is_behind_ || deadline == Clock::time_point::max()) {
      skip_ahead();
    }
    is_behind_ = false;
    while (legacy_) {
      std::optional<Entry> entry = log_.next();
      if (!entry) {
        break;
      }
      take(std::move(*entry));
      if (Clock::now() >= deadline) {
        is_behind_ = true;
        return false;
      }
    }
  } catch (const InputError& error) {
    give_up(error.what());
  }
  return true;
}

void Replica::give_up(std::string fault) {
  legacy_.reset();
  fault_ = std::move(fault);
}

void Replica::restart() {
  if (!has_streams_) {
    site_.create(site_.log(log_.zone()));
    site_.create(site_.keyframes(log_.zone()));
    has_streams_ = true;
  }
  // In this order, so that a term after `extent.last` cannot overlook a first keyframe.
  const Stream::Extent extent = log_.extent();
  const std::optional<Entry> notice = log_.last_notice();
  if (!notice) {
    log_.seek_past(extent.last);
  } else if (notice->sequence != notice_) {
    load(*notice);
    const std::uint64_t recalled =
        std::min(after_, recalled_s * std::get<Notice>(notice->body).header.tick_rate);
    log_.seek_past(std::max(after_ - recalled, std::max<std::uint64_t>(extent.first, 1) - 1));
  }
}

void Replica::skip_ahead() {
  const sim::Simulation& simulation = legacy()->state.simulation;
  const std::uint64_t checked = raw(simulation.report().tick);
  const std::uint64_t near = checked + worth_skipping_s * simulation.tick_rate();
  try {
    const std::optional<Entry> notice = log_.last_notice();
    if (!notice || notice->sequence == notice_ ||
        std::get<Notice>(notice->body).place.tick() <= near) {
      return;
    }
    restart();
  } catch (const InputError&) {
    if (!legacy_) {
      throw;
    }
    return;  // The ticks lead there too.
  }
  options_.on_skip(fmt::format(
      "the zone '{}': its replay was far behind, and leaves ticks {} to {} unchecked; if this "
      "recurs, lower --follow",
      log_.zone(), checked + 1, raw(legacy()->state.simulation.report().tick)));
}

void Replica::load(const Entry& entry) {
  const auto& notice = std::get<Notice>(entry.body);
  const std::string stored = log_.fetch(notice);
  notice_ = entry.sequence;
  std::string_view records = stored;
  const std::optional<replay::Payload> first = replay::take_payload(records);
  const std::optional<replay::Payload> second = replay::take_payload(records);
  std::optional<sim::Package> package = first ? replay::decode_package(first->bytes) : std::nullopt;
  std::optional<replay::HashedKeyframe> keyframe =
      second ? replay::decode_keyframe(second->bytes, second->tick) : std::nullopt;
  if (!package || !keyframe) {
    throw InputError(fmt::format("its keyframe of tick {} is damaged", notice.place.tick()));
  }
  const sim::LoadedWorld world = sim::load_package(std::move(*package));
  legacy_.emplace(
      Legacy{{{world.content, options_.simulation, keyframe->state}, keyframe->ledger},
             {keyframe->ledger.last_event, notice.header.tick_rate, options_.event_bytes},
             notice.header});
  after_ = notice.place.after();
  fault_.clear();
}

void Replica::take(Entry entry) {
  Legacy* legacy = this->legacy();
  const auto* tick = std::get_if<TickEntry>(&entry.body);
  if (tick != nullptr) {
    legacy->events.follow(tick->logged);
  }
  if (entry.sequence <= after_) {
    return;
  }
  legacy->files_key = entry.files_key;
  while (!legacy->letters.empty() && legacy->letters.front().tick <= entry.posted) {
    legacy->letters.pop_front();
  }
  if (auto* header = std::get_if<replay::Header>(&entry.body)) {
    legacy->state.ledger.end_timeline(legacy->header.timeline);
    legacy->header = std::move(*header);
  } else if (const auto* notice = std::get_if<Notice>(&entry.body)) {
    legacy->has_own_keyframe = replay::difference_in_rules(notice->header).empty();
  } else if (tick != nullptr) {
    replay(tick->logged, *legacy);
  }
}

void Replica::replay(const replay::LoggedTick& logged, Legacy& legacy) {
  sim::Simulation& simulation = legacy.state.simulation;
  if (const std::string difference = replay::difference_in_rules(legacy.header);
      !difference.empty()) {
    return give_up(fmt::format(
        "the ticks after its last keyframe cannot be made again here: {}; it can be taken once a "
        "worker of Throng {} has drained it",
        difference, legacy.header.release));
  }
  if (const auto divergence = replay::replay_tick(simulation, log_.zone(), logged)) {
    give_up("its replay " + replay::describe(*divergence));
    return options_.on_divergence(fmt::format("the zone '{}': {}", log_.zone(), fault_));
  }
  const replay::Postings postings = legacy.state.ledger.note(logged.inputs, simulation);
  for (sim::BorderLetter& letter : replay::letters_of(simulation.report(), postings)) {
    legacy.letters.push_back(std::move(letter));
  }
}

}  // namespace throng::cluster
