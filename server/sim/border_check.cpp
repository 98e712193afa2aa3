#include "sim/border_check.hpp"

#include <set>

#include "sim/claims.hpp"

namespace throng::sim {

void check_border(const State& state, const Content& content) {
  const ZoneId own = state.globals.zone[0];
  const std::size_t zones = own == ZoneId::none ? 0 : content.zoning.zones.size();
  const auto is_other = [&](ZoneId zone) { return raw(zone) < zones && zone != own; };
  require((own == ZoneId::none || raw(own) < zones) && state.neighbours.rows() == zones,
          state.neighbours, 0, "its zones are not those of the world");
  for (Row row = 0; row < state.entities.rows(); ++row) {
    require(!is_mirror(state.entities.kind[row]) || is_other(state.passports.home[row]),
            state.passports, row, "it is a mirror from no zone");
  }
  std::set<std::pair<EntityId, ZoneId>> seen;
  for (Row entry = 0; entry < state.exports.rows(); ++entry) {
    const Mention who = state.exports.who[entry];
    require(is_other(state.exports.to[entry]) && who.id <= last_entity_id &&
                seen.emplace(who.id, state.exports.to[entry]).second,
            state.exports, entry, "it is for no zone, or is there twice");
  }
}

}  // namespace throng::sim
