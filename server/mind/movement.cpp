#include "mind/movement.hpp"

#include <array>

#include "core/trig.hpp"
#include "motion/arrival.hpp"
#include "motion/following.hpp"
#include "motion/goals.hpp"

namespace throng::mind {
namespace {

using motion::Move;

/// What these actions keep in `Minds::step`.
enum class Step : std::uint8_t { fresh, going, going_short, pausing, returning };

constexpr Parameter speed_parameter{"speed",
                                    ParameterKind::number,
                                    "200",
                                    "Metres a second, up to the archetype's speed",
                                    {0.01F, motion::max_speed_mps}};

Step step_of(const Agent& agent) {
  return Step{agent.world.minds.step[agent.row]};
}

void set_step(const Agent& agent, Step step) {
  agent.world.minds.step.update(agent.row, raw(step));
}

bool is_awake(const Agent& agent) {
  return agent.world.now.tick >= agent.world.minds.wake_at[agent.row];
}

void wake_after(const Agent& agent, float seconds) {
  agent.world.minds.wake_at.set(agent.row, agent.world.now.after(seconds));
}

std::optional<motion::Goal> goal_for(const Agent& agent, Vec3 point) {
  return motion::find_goal(agent.mesh(), agent.world.atlas->sight(), agent.place().polygon, point);
}

/// Whether a door or an obstacle has just changed which ground stands for the point.
bool has_goal_shifted(const Agent& agent, Vec3 point) {
  const Vec3 taken = agent.world.walkers.goal[agent.row];
  if (!agent.world.has_new_atlas || (step_of(agent) == Step::going && flat(taken) == flat(point))) {
    return agent.move() == Move::interrupted;
  }
  const auto goal = goal_for(agent, point);
  return agent.move() == Move::interrupted ||
         (goal && (distance(goal->place.point, taken) > 0.25F ||
                   goal->falls_short != (step_of(agent) == Step::going_short)));
}

void set_off(const Agent& agent, Vec3 point, motion::Gait gait) {
  const auto goal = goal_for(agent, point);
  set_step(agent, goal && !goal->falls_short ? Step::going : Step::going_short);
  const Situation& world = agent.world;
  if (!goal) {
    motion::end_move(world.walkers, agent.row, Move::unreachable);
    return;
  }
  // The distance to keep is from the point, which may lie off the mesh.
  gait.stop_distance_m =
      std::max(gait.stop_distance_m - distance(flat(point), flat(goal->place.point)), 0.0F);
  if (!motion::mend_route(world.entities, world.walkers, world.routes, agent.row, agent.mesh(),
                          goal->place, gait)) {
    motion::walk_to(world.walkers, agent.row, goal->place, gait);
  }
}

/// Keeps the NPC from braking for a goal that is moving on at `velocity`, along `direction`.
void keep_pace(const Agent& agent, Vec2 velocity, Vec2 direction) {
  const float speed = dot(velocity, direction) / (length(direction) + 1e-6F);
  const bool matters = agent.move() == Move::under_way && speed > 0.2F;
  agent.world.walkers.goal_speed.update(agent.row, matters ? speed : 0);
}

/// Notes the target for clients to see. Without one, the NPC stops.
bool take_target(const Agent& agent, Row target) {
  if (target == no_row) {
    motion::end_move(agent.world.walkers, agent.row);
    set_step(agent, Step::fresh);
  }
  agent.world.targets.update(agent.row,
                             target == no_row ? EntityId::none : agent.world.entities.id[target]);
  return target != no_row;
}

constexpr std::array wander_parameters{
    Parameter{"radius", ParameterKind::number, "10",
              "Metres from home that it never passes, even when pushed"},
    Parameter{"pause", ParameterKind::number, "2",
              "Seconds that it stands between walks, on average", content::any_duration},
    speed_parameter};

Status run_wander(const Agent& agent, const Arguments& arguments) {
  const Step step = step_of(agent);
  if (agent.move() == Move::under_way || (step == Step::pausing && !is_awake(agent))) {
    return Status::running;
  }
  RandomStream random = agent.random(Purpose::action);
  if (step == Step::going && agent.move() != Move::unreachable) {
    set_step(agent, Step::pausing);
    wake_after(agent, 2 * random.unit() * arguments.number(1));
    return Status::running;
  }
  const Vec3 home = agent.home();
  const float radius_m = arguments.number(0);
  const nav::Mesh& mesh = agent.mesh();
  // Coming back from another floor, it may need stairs that lie outside the radius.
  if (step != Step::fresh || std::abs(agent.position().y - home.y) < mesh.headroom_m()) {
    motion::set_tether(agent.world.walkers, agent.row,
                       {flat(home), std::max(0.9999F * radius_m, 1e-3F)});
  }
  const nav::Island island = mesh.island(agent.place().polygon);
  if (const auto goal =
          nav::Query(agent.mesh()).random_place(home, 0.98F * radius_m, island, 4, random)) {
    motion::walk_to(agent.world.walkers, agent.row, *goal, {arguments.number(2)});
    set_step(agent, Step::going);
  }
  return Status::running;
}

constexpr std::array move_to_parameters{
    Parameter{"to", ParameterKind::place, "home", "`[x, y, z]`, or `home`"},
    Parameter{"distance", ParameterKind::number, "0",
              "Metres short of the place at which it stops"},
    speed_parameter};

Status run_move_to(const Agent& agent, const Arguments& arguments) {
  return travel(agent, arguments.place(0), {arguments.number(2), arguments.number(1)});
}

constexpr std::array chase_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom to chase"},
    Parameter{"distance", ParameterKind::number, "0.5",
              "Metres that it leaves between their bodies"},
    speed_parameter};

Status run_chase(const Agent& agent, const Arguments& arguments) {
  if (step_of(agent) == Step::returning) {
    if (agent.move() == Move::interrupted) {
      set_off(agent, agent.home(), {arguments.number(2)});
      set_step(agent, Step::returning);
    }
    // Failing any sooner would let a transition cancel the walk home.
    if (agent.move() == Move::under_way) {
      return Status::running;
    }
    set_step(agent, Step::fresh);
    return Status::failed;
  }
  if (distance(agent.position(), agent.home()) > agent.temperament().leash_m) {
    take_target(agent, no_row);
    set_off(agent, agent.home(), {arguments.number(2)});
    set_step(agent, Step::returning);
    return Status::running;
  }
  const Row target = arguments.entity(0);
  return take_target(agent, target)
             ? pursue(agent, target, {arguments.number(2), arguments.number(1)})
             : Status::failed;
}

constexpr std::array flee_parameters{
    Parameter{"from", ParameterKind::entity, "enemy", "Whom to flee"},
    Parameter{"distance", ParameterKind::number, "10", "Metres that it puts between them"},
    speed_parameter};

/// Of the straight runs that are open, the one that ends farthest from the threat, if any gains.
std::optional<nav::Place> find_escape(const Agent& agent, Vec3 threat, float run_m) {
  const nav::Place from = agent.place();
  const Vec2 away = flat(from.point - threat);
  const float away_yaw = away == Vec2{} ? agent.world.entities.yaw[agent.row] : yaw_of(away);
  std::optional<nav::Place> best;
  float best_m = length(away) + 0.25F;
  for (const float turn : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F, 90.0F, -90.0F, 125.0F, -125.0F}) {
    const Vec2 run = direction_of(away_yaw + turn) * run_m;
    nav::Trail trail;
    const float open = nav::Query(agent.mesh()).cast(from, flat(from.point) + run, trail);
    const nav::Mesh& mesh = agent.mesh();
    const Vec2 end = mesh.polygon(trail.last()).nearest(flat(from.point) + run * open);
    if (distance(end, flat(threat)) > best_m) {
      best_m = distance(end, flat(threat));
      best = {at_height(end, mesh.height(trail.last(), end)), trail.last()};
    }
    if (turn == 0 && open >= 1) {
      break;
    }
  }
  return best;
}

