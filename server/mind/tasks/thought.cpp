/// The actions that touch only the NPC's mind.

#include <array>

#include "mind/frame.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

constexpr std::array condition_parameters{
    Parameter{"that", ParameterKind::condition, required, "What it checks"}};

constexpr std::array wait_parameters{
    Parameter{"seconds", ParameterKind::number, required, "How long", content::any_duration}};

Status run_wait(const Frame& frame, bool is_new) {
  if (is_new) {
    frame.put(frame.world().now.after(frame.number(0)));
  }
  return frame.agent.has_reached(frame.get<Tick>()) ? Status::done : Status::running;
}

template <bool adds>
Status run_assignments(const Frame& frame, bool /*is_new*/) {
  for (std::size_t place = 0; place < frame.task.argument_count; ++place) {
    frame.agent.assign(Address::of(frame.argument(place).variable.code[0]), frame.value(place),
                       adds);
  }
  return Status::done;
}

constexpr std::array set_home_parameters{
    Parameter{"at", ParameterKind::point, "position", "The new home"}};

Status run_set_home(const Frame& frame, bool /*is_new*/) {
  frame.world().minds.home.update(frame.agent.row, frame.point(0).value_or(frame.agent.home()));
  return Status::done;
}

constexpr std::array thought_kinds{
    TaskSpec{.name = "condition",
             .help = "Succeeds if a condition holds, and else fails.",
             .parameters = condition_parameters,
             .run = [](const Frame& frame, bool) { return status_of(frame.holds(0)); },
             .afterwards = Afterwards::keeps_on,
             .gate = Gate::first_argument,
             .doer = Doer::either},
    TaskSpec{.name = "wait",
             .help = "Succeeds after a time.",
             .parameters = wait_parameters,
             .run = run_wait,
             .carry =
                 [](const Transplant& move) {
                   move.carry_deadline(0);
                   return true;
                 },
             .scratch_words = words_in<Tick>,
             .tick_at = 0,
             .may_doze = true,
             .doer = Doer::either},
    TaskSpec{.name = "set",
             .help = "Sets variables in turn, as `set: {prey: weakest, world.alarm: true}`.",
             .form = Form::assignments,
             .run = run_assignments<false>,
             .doer = Doer::either},
    TaskSpec{.name = "add",
             .help = "Adds to numbers or timers, as `add: {squad.kills: 1}`. What several NPCs add "
                     "in one tick all counts.",
             .form = Form::assignments,
             .run = run_assignments<true>,
             .doer = Doer::either},
    TaskSpec{.name = "set_home",
             .help = "Moves its home.",
             .form = Form::instant,
             .parameters = set_home_parameters,
             .run = run_set_home,
             .doer = Doer::either}};

}  // namespace

std::span<const TaskSpec> thought_specs() {
  return thought_kinds;
}

}  // namespace throng::mind
