/// A busy zone of an MMO, at any size: NPCs of every kind of mind in a town on hills, all awake,
/// and the players who walk its streets, pull them and kill them.
#pragma once

#include <memory>
#include <vector>

#include "nav/mesh/mesh.hpp"
#include "sim/content.hpp"
#include "sim/simulation.hpp"

namespace throng::test {

/// Shares of the living NPCs, from 0 to 1.
struct Census {
  double machines = 0;
  double trees = 0;
  double planners = 0;
  double in_squads = 0;
  double awake = 0;
  double moving = 0;
  double fighting = 0;
};

class Realm {
 public:
  /// `npcs` is a multiple of 100. There is a player for each hundred NPCs, and the ground grows
  /// with their number.
  explicit Realm(int npcs);

  const std::shared_ptr<const sim::Content>& content() const { return content_; }

  /// For the tick after the one that `view` shows. Each player moves, and once a second strikes one
  /// who is after it. Every 50 ticks, a two-hundredth of all NPCs are pulled at once, up to 500 by
  /// one player.
  std::vector<sim::Command> commands(const sim::View& view) const;

  Census census(const sim::View& view) const;

 private:
  Vec3 place_of(int player, Tick tick) const;
  void add_blows(const sim::View& view, std::vector<sim::Command>& commands) const;
  void add_mass_pull(const sim::View& view, int player, std::vector<sim::Command>& commands) const;

  int npcs_;
  int players_;
  float size_m_;
  std::shared_ptr<const sim::Content> content_;
};

}  // namespace throng::test
