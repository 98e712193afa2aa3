/// A scenario that has been read: a world, what is done to it, and what must follow.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "scenario/excerpt.hpp"
#include "scenario/expectation.hpp"
#include "scenario/input.hpp"
#include "scenario/worlds.hpp"

namespace throng::scenario {

struct Scenario {
  std::string name;
  content::Location at;
  std::shared_ptr<const World> world;
  std::uint64_t seed = 0;
  /// Null for one that starts at tick 0 with no log. Its times count from the log's start.
  std::shared_ptr<const Excerpt> from;
  /// Whether the log's inputs are played, before its own.
  bool replays_inputs = true;
  Tick end{};
  std::vector<Input> inputs;
  std::vector<Expectation> expectations;
  /// The keys that the expectations name. Only a run shows that an entity really gets each.
  std::vector<content::Node> keys;

  const std::string& file() const { return *at.file; }
  Tick start() const { return from ? from->start.tick : Tick{}; }
  std::uint32_t tick_rate() const { return world->loaded.summary.tick_rate; }
};

}  // namespace throng::scenario
