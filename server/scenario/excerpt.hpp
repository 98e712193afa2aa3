/// A log that a scenario starts from: its first state, and its inputs.
#pragma once

#include <map>
#include <vector>

#include "content/node.hpp"
#include "sim/load.hpp"
#include "sim/simulation.hpp"

namespace throng::scenario {

struct Excerpt {
  /// What it ran on at its start.
  sim::LoadedWorld world;
  std::uint64_t seed = 0;
  sim::Keyframe start;
  /// By tick, counted from the first after the start.
  std::vector<std::vector<sim::Command>> inputs;
  /// Those that its state and its inputs have, with their archetypes.
  std::multimap<std::string, std::string> keys;
};

/// Under any rules. Throws an InputError that begins with `named_at`.
Excerpt read_excerpt(const std::string& path, const content::Location& named_at);

}  // namespace throng::scenario
