/// An entry of a scenario's `inputs`: a command or a walk, and when it comes.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scenario/timeline.hpp"
#include "scenario/vocabulary.hpp"
#include "sim/commands.hpp"

namespace throng::scenario {

/// An actor is moved along straight lines, by a `setActor` at each tick after the input's own.
struct Walk {
  std::string key;
  /// Where it is put first, which creates it if need be.
  std::optional<Vec3> from;
  std::vector<Vec3> points;
  float speed_mps = 0;
};

struct Input {
  content::Location at;
  /// In ticks, with their fractions.
  double begin = 0;
  std::optional<double> period;
  /// When it is last repeated, at the latest.
  Tick until = final_tick;
  std::variant<sim::Command, Walk> action;
  /// If it must be refused: some text that the reason holds.
  std::optional<std::string> refusal;
};

/// Adds the key that it gives to an entity, if any, to `vocabulary`.
Input read_input(const content::Node& node, Timeline& timeline, Vocabulary& vocabulary,
                 content::Diagnostics& faults);

}  // namespace throng::scenario
