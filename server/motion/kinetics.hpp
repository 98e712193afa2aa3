/// The state of motion other than along a route, and what all its parts ask of a body.
#pragma once

#include <array>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/row_set.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::motion {

/// Has the same rows as `Entities`.
struct Kinetics : Table {
  Kinetics() : Table("kinetics") {}

  /// In newtons, until just before the tick.
  SparseColumn<Vec3> force{*this, "force"};
  SparseColumn<Tick> force_until{*this, "force_until"};
  /// A flyer that has been pushed only brakes until then.
  SparseColumn<Tick> reels_until{*this, "reels_until"};
  /// When it last leapt, was knocked loose, or was launched.
  SparseColumn<Tick> since{*this, "since"};
  /// How long its leap takes in all.
  SparseColumn<float> airtime{*this, "airtime"};
  /// Seconds for which a wall or a body has kept it from going as it is steered.
  SparseColumn<float> thwarted{*this, "thwarted"};
  /// Degrees by which it should move along its orbit, to be evenly spaced with the others.
  SparseColumn<float> orbit_lag{*this, "orbit_lag"};
  /// A projectile's row of `Missiles`.
  SparseColumn<Row> missile{*this, "missile", no_row};
};

struct Missiles : Table {
  Missiles() : Table("missiles") {}

  /// Who shot it, and at whom. Each row is good while it still holds that id.
  Column<EntityId> shooter{*this, "shooter"};
  Column<Row> shooter_row{*this, "shooter_row", no_row};
  Column<EntityId> quarry{*this, "quarry"};
  Column<Row> quarry_row{*this, "quarry_row", no_row};
  Column<std::uint32_t> hits{*this, "hits"};
  Column<std::uint32_t> bounces{*this, "bounces"};
  /// The last that it hit, by `hits` modulo their number.
  Column<std::array<EntityId, 32>> struck{*this, "struck"};
  /// After a bounce off a body, it cannot steer or hit that one until then.
  Column<Tick> rebounds_until{*this, "rebounds_until"};
};

/// The tables that bodies are in, and the world that they move in.
struct Arena {
  Entities& entities;
  Walkers& walkers;
  Kinetics& kinetics;
  const Physics& physics;
  const nav::Atlas& atlas;
  Moment now;
  /// Only these move.
  const RowSet& awake;

  const nav::Mesh& mesh_of(Row row) const { return atlas.mesh(walkers.chart[row]); }
};

/// An actor has the usual one, but for its radius.
inline const BodySpec& spec_of(const Entities& entities, const Physics& physics, Row row) {
  static const BodySpec usual;
  const ArchetypeId archetype = entities.archetype[row];
  return archetype == ArchetypeId::none ? usual : physics.bodies[raw(archetype)];
}

/// From its position up to its middle.
inline Vec3 to_middle(const BodySpec& body) {
  return {0, body.form == Form::walker ? body.height_m / 2 : 0, 0};
}

inline Vec3 velocity_of(const Entities& entities, Row row) {
  return at_height(entities.velocity[row], entities.climb[row]);
}

inline void set_velocity(Entities& entities, Row row, Vec3 velocity) {
  velocity = clamp_length(velocity, max_speed_mps);
  entities.velocity.update(row, flat(velocity) + Vec2{});
  entities.climb.update(row, velocity.y + 0.0F);
}

/// Whether physics moves it, and not its brain.
inline bool is_loose(Stance stance) {
  return stance == Stance::sliding || stance == Stance::falling;
}

/// The gap that a free body keeps from what it touches, so that rounding never takes it inside.
inline float skin_m(Vec3 near) {
  return nav::hairline_m(flat(near)) / 4 + 2e-7F * std::abs(near.y);
}

/// Where a sphere is put that has met the level on its way.
inline Vec3 back_off(Vec3 from, Vec3 way, const nav::Hit& hit) {
  return from + way * hit.share + hit.normal * skin_m(from);
}

}  // namespace throng::motion
