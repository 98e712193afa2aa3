/// The actions that take an NPC to places.

#include <array>

#include "core/trig.hpp"
#include "mind/drill.hpp"
#include "mind/tasks/body.hpp"
#include "nav/mesh/query.hpp"

namespace throng::mind {
namespace {

using motion::Move;

Status run_stand(const Frame& frame, bool is_new) {
  if (frame.agent.drill != nullptr) {
    frame.agent.drill->is_at_ease = true;
  } else if (take_body(frame, is_new)) {
    do_duty(frame.agent);
  }
  return Status::running;
}

/// Whether it is walking, or pausing between walks. Once a walk ends, the pause begins.
template <typename Pause>
bool is_strolling(const Agent& agent, const Pause& mean_pause_s) {
  const Stage stage = stage_of(agent);
  if (agent.move() == Move::under_way || (stage == Stage::pausing && !is_awake(agent))) {
    return true;
  }
  if (stage != Stage::going || agent.move() == Move::unreachable) {
    return false;
  }
  set_stage_quietly(agent, Stage::pausing);
  wake_after(agent, 2 * agent.random(Purpose::action).unit() * mean_pause_s());
  agent.world.dozes.rouse_by(agent.row, agent.world.minds.wake_at[agent.row]);
  return true;
}

void stroll(const Agent& agent, Vec3 centre, float radius_m, float speed_mps) {
  RandomStream random = agent.random(Purpose::action);
  const std::optional<nav::Place> goal =
      agent.is_free() ? free_goal(agent, centre + at_height(random.in_disc(radius_m), 0))
                      : nav::Query(agent.mesh())
                            .random_place(centre, radius_m,
                                          agent.mesh().island(agent.place().polygon), 4, random);
  if (goal) {
    motion::walk_to(agent.world.walkers, agent.row, *goal, {speed_mps});
    set_stage_quietly(agent, Stage::going);
  }
  if (agent.move() != Move::under_way) {
    agent.stir();
  }
}

constexpr std::array wander_parameters{
    Parameter{"radius", ParameterKind::number, "10",
              "Metres from the centre that it never passes, even when jostled"},
    Parameter{"pause", ParameterKind::number, "2",
              "Seconds that it stands between walks, on average", content::any_duration},
    Parameter{"around", ParameterKind::point, "home", "The centre"}, speed_parameter};

Status run_wander(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  if (agent.drill != nullptr) {
    if (take_body(frame, is_new)) {
      roam(agent, frame.point(2).value_or(agent.home()), frame.number(0), frame.number(1),
           frame.number(3));
    }
    return Status::running;
  }
  if (!take_body(frame, is_new) || do_duty(agent) ||
      is_strolling(agent, [&] { return frame.number(1); })) {
    return Status::running;
  }
  const Vec3 centre = frame.point(2).value_or(agent.home());
  const float radius_m = frame.number(0);
  // Coming back from another floor, it may need stairs that lie outside the radius.
  if (stage_of(agent) != Stage::fresh ||
      std::abs(agent.position().y - centre.y) < agent.mesh().headroom_m()) {
    motion::set_tether(agent.world.walkers, agent.row,
                       {flat(centre), std::max(0.9999F * radius_m, 1e-3F)});
  }
  stroll(agent, centre, 0.98F * radius_m, frame.number(3));
  return Status::running;
}

constexpr std::array move_to_parameters{Parameter{"to", ParameterKind::point, "home", "The place"},
                                        Parameter{"distance", ParameterKind::number, "0",
                                                  "Metres short of the place at which it stops"},
                                        speed_parameter};

Status run_move_to(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const std::optional<Vec3> point = frame.point(0);
  if (!has_body(frame) || agent.move() != Move::under_way ||
      point != agent.world.minds.mark[agent.row]) {
    agent.stir();
  }
  if (!point) {
    release_body(frame, Status::failed);
    return Status::failed;
  }
  const motion::Gait gait{frame.number(2), frame.number(1)};
  if (agent.drill != nullptr) {
    return march(agent, *point, gait);
  }
  if (!has_body(frame) && is_beside(agent, *point, gait.stop_distance_m)) {
    return Status::done;
  }
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  Column<Vec3>& mark = agent.world.minds.mark;
  if (stage_of(agent) == Stage::fresh ||
      distance(mark[agent.row], *point) >
          std::max(0.25F, distance(agent.position(), *point) / 10)) {
    set_stage(agent, Stage::fresh);
    mark.set(agent.row, *point);
  }
  return travel(agent, mark[agent.row], gait);
}

constexpr std::array search_parameters{
    Parameter{"at", ParameterKind::point, "enemy", "Where it starts to look"},
    Parameter{"radius", ParameterKind::number, "6", "Metres round there that it searches"},
    Parameter{"seconds", ParameterKind::number, "8", "How long it searches once it is there",
              content::any_duration},
    speed_parameter};

struct Quest {
  /// `never` until it has got there.
  Tick ends_at;
  Vec3 centre;
  std::uint32_t unused;
};

Status run_search(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  if (is_new) {
    frame.put(Quest{senses::never, frame.point(0).value_or(point_of(content::nowhere))});
  }
  auto quest = frame.get<Quest>();
  const Row enemy = agent.awareness().enemy();
  const bool has_found = enemy != no_row && agent.perceives(enemy);
  if (has_found || !is_valid_point(quest.centre) || frame.now() >= quest.ends_at) {
    release_body(frame, Status::done);
    return status_of(has_found);
  }
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  if (quest.ends_at != senses::never) {
    if (!is_strolling(agent, [] { return 0.5F; })) {
      stroll(agent, quest.centre, frame.number(1), frame.number(3));
    }
  } else if (travel(agent, quest.centre, {frame.number(3), 0.5F}) != Status::running) {
    quest.ends_at = agent.world.now.after(frame.number(2));
    frame.put(quest);
  }
  return Status::running;
}

constexpr std::array watch_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom to watch"}};

Status run_watch(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const Row target = frame.entity(0);
  if (target == no_row) {
    release_body(frame, Status::failed);
    return Status::failed;
  }
  if (take_body(frame, is_new)) {
    take_target(agent, target);
    turn_to(agent, agent.belief_of(target).position);
  }
  return Status::running;
}

constexpr std::array face_parameters{Parameter{"to", ParameterKind::point, required, "The place"}};

Status run_face(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  const std::optional<Vec3> point = frame.point(0);
  const Vec2 offset = flat(point.value_or(agent.position()) - agent.position());
  if (offset == Vec2{} ||
      std::abs(wrap_degrees(yaw_of(offset) - agent.world.yaws[agent.row])) < 0.5F) {
    return status_of(point.has_value());
  }
  if (take_body(frame, is_new)) {
    turn_to(agent, *point);
  }
  return Status::running;
}

constexpr TaskSpec search_kind() {
  TaskSpec spec = timed(
      bodily("search",
             "Goes to where an enemy was lost, or a noise came from, and looks about there. It "
             "succeeds when it perceives an enemy, and fails when the time is up.",
             search_parameters, run_search, words_in<Quest>));
  spec.reads_enemies = true;
  return spec;
}

constexpr std::array movement_kinds{
    for_squads_too(restful(bodily("stand",
                                  "Stands where it is, or where its squad wants it. A squad that "
                                  "stands leaves its leader free. It never ends.",
                                  {}, run_stand))),
    for_squads_too(restful(bodily("wander",
                                  "Walks to random places round a centre, unless its squad wants "
                                  "it elsewhere. It never ends.",
                                  wander_parameters, run_wander))),
    for_squads_too(restful(bodily(
        "move_to",
        "Walks to a place. It fails if it gets stuck, or, having gone as near as it can, if the "
        "place is out of reach.",
        move_to_parameters, run_move_to))),
    bodily("face", "Turns on the spot to a place.", face_parameters, run_face),
    bodily("watch", "Stands and keeps facing an entity. It fails when there is nobody to watch.",
           watch_parameters, run_watch),
    search_kind()};

}  // namespace

std::span<const TaskSpec> movement_specs() {
  return movement_kinds;
}

}  // namespace throng::mind
