#include "senses/perception.hpp"

#include <bit>

#include "core/trig.hpp"

namespace throng::senses {
namespace {

constexpr float max_range_m = 10000;
/// The search starts this near and widens, so that it stays cheap in the thick of a battle.
constexpr float first_ring_m = 6;

}  // namespace

SenseSpec read_senses(content::Fields& archetype) {
  content::Fields fields = archetype.section("senses");
  SenseSpec senses;
  senses.sight_m = fields.number("sight", senses.sight_m, {0, max_range_m});
  senses.eye_height_m = fields.number("eye_height", senses.eye_height_m, {0.01F, 1000});
  senses.view_cosine = cos_degrees(fields.number("fov", 360, {0, 360}) / 2);
  senses.hearing_m = fields.number("hearing", senses.hearing_m, {0, max_range_m});
  senses.reaction_s = fields.number("reaction", senses.reaction_s, content::any_duration);
  return senses;
}

void Rosters::sort(const Entities& entities, FactionSet factions) {
  for (Row row = 0; factions != 0 && row < entities.rows(); ++row) {
    if ((only(entities.faction[row]) & factions) != 0) {
      rows_[raw(entities.faction[row])].push_back(row);
    }
  }
  for (; factions != 0; factions &= factions - 1) {
    const int faction = std::countr_zero(factions);
    indexes_[faction].build(rows_[faction], entities.position.values(), 2 * first_ring_m,
                            first_ring_m / 2);
    rows_[faction].clear();
  }
}

void look_round(Percepts& percepts, Row row, const Entities& entities, const Rosters& rosters,
                FactionSet enemies, const SenseSpec& senses, const nav::LineOfSight& sight,
                const Moment& now) {
  const Vec3 eye = entities.position[row];
  const Vec3 up{0, senses.eye_height_m, 0};
  const Vec2 facing = direction_of(entities.yaw[row]);
  const EntityId known = percepts.enemy[row];
  const float range_m = std::max(senses.sight_m, senses.hearing_m);
  Row nearest = no_row;
  float least = square(range_m);
  const auto consider = [&](Row other) {
    const Vec3 offset = entities.position[other] - eye;
    const float squared = length_squared(offset);
    if (other == row || squared > least ||
        (squared == least && nearest != no_row && entities.id[other] >= entities.id[nearest])) {
      return;
    }
    const bool in_view = senses.view_cosine <= -1 ||
                         dot(flat(offset), facing) >= senses.view_cosine * length(flat(offset));
    if (entities.id[other] == known || squared <= square(senses.hearing_m) ||
        (in_view && can_see(sight, eye + up, entities.position[other]))) {
      nearest = other;
      least = squared;
    }
  };
  for (float ring_m = first_ring_m, searched_m = 0; square(searched_m) < least; ring_m *= 3) {
    searched_m = std::min(ring_m, range_m);
    for (FactionSet left = enemies; left != 0; left &= left - 1) {
      rosters.of(std::countr_zero(left)).for_rows_near(flat(eye), searched_m, consider);
    }
  }
  if (known == EntityId::none && nearest != no_row) {
    percepts.reacts_at.set(row, now.after(senses.reaction_s));
  }
  percepts.enemy.update(row, nearest == no_row ? EntityId::none : entities.id[nearest]);
  percepts.enemy_row.update(row, nearest);
}

}  // namespace throng::senses
