/// The state of the senses: whom each NPC knows of, and where those who are watched have been.
#pragma once

#include <cstdint>

#include "core/entities.hpp"
#include "core/table.hpp"

namespace throng::senses {

constexpr Tick never{UINT64_MAX};

/// Has the same rows as `Entities`.
struct Percepts : Table {
  Percepts() : Table("percepts") {}

  /// 0 if it must look round at once, and not wait for its turn.
  Column<std::uint8_t> has_looked{*this, "has_looked"};
  /// It owns `attention` rows of `Contacts`, of which the first `contacts` are in use.
  Column<Row> first_contact{*this, "first_contact", no_row};
  Column<std::uint8_t> attention{*this, "attention"};
  Column<std::uint8_t> contacts{*this, "contacts"};

  Column<float> stealth{*this, "stealth"};
  /// Its rows of `Trails`.
  Column<Row> trail{*this, "trail", no_row};
  Column<std::uint16_t> trail_length{*this, "trail_length"};
};

/// An enemy that an NPC has noticed. The ticks are as the NPC has them: a reaction time late.
struct Contacts : Table {
  Contacts() : Table("contacts") { declare_link(id, row); }

  PooledColumn<EntityId> id{*this, "id"};
  PooledColumn<Row> row{*this, "row", no_row};
  /// The NPC perceives it from the first of these until just before the second.
  PooledColumn<Tick> sure_from{*this, "sure_from"};
  PooledColumn<Tick> sure_until{*this, "sure_until"};
  /// 1 if the NPC knew of it before `sure_from` too.
  PooledColumn<std::uint8_t> was_known{*this, "was_known"};
  /// Where it last was.
  PooledColumn<Vec3> place{*this, "place"};
};

/// An entity's run of rows is a ring of its latest samples.
struct Trails : Table {
  Trails() : Table("trails") {}

  Column<Vec3> position{*this, "position"};
  Column<Vec2> velocity{*this, "velocity"};
};

}  // namespace throng::senses
