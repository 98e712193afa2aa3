/// What the parts of a zone's border may touch.
#pragma once

#include <map>

#include "sim/border_commands.hpp"
#include "sim/content.hpp"
#include "sim/population.hpp"

namespace throng::sim {

struct Frontier {
  const Content& content;
  State& state;
  Population& population;
  Rouser& rouser;
  const mind::Situation& minds;
  mind::Quartermaster& quartermaster;

  ZoneId own() const { return state.globals.zone[0]; }
  const Zone& own_zone() const { return content.zoning[own()]; }
  Tick now() const { return minds.now.tick; }
  Vec2 place_of(Row row) const { return flat(state.entities.position[row]); }

  bool is_up(ZoneId zone) const { return state.neighbours.is_up[raw(zone)] != 0; }
  /// A mind is words that only its own content can read.
  bool is_open(ZoneId zone) const {
    return is_up(zone) && state.neighbours.content_key[raw(zone)] == content.source_key;
  }

  ZoneId home_of(Row row) const {
    return is_mirror(state.entities.kind[row]) ? state.passports.home[row] : own();
  }
};

/// The letters of one tick, by whom they are for.
using Outbox = std::map<ZoneId, BorderLetter>;

}  // namespace throng::sim
