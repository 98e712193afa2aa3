/// Turns a scenario's inputs into the commands of each tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scenario/input.hpp"
#include "scenario/scene.hpp"

namespace throng::scenario {

struct Cues {
  std::vector<sim::Command> commands;
  /// The input that each command came from.
  std::vector<const Input*> sources;
};

class Script {
 public:
  Script(std::span<const Input> inputs, std::uint32_t tick_rate);

  /// For the tick after the scene's: the steps of walks, and then the inputs in the order written.
  Cues next(const Scene& scene);

 private:
  struct Walker {
    const Input* input = nullptr;
    /// None until its first step.
    EntityId actor = EntityId::none;
    Vec3 origin;
    std::uint64_t steps = 0;
  };

  void begin(const Input& input, Cues& cues);
  void stop_walk(const std::string& key);
  /// Returns whether the walk goes on.
  bool step(Walker& walker, const Scene& scene, Cues& cues) const;

  std::span<const Input> inputs_;
  std::uint32_t tick_rate_;
  /// How often each input has been given.
  std::vector<std::uint64_t> given_;
  std::vector<Walker> walkers_;
};

}  // namespace throng::scenario
