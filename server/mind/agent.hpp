/// One NPC in the middle of deciding: what it may read, and what it may write.
#pragma once

#include <cstdint>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "mind/brain.hpp"
#include "mind/minds.hpp"
#include "motion/routes.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"
#include "senses/perception.hpp"
#include "tactics/influence.hpp"

namespace throng::mind {

/// NPCs decide in parallel. Each touches only its own row of what is writable here, and that
/// includes reading: `entities.state` and `entities.target` of another row are out of bounds.
struct Situation {
  const Library& library;
  const senses::Factions& factions;
  const Entities& entities;
  const senses::Rosters& rosters;
  const tactics::Influence& influence;
  const motion::Routes& routes;
  /// Never null.
  const nav::Atlas* atlas;
  Moment now;

  Minds& minds;
  senses::Percepts& percepts;
  motion::Walkers& walkers;
  Column<StateId>& states;
  Column<EntityId>& targets;

  /// Whether a door or an obstacle took effect at this tick.
  bool has_new_atlas = false;
};

struct Agent {
  const Situation& world;

  Row row;

  const Temperament& temperament() const {
    return world.library.temperaments[raw(world.entities.archetype[row])];
  }

  Vec3 position() const { return world.entities.position[row]; }
  const nav::Mesh& mesh() const { return world.atlas->mesh(world.walkers.chart[row]); }
  nav::Place place() const { return motion::footing_of(world.entities, world.walkers, row); }
  Vec3 home() const { return world.minds.home[row]; }
  motion::Move move() const { return world.walkers.move[row]; }

  RandomStream random(Purpose purpose, std::uint32_t instance = 0) const {
    return world.now.random(world.entities.id[row], purpose, instance);
  }

  // What `content::evaluate` asks of its host.
  double variable(std::uint32_t index) const { return temperament().variables[index]; }
  double word(std::uint32_t index, double argument) const;
};

}  // namespace throng::mind
