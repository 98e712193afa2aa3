/// How entity ids are shared out among zones and instances, so that none is ever given twice.
#pragma once

#include <cstdint>

#include "core/ids.hpp"
#include "sim/zones.hpp"

namespace throng::sim {

/// The main world's ids begin at 1, and it has this many to itself.
constexpr std::uint64_t main_world_ids = std::uint64_t{1} << 40U;

/// An instance takes its ids from the host in blocks of this many, so that what happens in one does
/// not change the ids, and with them the luck, of another.
constexpr std::uint64_t ids_per_block = std::uint64_t{1} << 16U;

/// Each zone has this many for itself and its instances, so no two zones ever give out the same.
constexpr std::uint64_t ids_per_zone = std::uint64_t{1} << 42U;

/// The last whole number that a double holds exactly, for the sake of JavaScript.
constexpr EntityId last_entity_id{(std::uint64_t{1} << 53U) - 1};
static_assert((max_zones + 1) * ids_per_zone <= raw(last_entity_id));

/// The id before the first that a zone, or a whole world, gives out.
constexpr std::uint64_t id_base(ZoneId zone) {
  return zone == ZoneId::none ? 0 : (raw(zone) + std::uint64_t{1}) * ids_per_zone;
}

/// No instance is made or reset once the host has given out this, so that those that run have the
/// rest to grow into.
constexpr EntityId last_id_for_new_instances(ZoneId zone) {
  constexpr std::uint64_t spare_ids = std::uint64_t{1} << 38U;
  return EntityId{(zone == ZoneId::none ? raw(last_entity_id) : id_base(zone) + ids_per_zone) -
                  spare_ids};
}

}  // namespace throng::sim
