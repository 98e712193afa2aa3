/// The nodes of a behaviour tree that have several children.

#include <array>

#include "mind/frame.hpp"
#include "mind/tasks/strands.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

/// A sequence goes on after success, and a selector after failure.
template <Status goes_on>
Turn after_in_order(const Frame& frame, TaskIndex child, Status status) {
  const TaskIndex next = frame.next_child(child);
  return status == goes_on && next < frame.task.end ? Turn{next} : Turn{no_task, status};
}

/// Most earlier children of a reactive node are settled by one condition, with no need to start.
Status try_child(Agent& agent, TaskIndex child, TaskIndex& cursor) {
  const Task& task = agent.brain.tasks[child];
  if (task.spec->is_idle != nullptr && task.spec->is_idle(agent)) {
    agent.tell(&Witness::visits, child, true);
    agent.tell(&Witness::ends, child, Status::failed);
    return Status::failed;
  }
  if (task.gate != no_argument) {
    agent.tell(&Witness::visits, child, true);
    const bool is_open = agent.holds(agent.brain.arguments[task.gate].expression);
    if (!is_open || task.spec->is_leaf()) {
      agent.tell(&Witness::ends, child, status_of(is_open));
      return status_of(is_open);
    }
  }
  return run_branch(agent, child, cursor);
}

template <Status goes_on>
Status run_reactive(const Frame& frame, bool is_new) {
  const Branch active = is_new ? Branch{} : frame.get<Branch>();
  Status status = goes_on;
  Branch latest;
  for (TaskIndex child = frame.first_child(); child < frame.task.end && status == goes_on;
       child = frame.next_child(child)) {
    latest = {child, child == active.child ? active.cursor : no_task};
    status = latest.cursor != no_task ? run_branch(frame.agent, child, latest.cursor)
                                      : try_child(frame.agent, child, latest.cursor);
  }
  if (active.child != no_task && latest.child < active.child) {
    frame.halt_child();
  }
  frame.put(latest);
  return status;
}

Turn after_if(const Frame& frame, TaskIndex child, Status status) {
  if (child != frame.first_child()) {
    return {no_task, status};
  }
  const TaskIndex then = frame.next_child(child);
  const TaskIndex chosen = status == Status::done ? then : frame.next_child(then);
  return chosen < frame.task.end ? Turn{chosen} : Turn{no_task, Status::failed};
}

Turn enter_random(const Frame& frame) {
  const std::size_t count = frame.task.argument_count;
  const std::size_t chosen =
      pick_weighted(frame.agent, frame.agent.random(Purpose::choice, frame.task.detail), count,
                    [&](std::size_t place) { return frame.value(place).x; });
  TaskIndex child = frame.first_child();
  for (std::size_t passed = 0; passed < chosen; ++passed) {
    child = frame.next_child(child);
  }
  return chosen < count ? Turn{child} : Turn{no_task, Status::failed};
}

constexpr content::Range any_count{-65536, 65536};

constexpr std::array parallel_parameters{
    Parameter{"successes", ParameterKind::number, "-1",
              "How many must succeed. -1 is all, -2 all but one, and so on", any_count}
        .whole(),
    Parameter{"failures", ParameterKind::number, "1", "How many failures make it fail", any_count}
        .whole()};

