/// Which enemy an NPC knows of.
#pragma once

#include <array>
#include <vector>

#include "content/fields.hpp"
#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/strip_index.hpp"
#include "nav/atlas/line_of_sight.hpp"
#include "senses/factions.hpp"

namespace throng::senses {

/// An archetype's senses.
struct SenseSpec {
  float sight_m = 30;
  /// Above its feet.
  float eye_height_m = nav::usual_eye_height_m;
  /// The cosine of half the field of view.
  float view_cosine = -1;
  /// Within this, an enemy is noticed whichever way the NPC faces, and through walls.
  float hearing_m = 0;
  /// From first noticing an enemy to knowing of it.
  float reaction_s = 0;
};

SenseSpec read_senses(content::Fields& archetype);

/// An NPC looks round this often.
constexpr float look_period_s = 0.2F;

/// Has the same rows as `Entities`.
struct Percepts : Table {
  Percepts() : Table("percepts") {}

  /// 0 until it has first looked round, which it does at once and not at its turn.
  Column<std::uint8_t> has_looked{*this, "has_looked"};
  Column<EntityId> enemy{*this, "enemy"};
  Column<Row> enemy_row{*this, "enemy_row", no_row};
  Column<Tick> reacts_at{*this, "reacts_at"};
};

/// The members of some factions, sorted by place. A cache.
class Rosters {
 public:
  void sort(const Entities& entities, FactionSet factions);
  const StripIndex& of(std::size_t faction) const { return indexes_[faction]; }

 private:
  std::array<StripIndex, max_factions> indexes_;
  std::array<std::vector<Row>, max_factions> rows_;
};

/// Whether the head of one whose feet are at `feet` is in sight.
inline bool can_see(const nav::LineOfSight& sight, Vec3 eye, Vec3 feet) {
  return sight.is_clear(eye, feet + Vec3{0, nav::usual_eye_height_m, 0});
}

/// Notes the nearest enemy that the NPC can see or hear. The one that it already knows of stays a
/// candidate while in range, even behind it or out of sight. `rosters` holds all of `enemies`.
void look_round(Percepts& percepts, Row row, const Entities& entities, const Rosters& rosters,
                FactionSet enemies, const SenseSpec& senses, const nav::LineOfSight& sight,
                const Moment& now);

/// The row of the enemy that the NPC has had time to react to, or no_row.
inline Row known_enemy(const Percepts& percepts, Row row, const Entities& entities, Tick now) {
  const bool known = entities.holds(percepts.enemy_row[row], percepts.enemy[row]) &&
                     now >= percepts.reacts_at[row];
  return known ? percepts.enemy_row[row] : no_row;
}

}  // namespace throng::senses
