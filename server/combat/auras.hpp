/// The effects that are on an entity, and the stats and flags that follow from them.
#pragma once

#include "combat/records.hpp"
#include "core/moment.hpp"
#include "motion/walkers.hpp"

namespace throng::combat {

/// Its first value with all that is added, times all the factors. no_row has the world's.
float stat_of(const Records& records, Row row, StatId stat);

std::uint32_t stacks_of(const Records& records, Row row, EffectId effect);

bool is_immune(const Records& records, Row row, const Effect& effect);

struct Application {
  EffectId effect = EffectId::none;
  Mention source;
  /// Absent for the effect's own.
  std::optional<float> duration_s;
  std::uint32_t stacks = 1;
};

/// By the effect's rule for stacking. No application shortens another. Returns the aura, or no_row
/// if nothing changed.
Row add_aura(const Records& records, Row row, const Application& applied, const Moment& now);

/// Brings its flags, speed and full health into line with its auras.
void refresh_stats(const Records& records, Entities& entities, motion::Walkers& walkers, Row row);

/// Adds those that its archetype has from its spawn.
void grant_effects(const Records& records, Row row, const Moment& now);

}  // namespace throng::combat
