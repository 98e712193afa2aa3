#include "scenario/script.hpp"

#include "core/trig.hpp"

namespace throng::scenario {
namespace {

struct Stride {
  Vec3 position;
  /// Of the last leg that has a length over the ground.
  std::optional<float> yaw;
  bool has_arrived = false;
};

/// It is measured from the start each time, so that a long walk gathers no rounding error.
Stride stride_along(Vec3 origin, std::span<const Vec3> points, float metres) {
  Stride stride{origin};
  for (const Vec3 point : points) {
    const Vec3 leg = point - stride.position;
    if (flat(leg) != Vec2{}) {
      stride.yaw = yaw_of(flat(leg));
    }
    if (metres < length(leg)) {
      stride.position = stride.position + leg * (metres / length(leg));
      return stride;
    }
    metres -= length(leg);
    stride.position = point;
  }
  stride.has_arrived = true;
  return stride;
}

void add_cue(Cues& cues, const Input& source, sim::Command command) {
  cues.commands.push_back(std::move(command));
  cues.sources.push_back(&source);
}

bool is_due(const Input& input, std::uint64_t times_given, Tick tick) {
  if (!input.period) {
    return times_given == 0 && nearest_tick(input.begin) <= tick;
  }
  return tick <= input.until &&
         nearest_tick(input.begin + *input.period * static_cast<double>(times_given)) <= tick;
}

}  // namespace

Script::Script(std::span<const Input> inputs, std::uint32_t tick_rate)
    : inputs_(inputs), tick_rate_(tick_rate), given_(inputs.size()) {}

Cues Script::next(const Scene& scene) {
  Cues cues;
  std::vector<Walker> going_on;
  for (Walker& walker : walkers_) {
    if (step(walker, scene, cues)) {
      going_on.push_back(walker);
    }
  }
  walkers_ = std::move(going_on);
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const std::uint64_t given_before = given_[index];
    // Times 0 and 1 are both the first tick, where an input is still given only once.
    while (is_due(inputs_[index], given_[index], scene.tick() + 1)) {
      ++given_[index];
    }
    if (given_[index] > given_before) {
      begin(inputs_[index], cues);
    }
  }
  return cues;
}

void Script::begin(const Input& input, Cues& cues) {
  if (const auto* walk = std::get_if<Walk>(&input.action)) {
    stop_walk(walk->key);
    walkers_.push_back({&input});
    // Without a position, this is refused unless there is such an actor.
    add_cue(cues, input, {sim::SetActor{.actor = {.key = walk->key}, .position = walk->from}});
    return;
  }
  const auto& command = std::get<sim::Command>(input.action);
  const auto* placing = std::get_if<sim::SetActor>(&command.action);
  if (placing != nullptr && placing->position && placing->actor.key && !input.refusal) {
    stop_walk(*placing->actor.key);
  }
  add_cue(cues, input, command);
}

void Script::stop_walk(const std::string& key) {
  std::erase_if(walkers_, [&](const Walker& walker) {
    return std::get<Walk>(walker.input->action).key == key;
  });
}

bool Script::step(Walker& walker, const Scene& scene, Cues& cues) const {
  const auto& walk = std::get<Walk>(walker.input->action);
  const Row row = scene.find(walk.key);
  if (row != no_row && walker.steps == 0) {
    walker.actor = scene.entities().id[row];
    walker.origin = scene.entities().position[row];
  }
  // A step would bring a dead actor back.
  if (!scene.entities().holds(row, walker.actor)) {
    return false;
  }
  const float metres =
      walk.speed_mps * static_cast<float>(++walker.steps) / static_cast<float>(tick_rate_);
  const Stride stride = stride_along(walker.origin, walk.points, metres);
  add_cue(
      cues, *walker.input,
      {sim::SetActor{.actor = {.key = walk.key}, .position = stride.position, .yaw = stride.yaw}});
  return !stride.has_arrived;
}

}  // namespace throng::scenario