Status run_flee(const Agent& agent, const Arguments& arguments) {
  const Row threat = arguments.entity(0);
  if (!take_target(agent, threat)) {
    return Status::done;
  }
  const Vec3 danger = agent.world.entities.position[threat];
  const float short_m = arguments.number(1) - distance(agent.position(), danger);
  // It aims a little beyond the distance, so that it can keep ahead of a pursuer without stopping.
  const float wanted_m = short_m + 1;
  if (wanted_m <= 0 || (short_m <= 0 && agent.move() != Move::under_way)) {
    motion::end_move(agent.world.walkers, agent.row);
    set_step(agent, Step::fresh);
    return Status::done;
  }
  if (step_of(agent) == Step::fresh || is_awake(agent)) {
    // Runs are long enough to show which way is open, and short enough to be cast in one go.
    const auto escape = find_escape(agent, danger, std::clamp(wanted_m, 6.0F, 16.0F));
    if (escape) {
      const float gain_m = distance(escape->point, danger) - distance(agent.position(), danger);
      const float spare = gain_m > wanted_m ? 1 - wanted_m / gain_m : 0;
      motion::walk_to(agent.world.walkers, agent.row, *escape,
                      {arguments.number(2), spare * distance(escape->point, agent.position())});
    } else {
      motion::end_move(agent.world.walkers, agent.row);
    }
    set_step(agent, escape ? Step::going : Step::going_short);
    wake_after(agent, 0.3F);
  }
  keep_pace(agent, agent.world.entities.velocity[threat], flat(agent.position() - danger));
  if (short_m <= 0) {
    return Status::done;
  }
  return step_of(agent) == Step::going ? Status::running : Status::failed;
}

}  // namespace

