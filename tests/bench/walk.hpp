/// The benchmark's walk, as both sides get it: a town, a start for each agent, and its goals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nav/baking/map.hpp"
#include "nav/mesh/mesh.hpp"
#include "sim/load.hpp"

namespace throng::bench {

constexpr float agent_radius_m = 0.4F;
constexpr float agent_speed_mps = 3.5F;
constexpr float agent_acceleration_mps2 = 8;
constexpr int ticks_per_s = 20;
/// An agent takes its next goal when it is this near to the last.
constexpr float goal_reached_m = 1;

constexpr float town_m = 1280;
/// Just room for 100,000 sparse agents.
constexpr float large_town_m = 1760;
/// The ground that each agent has in the sparse walk.
constexpr float sparse_m2 = 20;

struct Town {
  sim::LoadedWorld world;
  nav::Map map;
};

Town make_town(float size_m);
Town make_town(const nav::Level& level);

/// Agents keep to a square in the middle of the town that gives each `area_each_m2` of ground.
struct Walk {
  static constexpr std::size_t goals_each = 12;

  std::vector<nav::Place> starts;
  /// Each is 20 to 60 m from the one before.
  std::vector<nav::Place> goals;

  const nav::Place& goal(std::size_t agent, std::size_t number) const {
    return goals.at(agent * goals_each + number % goals_each);
  }
};

Walk make_walk(const Town& town, std::size_t agents, float area_each_m2);

/// For each agent, whether it is nearer to another than 80% of their summed radii.
std::vector<bool> find_overlaps(std::span<const Vec3> positions);

struct Assignment {
  std::size_t agent;
  nav::Place goal;
};

/// A crowd under test.
class Side {
 public:
  virtual ~Side() = default;

  /// Not timed: puts the assignments into the form that `tick` takes.
  virtual void assign(std::span<const Assignment> assignments) = 0;
  /// Timed: plans their paths, and moves everyone one step.
  virtual void tick() = 0;

  virtual Vec3 position(std::size_t agent) const = 0;
  /// Agents that ended their move in the last tick, at their goal or not.
  virtual std::vector<std::size_t> stopped() const = 0;
};

std::unique_ptr<Side> make_ours(const Town& town, const Walk& walk);
std::unique_ptr<Side> make_peer(const Town& town, const Walk& walk);

}  // namespace throng::bench
