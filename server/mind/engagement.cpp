#include "mind/engagement.hpp"

#include "mind/assessment.hpp"
#include "mind/escape.hpp"
#include "mind/steering.hpp"

namespace throng::mind {
namespace {

/// It heads for the victim itself until it is this near to its own ring.
constexpr float seating_distance_m = 5;

void take_melee_place(const Agent& agent, Row victim, senses::Glimpse quarry, float gap_m) {
  const Vec2 place = agent.world.combat.fighters.place[agent.row];
  const bool is_seated = place != Vec2{} && distance(agent.position(), quarry.position) <
                                                length(place) + seating_distance_m;
  quarry.position = quarry.position + at_height(is_seated ? place : Vec2{}, 0);
  pursue(agent, quarry, {.stop_distance_m = is_seated ? 0 : span_m(agent, victim, gap_m)});
}

/// Returns false if it has no room, inside its leash.
bool back_away(const Agent& agent, Vec3 danger, float wanted_m) {
  const Situation& world = agent.world;
  run_away(agent, {danger, flat(danger), wanted_m}, motion::max_speed_mps);
  if (stage_of(agent) == Stage::going &&
      distance(world.walkers.goal[agent.row], world.combat.fighters.base[agent.row]) <
          agent.temperament.leash_m - 1) {
    set_stage(agent, Stage::returning);
    return true;
  }
  return false;
}

void keep_range(const Agent& agent, Row victim, const senses::Glimpse& quarry, float keep_m,
                float range_m) {
  const Situation& world = agent.world;
  const Stage stage = stage_of(agent);
  const bool is_closing = stage == Stage::going || stage == Stage::going_short;
  if (stage == Stage::fresh || Rota(world.now, 0.25F).is_due(agent.row)) {
    const float gap_m = combat::gap_m(world.entities, agent.row, victim);
    // It comes well inside its range, so that the victim's next step does not take it out.
    if (gap_m > (is_closing ? 0.85F : 1) * range_m || !has_clear_view(agent, victim)) {
      set_stage(agent, is_closing ? stage : Stage::fresh);
      pursue(agent, quarry, {.stop_distance_m = span_m(agent, victim, 0.3F)});
      return;
    }
    const bool is_backing = stage == Stage::returning && agent.move() == motion::Move::under_way;
    const float wanted_m = std::min(keep_m + 2, (keep_m + range_m) / 2) - gap_m;
    if (gap_m < keep_m ? !back_away(agent, quarry.position, wanted_m) : !is_backing) {
      motion::end_move(world.walkers, agent.row);
      set_stage(agent, Stage::pausing);
    }
  } else if (is_closing) {
    pursue(agent, quarry, {.stop_distance_m = span_m(agent, victim, 0.3F)});
  }
}

}  // namespace

void close_with(const Agent& agent, Row victim) {
  const Situation& world = agent.world;
  const float stand_off_m = world.duties.stand_off[agent.row];
  const float range_m = std::max(fighting_range_m(agent), stand_off_m > 0 ? stand_off_m + 2 : 0);
  const float keep_m =
      std::max(stand_off_m,
               agent.brain.keep_distance.empty()
                   ? 0
                   : clamp_to(agent.evaluate(agent.brain.keep_distance).x, {0, 0.8F * range_m}));
  const bool is_melee = keep_m == 0 && range_m <= agent.rules().melee_range_m;
  world.combat.fighters.wanted_gap.update(agent.row,
                                          is_melee ? combat::melee_gap_share * range_m : 0);
  const Aim aim = aim_at(agent, victim);
  const senses::Glimpse quarry{aim.point, flat(aim.velocity)};
  if (world.entities.has(agent.row, flag::rooted) || agent.top_speed_mps() == 0) {
    motion::end_move(world.walkers, agent.row);
    set_stage(agent, Stage::fresh);
  } else if (is_melee) {
    take_melee_place(agent, victim, quarry, combat::melee_gap_share * range_m);
  } else {
    keep_range(agent, victim, quarry, keep_m, range_m);
  }
  turn_to(agent, quarry.position, agent.rules().turn_rate);
}

void leave_place(const Situation& world, Row row) {
  world.combat.fighters.wanted_gap.update(row, 0);
  world.combat.fighters.place.update(row, {});
}

}  // namespace throng::mind
