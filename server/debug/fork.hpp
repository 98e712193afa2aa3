/// The inputs of a log, played under changed content beside the original.
#pragma once

#include <map>
#include <optional>

#include "replay/playback.hpp"
#include "sim/load.hpp"

namespace throng::debug {

/// In each pair, the original comes first.
template <typename T>
using Sides = std::array<T, 2>;

/// An event that only one side has at its tick.
struct OddEvent {
  Tick tick{};
  std::string instance;
  Event event;
  bool is_of_fork = false;
};

/// An entity that is not the same on both sides.
struct OddEntity {
  std::string instance;
  EntityId id{};
  std::string name;
  /// Its state, health and place, in words.
  Sides<std::string> accounts;
};

struct ForkSummary {
  /// The first tick at which any entity's place, state, target or health differs, and who.
  std::optional<Tick> parting;
  OddEntity first_entity;

  /// Of each kind.
  std::map<EventKind, Sides<std::uint64_t>> event_counts;
  /// How many only one side has, and the first of those that tell most.
  std::uint64_t odd_event_count = 0;
  std::vector<OddEvent> odd_events;

  /// At the end: how many differ, and the first of them, those with keys before the rest.
  std::uint64_t odd_entity_count = 0;
  std::vector<OddEntity> odd_entities;

  /// Commands that only the fork refused, and the first reason.
  std::uint64_t refusals = 0;
  std::string first_refusal;
  /// The log's own, which would have undone the change.
  std::uint64_t reloads_left_out = 0;
};

/// The content changes after the tick `from`, as by a reload; from tick 0 the world starts afresh
/// on it, with the log's seed. `record` names a log to write, or is empty.
ForkSummary fork(replay::Playback& playback, const sim::LoadedWorld& world, Tick from, Tick to,
                 const std::string& record);

}  // namespace throng::debug
