/// What every system, and every client, may know of an entity. These tables are the published view.
/// Other per-entity tables have the same rows as `Entities`.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/flags.hpp"
#include "core/ids.hpp"
#include "core/sparse_column.hpp"
#include "core/stance.hpp"
#include "core/vec.hpp"

namespace throng::inline core {

enum class EntityKind : std::uint8_t {
  /// The row is not in use.
  vacant,
  npc,
  /// Moved by the game.
  actor,
  /// Shown as an actor, but moved by a brain like an NPC.
  simulated_player,
  /// It has a brain, but is nobody: it is not sensed, counted, or walked round.
  projectile,
  /// What is left of an NPC, for clients to see. To the simulation it has gone.
  corpse,
  /// What a squad thinks with. It is nobody, never moves by itself, and clients never hear of it.
  squad,
  /// What a zone knows of an NPC or an actor that another has. It is somebody, but not for clients.
  mirror,
  mirrored_actor,
};

/// In one test, as these are asked in the hottest loops.
template <EntityKind... kinds>
constexpr bool is_among(EntityKind kind) {
  return (((1U << raw(kinds)) | ...) >> (raw(kind) & 31U) & 1U) != 0;
}

constexpr bool has_body(EntityKind kind) {
  using enum EntityKind;
  return is_among<npc, simulated_player, projectile>(kind);
}

constexpr bool has_brain(EntityKind kind) {
  using enum EntityKind;
  return is_among<npc, simulated_player, projectile, squad>(kind);
}

constexpr bool is_shown(EntityKind kind) {
  using enum EntityKind;
  return is_among<npc, actor, simulated_player, projectile, corpse>(kind);
}

constexpr bool is_somebody(EntityKind kind) {
  using enum EntityKind;
  return is_among<npc, actor, simulated_player, mirror, mirrored_actor>(kind);
}

constexpr bool is_actor(EntityKind kind) {
  using enum EntityKind;
  return is_among<actor, simulated_player, mirrored_actor>(kind);
}

constexpr bool is_mirror(EntityKind kind) {
  using enum EntityKind;
  return is_among<mirror, mirrored_actor>(kind);
}

/// Whether it is moved from outside, before any brain thinks.
constexpr bool is_placed(EntityKind kind) {
  using enum EntityKind;
  return is_among<actor, mirror, mirrored_actor>(kind);
}

struct Entities : Table {
  Entities() : Table("entities") { declare_link(gaze, gaze_row); }

  Column<EntityId> id{*this, "id"};
  Column<EntityKind> kind{*this, "kind"};
  /// A row of `Keys`, or no_row.
  SparseColumn<Row> key_row{*this, "key_row", no_row};
  Column<ArchetypeId> archetype{*this, "archetype", ArchetypeId::none};
  Column<FactionId> faction{*this, "faction", FactionId::none};
  /// Of the feet, or of a free body's centre.
  Column<Vec3> position{*this, "position"};
  /// Metres a second, over the ground.
  Column<Vec2> velocity{*this, "velocity"};
  /// The same upwards, for one who is not on its feet.
  SparseColumn<float> climb{*this, "climb"};
  Column<Stance> stance{*this, "stance"};
  /// The speed at which its walk becomes a run.
  Column<float> run_above{*this, "run_above", 2.5F};
  Column<float> yaw{*this, "yaw"};
  Column<float> radius{*this, "radius"};
  Column<float> hp{*this, "hp"};
  /// 0 for an entity that cannot be hurt.
  Column<float> max_hp{*this, "max_hp"};
  /// Only the serial phases change them.
  Column<Flags> flags{*this, "flags"};
  /// The innermost active state of its brain.
  Column<StateId> state{*this, "state", StateId::none};
  /// Whom it chases, follows or flees.
  Column<EntityId> target{*this, "target"};
  /// Whom it looks at, if not its target. It is good while that row still holds it.
  SparseColumn<EntityId> gaze{*this, "gaze"};
  SparseColumn<Row> gaze_row{*this, "gaze_row", no_row};
  /// The off-mesh link that it is on, if any, and where and when that ends.
  Column<LinkKind> link{*this, "link"};
  SparseColumn<Vec3> link_end{*this, "link_end"};
  SparseColumn<Tick> link_ends_at{*this, "link_ends_at"};

  /// Whether `row` still holds the entity that it held when it was noted down with `expected`.
  bool holds(Row row, EntityId expected) const {
    return expected != EntityId::none && row < rows() && id[row] == expected &&
           kind[row] != EntityKind::corpse;
  }

  /// Whether it has any of them.
  bool has(Row row, unsigned any) const { return (flags[row] & any) != 0; }

  void set_flags(Row row, unsigned some, bool are_on) {
    flags.update(row, static_cast<Flags>(are_on ? flags[row] | some : flags[row] & ~some));
  }

  bool is_alive(Row row) const { return hp[row] > 0 || max_hp[row] == 0; }

  /// Whether it can be sensed and fought.
  bool is_exposed(Row row) const {
    return is_somebody(kind[row]) && !has(row, flag::hidden | flag::evading) && is_alive(row);
  }

  /// 0 for no_row, and 100 for one that cannot be hurt.
  float hp_percent(Row row) const {
    return row == no_row     ? 0
           : max_hp[row] > 0 ? static_cast<float>(100.0 * hp[row] / max_hp[row])
                             : 100;
  }

  GaitKind gait(Row row) const {
    return gait_of(stance[row], length(velocity[row]), run_above[row]);
  }
  EntityId look_at(Row row) const {
    return holds(gaze_row[row], gaze[row]) ? gaze[row] : target[row];
  }
};

constexpr std::size_t max_key_bytes = 128;

/// The names that the game gave to entities. Most have none, so they have a table of their own.
struct Keys : Table {
  Keys() : Table("keys") {}

  Column<Text<max_key_bytes>> text{*this, "text"};
};

/// Empty for an entity with no key.
inline std::string_view key_of(const Entities& entities, const Keys& keys, Row row) {
  const Row key_row = entities.key_row[row];
  return key_row == no_row ? std::string_view() : keys.text[key_row].view();
}

}  // namespace throng::inline core
