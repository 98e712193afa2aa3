/// Moves a world's state onto new content. Every table is first copied as it is, so only what holds
/// a number that content gives out, or a value that content sets, needs a word here.
#pragma once

#include "mind/agent.hpp"
#include "sim/consequences.hpp"
#include "sim/population.hpp"
#include "sim/renumbering.hpp"

namespace throng::sim {

struct Transfer {
  const Content& old_content;
  const State& old_state;
  const Renumbering& heir;

  const Content& content;
  /// A copy of the old one, to begin with.
  State& state;
  const mind::Situation& minds;
  Population& population;
};

/// On the old world: despawns those whose archetype or spawn is gone.
void dismiss_heirless(const State& state, const Renumbering& heir, Population& population);

/// On the old world: ends the effects, casts and fights that `content` has no place for.
void end_heirless_combat(const Renumbering& heir, const Content& content,
                         const Consequences& former);

// Then these, in this order.

void renumber_combat(const Transfer& transfer);
/// Bodies, minds, blackboards, and the letters and plans that are on their way.
void transfer_creatures(const Transfer& transfer);
void transfer_tactics(const Transfer& transfer);
/// Has effects count as they now do, and grants those that an archetype has newly been given.
void transfer_effects(const Transfer& transfer, const Consequences& to);
/// Adds, removes and rehomes NPCs by what has changed in their spawns.
void transfer_spawns(const Transfer& transfer);
/// What the files have changed of a door or an obstacle changes; the rest stays as the game left
/// it.
void transfer_fixtures(const Transfer& transfer);

}  // namespace throng::sim
