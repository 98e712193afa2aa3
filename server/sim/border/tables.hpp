/// What a zone knows of the others. In a world that runs whole, all of this stays blank.
#pragma once

#include "core/mention.hpp"
#include "sim/zones.hpp"

namespace throng::sim {

/// By ZoneId.
struct Neighbours : Table {
  Neighbours() : Table("neighbours") {}

  /// As the last ZoneStatus had them.
  Column<std::uint8_t> is_up{*this, "is_up"};
  Column<std::uint64_t> content_key{*this, "content_key"};
  /// The numbers of the last letters.
  Column<std::uint64_t> sent{*this, "sent"};
  Column<std::uint64_t> received{*this, "received"};
};

/// Has the same rows as `Entities`.
struct Passports : Table {
  Passports() : Table("passports") {}

  /// How often it has been handed over.
  SparseColumn<std::uint32_t> crossings{*this, "crossings"};
  /// Of a mirror: the zone that has the entity.
  SparseColumn<ZoneId> home{*this, "home", ZoneId::none};
  /// When it came, or when a mirror was last heard of.
  SparseColumn<Tick> since{*this, "since"};
};

/// A row for each entity and each zone that mirrors it.
struct Exports : Table {
  Exports() : Table("exports") {}

  Mentions<DenseColumn> who{*this, "id", "row"};
  Column<ZoneId> to{*this, "to"};
  Column<std::uint32_t> crossings{*this, "crossings"};
  /// Until then it is mirrored however far off it is.
  Column<Tick> wanted_until{*this, "wanted_until"};
  /// What that zone was last told, and when.
  Column<Tick> sent_at{*this, "sent_at"};
  Column<Vec3> position{*this, "position"};
  Column<Vec2> velocity{*this, "velocity"};
  Column<float> yaw{*this, "yaw"};
  Column<std::uint64_t> digest{*this, "digest"};
};

}  // namespace throng::sim
