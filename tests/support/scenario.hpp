/// A small world for a test to play with. Every tick of it goes through the rejoin test.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

#include "nav/levels/level.hpp"
#include "nav/levels/shapes.hpp"
#include "replay/rejoin.hpp"
#include "sim/load.hpp"

namespace throng::test {

/// Level ground at y = 0, centred on the origin, with a wall 3 m high on each footprint.
nav::Level yard(float width_m, float depth_m, std::initializer_list<nav::Footprint> walls = {});

/// Loads a world file with this text. If a level is given, it is level.obj and the world's map.
sim::LoadedWorld load_text(const std::string& text, const nav::Level& level = {});

/// An entity as the published view shows it.
struct Seen {
  EntityId id;
  Vec3 position;
  Vec2 velocity;
  float yaw;
  float radius;
  float hp;
  std::string state;
  EntityId target;
  LinkKind link;
  GaitKind gait;
  EntityId look_at;

  bool operator==(const Seen&) const = default;
};

class Scenario {
 public:
  explicit Scenario(sim::LoadedWorld world);
  explicit Scenario(const std::string& text, const nav::Level& level = {});

  // These are applied at the next tick, which throws if one is refused.
  void send(sim::Command command) { pending_.push_back(std::move(command)); }
  void spawn(const std::string& key, const std::string& archetype, Vec3 position);
  void set_actor(const std::string& key, Vec3 position);
  void order(const std::string& key, Vec3 goal);
  void order(EntityId id, Vec3 goal);

  /// Steps with this command alone, and returns its refusal, if any.
  std::string attempt(const sim::Command& command);
  void attempt_all(std::span<const sim::Command> commands) { step(commands); }

  void tick();
  void run(float seconds, const std::function<void()>& after_each_tick = {});
  /// The seconds that it took, or infinity if `is_met` was not by `limit_s`.
  float run_until(float limit_s, const std::function<bool()>& is_met);

  /// Runs until one more order has ended. Returns where `key` stood after each tick.
  std::vector<Vec3> track(const std::string& key, float limit_s);

  /// Throws if there is none.
  Seen operator[](const std::string& key) const;
  std::vector<Seen> everyone() const;
  /// How many are in each state.
  std::map<std::string, int> census() const;

  /// Since the start.
  const std::vector<Event>& events() const { return events_; }
  int count(EventKind kind) const;

  const sim::View& view() const { return *simulation().report().worlds[0].view; }
  const sim::Simulation& simulation() const { return simulation_.original(); }
  const sim::LoadedWorld& world() const { return world_; }

 private:
  Seen see(Row row) const;
  const sim::TickReport& step(std::span<const sim::Command> commands);

  sim::LoadedWorld world_;
  replay::RejoiningSimulation simulation_;
  std::vector<sim::Command> pending_;
  std::vector<Event> events_;
};

float length_of(const std::vector<Vec3>& track);

/// How near the track comes to the point.
float nearest_pass(const std::vector<Vec3>& track, Vec3 point);

/// The least distance between two bodies, as a share of their summed radii.
float closest_approach(const std::vector<Seen>& bodies);

}  // namespace throng::test
