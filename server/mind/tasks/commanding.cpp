/// The actions of a squad's brain, which give its members their duties.
#include <algorithm>
#include <array>
#include <vector>

#include "combat/threat.hpp"
#include "mind/assessment.hpp"
#include "mind/drill.hpp"
#include "mind/frame.hpp"
#include "mind/task.hpp"
#include "mind/transplant.hpp"
#include "mind/walking.hpp"
#include "nav/mesh/query.hpp"

namespace throng::mind {
namespace {

/// The first parameter of each order is its own, and the second is this.
constexpr Parameter role_parameter{"role", ParameterKind::text, "",
                                   "Only the members of this role"};

/// Calls `visit(Row, Duty&)`.
template <typename Visit>
void for_ordered(const Frame& frame, const Visit& visit) {
  const Drill& drill = *frame.agent.drill;
  const std::uint32_t role = frame.symbol(1);
  for (std::size_t place = 0; place < drill.members.size(); ++place) {
    if (!frame.has(1) || frame.world().duties.role[drill.members[place]] == role) {
      visit(drill.members[place], drill.duties[place]);
    }
  }
}

/// Gives the errand, and says how it stands.
Status send_on(const Situation& world, Row member, Duty& duty, Errand errand, Vec3 point,
               motion::Gait gait) {
  duty.errand = errand;
  duty.gait = gait;
  const bool is_same =
      world.duties.errand[member] == errand && distance(world.duties.point[member], point) < 0.25F;
  duty.point = is_same ? world.duties.point[member] : point;
  return is_same ? world.duties.progress[member] : Status::running;
}

/// A crowd needs room round its goal.
motion::Gait gait_of_crowd(const Drill& drill) {
  return {.stop_distance_m = 0.5F + 0.5F * std::sqrt(static_cast<float>(drill.members.size()))};
}

constexpr std::array form_parameters{
    Parameter{"formation", ParameterKind::formation, required, "A stock one or the world's own"},
    Parameter{"spacing", ParameterKind::number, "", "Metres between slots. By default, as it is",
              any_spacing}};

Status run_form(const Frame& frame, bool /*is_new*/) {
  const Drill& drill = *frame.agent.drill;
  drill.boards.formation.update(drill.board, static_cast<tactics::FormationId>(frame.symbol(0)));
  if (frame.has(1)) {
    drill.boards.spacing.update(drill.board, frame.number(1));
  }
  return Status::done;
}

constexpr std::array assign_parameters{
    Parameter{"role", ParameterKind::text, required, "Any name"},
    Parameter{"to", ParameterKind::entity, required, "A member, such as `weakest(members)`"}};

Status run_assign_role(const Frame& frame, bool /*is_new*/) {
  const Situation& world = frame.world();
  if (const Row member = frame.entity(1);
      member != no_row && world.minds.squad[member] == frame.agent.drill->board) {
    world.duties.role.update(member, frame.symbol(0));
    world.dozes.rouse(member);
  }
  return Status::done;
}

constexpr std::array focus_parameters{
    Parameter{"target", ParameterKind::entity, "enemy", "Whom they attack"}, role_parameter};

Status run_focus_fire(const Frame& frame, bool /*is_new*/) {
  const Row target = frame.entity(0);
  const Situation& world = frame.world();
  bool is_in_reach = false;
  for_ordered(frame, [&](Row member, Duty& duty) {
    duty.focus = Mention::of(world.entities, target);
    is_in_reach = is_in_reach || combat::entry_of(world.combat, member, target) != no_row ||
                  could_join(Agent(world, member), target);
  });
  return is_in_reach ? Status::running : Status::failed;
}

constexpr std::array flank_parameters{focus_parameters[0], role_parameter,
                                      Parameter{"distance",
                                                ParameterKind::number,
                                                "5",
                                                "Metres from the target at which they go round",
                                                {1, 1000}},
                                      Parameter{"seconds", ParameterKind::number, "10",
                                                "After which it gives up", content::any_duration}};

Status run_flank(const Frame& frame, bool is_new) {
  // In degrees round the target from the leader.
  constexpr float far_enough = 100;
  constexpr float stride = 45;
  const Situation& world = frame.world();
  const Row target = frame.entity(0);
  if (is_new) {
    frame.put(world.now.after(frame.number(3)));
  }
  if (target == no_row || frame.agent.has_reached(frame.get<Tick>())) {
    return Status::failed;
  }
  const Vec3 centre = frame.agent.belief_of(target).position;
  const float front = yaw_of(flat(frame.agent.position() - centre));
  float side = 1;
  bool are_round = true;
  for_ordered(frame, [&](Row member, Duty& duty) {
    duty.focus = Mention::of(world.entities, target);
    if (member == frame.agent.drill->leader()) {
      return;
    }
    side = -side;
    const float round =
        wrap_degrees(yaw_of(flat(world.entities.position[member] - centre)) - front);
    const float way = std::abs(round) > stride / 2 ? std::copysign(1.0F, round) : side;
    const Vec3 point =
        centre + at_height(direction_of(front + round + way * stride) * frame.number(2), 0);
    if (std::abs(round) < far_enough) {
      send_on(world, member, duty, Errand::hurry, point, {});
      are_round = false;
    }
  });
  return are_round ? Status::done : Status::running;
}

constexpr std::array retreat_parameters{Parameter{"to", ParameterKind::point, "home", "The place"},
                                        role_parameter};

constexpr std::array reinforce_parameters{
    Parameter{"to", ParameterKind::point, required, "The place, such as `peak(fighting, 80)`"},
    role_parameter};

/// A retreat takes those who fight, and lasts while they do. Any other errand leaves them be.
template <Errand errand>
Status run_errand(const Frame& frame, bool /*is_new*/) {
  const std::optional<Vec3> point = frame.point(0);
  if (!point) {
    return Status::failed;
  }
  bool are_there = true;
  for_ordered(frame, [&](Row member, Duty& duty) {
    const bool is_fighting = frame.world().entities.has(member, flag::engaged);
    if (errand == Errand::retreat || !is_fighting) {
      const Status status =
          send_on(frame.world(), member, duty, errand, *point, gait_of_crowd(*frame.agent.drill));
      are_there = are_there && status != Status::running && !is_fighting;
    }
  });
  return are_there ? Status::done : Status::running;
}

constexpr std::array turn_parameters{
    Parameter{
        "attackers", ParameterKind::number, "1", "How many attack one victim at a time", {1, 1e6F}}
        .whole(),
    role_parameter,
    Parameter{"seconds", ParameterKind::number, "4", "The length of a turn", {0.1F, 1e6F}},
    Parameter{
        "distance", ParameterKind::number, "4", "The gap at which the others wait", {0.5F, 1000}}};

Status run_take_turns(const Frame& frame, bool is_new) {
  const Situation& world = frame.world();
  if (is_new) {
    frame.put(world.now.tick);
  }
  // Scratch space, which keeps its capacity. Duties are in the order of their members' ids.
  thread_local std::vector<std::pair<EntityId, Duty*>> queue;
  queue.clear();
  for_ordered(frame, [&](Row member, Duty& duty) {
    if (world.entities.has(member, flag::engaged)) {
      queue.emplace_back(world.combat.fighters.victim.ids[member], &duty);
    }
  });
  std::sort(queue.begin(), queue.end());
  const auto attackers = static_cast<std::uint64_t>(frame.number(0));
  const std::uint64_t turns = (world.now.tick - frame.get<Tick>()) /
                              std::max<std::uint64_t>(world.now.ticks_in(frame.number(2)), 1);
  for (auto first = queue.begin(); first != queue.end();) {
    const auto last = std::find_if(first + 1, queue.end(),
                                   [&](const auto& each) { return each.first != first->first; });
    const auto count = static_cast<std::uint64_t>(last - first);
    for (std::uint64_t place = attackers; place < count; ++place) {
      first[static_cast<std::ptrdiff_t>((turns * attackers + place) % count)].second->stand_off_m =
          frame.number(3);
    }
    first = last;
  }
  return Status::running;
}

constexpr std::array commanding_kinds{
    TaskSpec{.name = "form",
             .help = "For a squad: takes up a formation.",
             .form = Form::instant,
             .parameters = form_parameters,
             .run = run_form,
             .doer = Doer::squad},
    TaskSpec{.name = "assign_role",
             .help = "For a squad: gives a member a role.",
             .form = Form::instant,
             .parameters = assign_parameters,
             .run = run_assign_role,
             .doer = Doer::squad},
    TaskSpec{.name = "focus_fire",
             .help = "For a squad: has its members attack one target, whatever the threat, unless "
                     "they are taunted. It fails when none of them could get at that.",
             .parameters = focus_parameters,
             .run = run_focus_fire,
             .afterwards = Afterwards::keeps_on,
             .doer = Doer::squad},
    TaskSpec{.name = "flank",
             .help = "For a squad: the leader attacks, while the others go round to both sides. It "
                     "succeeds when all are past the target.",
             .parameters = flank_parameters,
             .run = run_flank,
             .carry =
                 [](const Transplant& move) {
                   move.carry_deadline(0);
                   return true;
                 },
             .scratch_words = words_in<Tick>,
             .tick_at = 0,
             .doer = Doer::squad},
    TaskSpec{.name = "retreat",
             .help = "For a squad: has its members run to a place, and leave combat there with "
                     "their wounds. It succeeds when all have who can.",
             .parameters = retreat_parameters,
             .run = run_errand<Errand::retreat>,
             .afterwards = Afterwards::keeps_on,
             .doer = Doer::squad},
    TaskSpec{.name = "reinforce",
             .help = "For a squad: has those who are not fighting run to a place. It succeeds when "
                     "all fight, or are there who can be.",
             .parameters = reinforce_parameters,
             .run = run_errand<Errand::hurry>,
             .afterwards = Afterwards::keeps_on,
             .doer = Doer::squad},
    TaskSpec{.name = "take_turns",
             .help = "For a squad: lets only a few attack each victim at a time. It never ends.",
             .parameters = turn_parameters,
             .run = run_take_turns,
             .scratch_words = words_in<Tick>,
             .tick_at = 0,
             .doer = Doer::squad}};

}  // namespace

std::span<const TaskSpec> commanding_specs() {
  return commanding_kinds;
}

Status march(const Agent& squad, Vec3 point, motion::Gait gait) {
  const Drill& drill = *squad.drill;
  if (squad.world.entities.has(squad.row, flag::engaged)) {
    return Status::running;
  }
  const Status status =
      send_on(squad.world, drill.leader(), drill.leaders_duty(), Errand::march, point, gait);
  for (std::size_t place = 0; drill.boards.formation[drill.board] == tactics::FormationId::none &&
                              place < drill.members.size();
       ++place) {
    if (drill.members[place] != drill.leader()) {
      send_on(squad.world, drill.members[place], drill.duties[place], Errand::hurry, point,
              {gait.speed_mps, gait.stop_distance_m + gait_of_crowd(drill).stop_distance_m});
    }
  }
  // Its followers may stand on the very spot.
  return distance(squad.position(), point) <= gait.stop_distance_m + 0.5F ? Status::done : status;
}

void roam(const Agent& squad, Vec3 centre, float radius_m, float pause_s, float speed_mps) {
  const Situation& world = squad.world;
  RandomStream random = squad.random(Purpose::action);
  if (stage_of(squad) != Stage::going && (stage_of(squad) == Stage::fresh || is_awake(squad))) {
    const Agent leader(world, squad.drill->leader());
    const std::optional<nav::Place> goal =
        leader.is_free()
            ? free_goal(leader, centre + at_height(random.in_disc(radius_m), 0))
            : nav::Query(leader.mesh())
                  .random_place(centre, radius_m, leader.mesh().island(leader.place().polygon), 4,
                                random);
    if (goal && is_valid_point(goal->point)) {
      world.minds.mark.set(squad.row, goal->point);
      set_stage(squad, Stage::going);
    }
  }
  if (stage_of(squad) == Stage::going &&
      march(squad, world.minds.mark[squad.row], {speed_mps}) != Status::running) {
    set_stage(squad, Stage::pausing);
    wake_after(squad, 2 * random.unit() * pause_s);
  }
}

}  // namespace throng::mind
