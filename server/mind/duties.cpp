#include "mind/duties.hpp"

#include "mind/agent.hpp"
#include "mind/assessment.hpp"
#include "mind/walking.hpp"

namespace throng::mind {

bool Duties::assign(Row row, const Duty& duty) {
  const bool is_new = errand[row] != duty.errand || point[row] != duty.point;
  errand.update(row, duty.errand);
  point.update(row, duty.point);
  velocity.update(row, duty.velocity);
  speed.update(row, duty.errand == Errand::none ? 0 : duty.gait.speed_mps);
  within.update(row, duty.gait.stop_distance_m);
  focus.update(row, duty.focus);
  stand_off.update(row, duty.stand_off_m);
  if (is_new) {
    progress.update(row, Status::running);
  }
  return is_new;
}

bool do_duty(const Agent& agent) {
  const Situation& world = agent.world;
  Duties& duties = world.duties;
  const Row row = agent.row;
  const Errand errand = duties.errand[row];
  if (errand != duties.begun[row]) {
    duties.begun.set(row, errand);
    motion::end_move(world.walkers, row);
    motion::set_tether(world.walkers, row, {});
    set_stage(agent, Stage::fresh);
  }
  if (errand == Errand::none || errand == Errand::hold) {
    return errand == Errand::hold;
  }
  agent.stir();
  const Vec2 velocity = duties.velocity[row];
  const Status status =
      pursue(agent, {duties.point[row], velocity}, {duties.speed[row], duties.within[row]});
  // Where its comrades stand on the point, it has come as near as it can.
  const bool has_joined_them = status == Status::running && errand != Errand::follow &&
                               agent.move() == motion::Move::arrived;
  duties.progress.update(row, has_joined_them ? Status::done : status);
  agent.is_hurried = agent.is_hurried || velocity != Vec2{};
  if (agent.move() == motion::Move::under_way) {
    world.walkers.pace.update(row, std::min(duties.speed[row], agent.top_speed_mps()));
  } else if (errand == Errand::follow) {
    turn_to(agent, agent.position() +
                       at_height(direction_of(world.boards.heading[world.minds.squad[row]]), 0));
  }
  if (!world.entities.has(row, flag::engaged)) {
    // Its leash goes with it.
    world.minds.home.update(row, agent.place().point);
  } else if (errand == Errand::retreat) {
    slacken_leash(agent);
    world.combat.fighters.base.update(row, agent.place().point);
  }
  return true;
}

}  // namespace throng::mind
