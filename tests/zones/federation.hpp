/// All zones of a world in one process, with the post between them. Every tick of each goes through
/// the rejoin test, and every letter through its encoding.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/scenario.hpp"

namespace throng::test {

/// A yard of 200 by 60 m, split at x = 0 into `west` and `east`.
sim::LoadedWorld two_zones(const std::string& text, const std::string& settings = "mirror: 20");

class Federation {
 public:
  struct Member {
    explicit Member(replay::RejoiningSimulation own) : simulation(std::move(own)) {}

    const sim::View& view() const { return *simulation.original().report().worlds[0].view; }
    /// no_row unless this zone has it, or with `as_mirror` mirrors it.
    Row find(const std::string& key, bool as_mirror = false) const;
    std::vector<Event> events_of(EventKind kind) const;

    replay::RejoiningSimulation simulation;
    /// While set, it does not tick, and its letters wait.
    bool is_frozen = false;
    std::deque<sim::BorderLetter> mail;
    std::vector<sim::Command> pending;
    /// Of the last tick's pending commands.
    std::vector<sim::CommandResult> results;
    std::vector<Event> events;
  };

  /// Each zone is told that the others are up.
  explicit Federation(sim::LoadedWorld world);

  Member& operator[](const std::string& zone) { return members.at(zone); }

  /// Tells the other zones.
  void announce(const std::string& zone, bool is_up);
  /// For the zone that has the entity with this key, or else for the one that covers the place.
  void set_actor(const std::string& key, Vec3 position);
  /// For the zone that has the entity with this key.
  void send(const std::string& key, sim::Command command);

  /// Of each zone that is not frozen. Throws if a letter is refused.
  void tick();
  void run(float seconds, const std::function<void()>& before_each_tick = {});
  /// Returns whether it was met in time.
  bool run_until(float limit_s, const std::function<bool()>& is_met);

  /// Empty while it is on its way.
  std::string zone_of(const std::string& key) const;
  /// As its own zone has it, or else as a mirror does.
  Vec3 position_of(const std::string& key) const;
  /// In all zones.
  int count(EventKind kind) const;

  std::map<std::string, Member> members;

 private:
  void step(Member& member);

  sim::LoadedWorld world_;
};

/// A reload that replaces some of the world file's text.
sim::Command edit_of(const sim::Simulation& simulation, const std::string& from,
                     const std::string& to);

}  // namespace throng::test