constexpr ActionSpec wander{"wander", "Walks to random places round its home. It is never done.",
                            wander_parameters, run_wander};

constexpr ActionSpec move_to{"move_to",
                             "Walks to a place. It fails if it gets stuck, or, having gone as near "
                             "as it can, if the place is out of reach.",
                             move_to_parameters, run_move_to};

constexpr ActionSpec chase{
    "chase",
    "Keeps after an entity, and is done while it is near. It fails while there is nobody to chase "
    "or no way there. Past the archetype's leash it lets go, walks home, and fails there.",
    chase_parameters, run_chase};

constexpr ActionSpec flee{"flee",
                          "Runs from an entity, and is done while that is far enough or gone. It "
                          "fails while it is cornered.",
                          flee_parameters, run_flee};

Status travel(const Agent& agent, Vec3 point, motion::Gait gait) {
  const bool is_over = agent.move() != Move::under_way && agent.move() != Move::interrupted;
  if (step_of(agent) == Step::fresh ||
      ((!is_over || step_of(agent) == Step::going_short) && has_goal_shifted(agent, point))) {
    set_off(agent, point, gait);
  }
  if (agent.move() == Move::under_way) {
    return Status::running;
  }
  const bool near_enough =
      step_of(agent) == Step::going || distance(agent.position(), point) <= gait.stop_distance_m;
  return agent.move() == Move::arrived && near_enough ? Status::done : Status::failed;
}

Status pursue(const Agent& agent, Row target, motion::Gait gait) {
  const Entities& entities = agent.world.entities;
  const Vec3 there = entities.position[target];
  const float away_m = distance(agent.position(), there);
  gait.stop_distance_m += entities.radius[agent.row] + entities.radius[target];
  const bool walking = agent.move() == Move::under_way;

  // The farther the target, the more it may move before the route is worth renewing.
  const bool moved =
      distance(there, agent.world.minds.mark[agent.row]) > std::max(0.25F, away_m / 10);
  const float tolerance_m = 2 * motion::arrival_tolerance_m(entities.radius[agent.row]);
  const motion::Walkers& walkers = agent.world.walkers;
  // A target that stands off the mesh is reached at the nearest ground.
  const bool at_goal = agent.move() == Move::arrived && step_of(agent) == Step::going && !moved;
  const bool beside = at_goal && distance(agent.position(), walkers.goal[agent.row]) <=
                                     walkers.stop_distance[agent.row] + tolerance_m;
  // Near is not enough if a wall is between them.
  nav::Trail trail;
  const bool near =
      beside ||
      (away_m <= gait.stop_distance_m + tolerance_m &&
       (at_goal || nav::Query(agent.mesh()).cast(agent.place(), flat(there), trail) >= 1));
  const bool started = step_of(agent) == Step::going || step_of(agent) == Step::going_short;
  if ((walking || !near) && (!started || moved || (!walking && is_awake(agent)) ||
                             has_goal_shifted(agent, agent.world.minds.mark[agent.row]))) {
    set_off(agent, there, gait);
    agent.world.minds.mark.set(agent.row, there);
    wake_after(agent, 2);
  }
  keep_pace(agent, step_of(agent) == Step::going ? entities.velocity[target] : Vec2{},
            flat(there - agent.position()));
  if (near) {
    return Status::done;
  }
  const bool no_way = agent.move() == Move::unreachable || agent.move() == Move::stuck ||
                      (agent.move() == Move::arrived && step_of(agent) == Step::going_short);
  return no_way ? Status::failed : Status::running;
}

}  // namespace throng::mind
