// Our side is the shipped simulation with its defaults, driven by commands as a game would drive
// it. A tick includes the commands, brains, paths, the hash and the published view.

#include <stdexcept>

#include "bench/walk.hpp"
#include "sim/simulation.hpp"

namespace throng::bench {
namespace {

class Ours final : public Side {
 public:
  Ours(const Town& town, const Walk& walk) : simulation_(town.world.content, {.threads = 1}) {
    for (const nav::Place& start : walk.starts) {
      commands_.push_back({sim::Spawn{.archetype = "walker", .position = start.point}});
    }
    for (const sim::CommandResult& result : simulation_.step(commands_).results) {
      if (!result.refusal.empty()) {
        throw std::logic_error(result.refusal);
      }
    }
  }

  // Agent n is in row n, and has the id n + 1.
  void assign(std::span<const Assignment> assignments) override {
    commands_.clear();
    for (const Assignment& assignment : assignments) {
      commands_.push_back(
          {sim::Order{{EntityId{assignment.agent + 1}}, sim::MoveTo{assignment.goal.point}}});
    }
  }

  void tick() override { simulation_.step(commands_); }

  Vec3 position(std::size_t agent) const override {
    return simulation_.report().worlds[0].view->entities.position[static_cast<Row>(agent)];
  }

  std::vector<std::size_t> stopped() const override {
    std::vector<std::size_t> agents;
    for (const Event& event : simulation_.report().worlds[0].events) {
      if (event.kind == EventKind::order_done || event.kind == EventKind::order_failed) {
        agents.push_back(raw(event.entity) - 1);
      }
    }
    return agents;
  }

 private:
  sim::Simulation simulation_;
  std::vector<sim::Command> commands_;
};

}  // namespace

std::unique_ptr<Side> make_ours(const Town& town, const Walk& walk) {
  return std::make_unique<Ours>(town, walk);
}

}  // namespace throng::bench