/// Once the result is settled, the later children are not run.
Status run_parallel(const Frame& frame, bool is_new) {
  int done = 0;
  int failed = 0;
  const auto tally = [&](Status status) {
    done += status == Status::done ? 1 : 0;
    failed += status == Status::failed ? 1 : 0;
  };
  const int count = for_strands(frame, [&](TaskIndex, Slot place) {
    if (is_new) {
      frame.put(Strand{}, place);
    }
    tally(frame.get<Strand>(place).status);
  });
  const auto threshold = [&](std::size_t parameter) {
    const auto given = static_cast<int>(frame.number(parameter));
    return std::clamp(given < 0 ? count + given + 1 : given, 1, count);
  };
  const int successes = threshold(0);
  const int failures = std::min(threshold(1), count - successes + 1);
  const StateId outer_label = frame.agent.label;
  StateId label = outer_label;
  for_strands(frame, [&](TaskIndex child, Slot place) {
    auto strand = frame.get<Strand>(place);
    if (strand.status == Status::running && done < successes && failed < failures) {
      strand.status = run_branch(frame.agent, child, strand.cursor);
      frame.put(strand, place);
      tally(strand.status);
      label = label == outer_label ? frame.agent.label : label;
    }
  });
  frame.agent.label = label;
  return done >= successes || failed >= failures ? status_of(done >= successes) : Status::running;
}

template <Status goes_on>
constexpr TaskSpec reactive(std::string_view name, std::string_view help) {
  return {.name = name,
          .help = help,
          .form = Form::composite,
          .run = run_reactive<goes_on>,
          .stop = stop_child,
          .carry = carry_child,
          .scratch_words = words_in<Branch>,
          .has_concurrent_children = true,
          .may_doze = true,
          .gate = goes_on == Status::done ? Gate::first_child : Gate::none};
}

constexpr std::array composite_kinds{
    TaskSpec{.name = "sequence",
             .help = "Runs its children in turn, until one fails.",
             .form = Form::composite,
             .after = after_in_order<Status::done>,
             .gate = Gate::first_child},
    TaskSpec{.name = "selector",
             .help = "Runs its children in turn, until one succeeds.",
             .form = Form::composite,
             .after = after_in_order<Status::failed>},
    reactive<Status::done>(
        "reactive_sequence",
        "A sequence that runs the earlier children again at every tick. One that "
        "no longer succeeds interrupts the running child."),
    reactive<Status::failed>("reactive_selector",
                             "A selector that tries the earlier children again at every tick. One "
                             "that no longer fails interrupts the running child."),
    TaskSpec{.name = "parallel",
             .help = "Runs all its children at once, until enough have succeeded, or so many have "
                     "failed that it cannot succeed. The rest are interrupted.",
             .form = Form::composite,
             .parameters = parallel_parameters,
             .run = run_parallel,
             .stop = stop_strands,
             .carry = carry_strands,
             .scratch_words_per_child = words_in<Strand>,
             .has_concurrent_children = true,
             .may_doze = true},
    TaskSpec{.name = "random",
             .help = "Runs one child, chosen by the `weight` of each, which is 1 if absent.",
             .form = Form::weighted,
             .enter = enter_random},
    TaskSpec{.name = "if_then_else",
             .help = "Runs its first child; then the second if that succeeded, or else the third.",
             .form = Form::composite,
             .after = after_if,
             .least_children = 2,
             .most_children = 3}};

}  // namespace

void stop_strands(const Frame& frame, Status /*how*/) {
  for_strands(frame, [&](TaskIndex child, Slot place) {
    const TaskIndex cursor = frame.get<Strand>(place).cursor;
    frame.put(Strand{}, place);
    halt_branch(frame.agent, child, cursor);
  });
}

bool carry_strands(const Transplant& move) {
  const std::vector<Task>& before = move.brains.before.tasks;
  const std::vector<Task>& after = move.brains.after.tasks;
  Slot from = move.old_task().scratch;
  for (TaskIndex child = move.from + 1; child < move.old_task().end; child = before[child].end) {
    auto strand = move.recall<Strand>(from++);
    if (const TaskIndex heir = move.heir_of_child(child); heir != no_task) {
      Slot to = move.new_task().scratch;
      for (TaskIndex earlier = move.to + 1; earlier != heir; earlier = after[earlier].end) {
        ++to;
      }
      strand.cursor = move.carry_branch(child, strand.cursor, heir);
      move.note(to, strand);
    }
  }
  return true;
}

std::span<const TaskSpec> composite_specs() {
  return composite_kinds;
}

}  // namespace throng::mind
