/// Where two runs first part.
#pragma once

#include <optional>

#include "replay/playback.hpp"

namespace throng::debug {

/// The lowest row in which a field differs.
struct Change {
  std::string instance;
  Difference difference;
  /// Whose that row is, if anyone's.
  EntityId id = EntityId::none;
  std::string name;
  /// If the row is a variable's. The values are then that variable's.
  std::string variable;
};

struct Comparison {
  /// The ticks that both hold.
  Tick from{};
  Tick to{};
  /// The first at which their states differ.
  std::optional<Tick> parting;

  /// The same, unless re-simulating does not give the logged states. Then it is the next keyframe
  /// that both have, or absent.
  std::optional<Tick> changes_tick;
  /// In the order of tables and fields, but for those that only name a row, which come last.
  std::vector<Change> changes;

  /// The first commands that differ, up to the parting: lines of an input file, or empty for none.
  std::optional<Tick> inputs_tick;
  std::array<std::string, 2> inputs;
  /// What differs of their content at the parting: files by name, and `the map`.
  std::vector<std::string> files;
};

/// Throws an InputError if they have no tick in common.
Comparison compare(const replay::Archive& left, const replay::Archive& right,
                   const replay::PlaybackOptions& options);

}  // namespace throng::debug
