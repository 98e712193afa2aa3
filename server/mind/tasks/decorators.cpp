/// The nodes of a behaviour tree that have one child.

#include <array>

#include "mind/frame.hpp"
#include "mind/reading/brain_reader.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

template <Status if_done, Status if_failed>
Turn after_mapping(const Frame& /*frame*/, TaskIndex /*child*/, Status status) {
  constexpr std::array mapped{if_failed, if_done};
  return {no_task, mapped[status == Status::done ? 1 : 0]};
}

constexpr std::array times_parameters{Parameter{
    "times", ParameterKind::number, "-1", "How many rounds at most; -1 for no limit", {-1, 1e9F}}
                                          .whole()};

template <Status goes_on>
Turn enter_loop(const Frame& frame) {
  frame.put(std::uint32_t{0});
  return frame.number(0) == 0 ? Turn{no_task, goes_on} : Turn{frame.first_child()};
}

/// Each round begins at the next tick, so that a loop cannot hang one.
template <Status goes_on>
Turn after_round(const Frame& frame, TaskIndex /*child*/, Status status) {
  const float times = frame.number(0);
  if (status != goes_on || times < 0) {
    return {no_task, status == goes_on ? Status::running : status};
  }
  const std::uint32_t rounds = frame.get<std::uint32_t>() + 1;
  frame.put(rounds);
  return {no_task, static_cast<double>(rounds) < times ? Status::running : status};
}

template <Status goes_on>
constexpr TaskSpec loop(std::string_view name, std::string_view help) {
  return {.name = name,
          .help = help,
          .form = Form::decorator,
          .parameters = times_parameters,
          .enter = enter_loop<goes_on>,
          .after = after_round<goes_on>,
          .scratch_words = 1};
}

constexpr std::array span_parameters{
    Parameter{"seconds", ParameterKind::number, required, "How long", content::any_duration}};

Status run_timeout(const Frame& frame, bool is_new) {
  if (is_new) {
    frame.put(Branch{});
    frame.put(frame.world().now.after(frame.number(0)), words_in<Branch>);
    frame.agent.set_alarm(frame.get<Tick>(words_in<Branch>));
  } else if (frame.agent.has_reached(frame.get<Tick>(words_in<Branch>))) {
    return Status::failed;
  }
  return frame.run_child(frame.first_child());
}

void start_cooling(const Frame& frame, Status how) {
  if (how != Status::failed) {
    frame.agent.note(frame.task.kept, frame.world().now.after(frame.number(0)));
  }
}

constexpr std::array<std::string_view, 2> outcomes{"failure", "success"};

constexpr std::array check_parameters{
    Parameter{"condition", ParameterKind::condition, required, "What must hold"},
    Parameter{"otherwise",
              ParameterKind::choice,
              "failure",
              "How it ends if that does not",
              {},
              outcomes}};

Status run_guard(const Frame& frame, bool is_new) {
  if (is_new) {
    frame.put(Branch{});
  }
  return frame.holds(0) ? frame.run_child(frame.first_child()) : status_of(frame.holds(1));
}

/// In the order of Status.
constexpr std::array hook_parameters{
    Parameter{"on_interrupt", ParameterKind::script, "",
              "What it does if the child is interrupted"},
    Parameter{"on_success", ParameterKind::script, "", "What it does if the child succeeds"},
    Parameter{"on_failure", ParameterKind::script, "", "What it does if the child fails"}};

void run_hook(const Frame& frame, Status how) {
  run_script(frame.agent, frame.argument(raw(how)).script);
}

template <void (*react)(const Frame&, Status)>
Turn after_reacting(const Frame& frame, TaskIndex /*child*/, Status status) {
  react(frame, status);
  return {no_task, status};
}

constexpr std::array decorator_kinds{
    TaskSpec{.name = "invert",
             .help = "Turns success into failure, and failure into success.",
             .form = Form::decorator,
             .after = after_mapping<Status::failed, Status::done>},
    TaskSpec{.name = "succeed",
             .help = "Succeeds however its child ends.",
             .form = Form::decorator,
             .after = after_mapping<Status::done, Status::done>},
    TaskSpec{.name = "fail",
             .help = "Fails however its child ends.",
             .form = Form::decorator,
             .after = after_mapping<Status::failed, Status::failed>},
    TaskSpec{.name = "forever",
             .help = "Starts its child again at the next tick, however that ends.",
             .form = Form::decorator,
             .after = after_mapping<Status::running, Status::running>},
    loop<Status::done>("repeat",
                       "Starts its child again at the next tick, each time that succeeds."),
    loop<Status::failed>("retry", "Starts its child again at the next tick, each time that fails."),
    TaskSpec{.name = "timeout",
             .help = "Interrupts its child after a time, and fails.",
             .form = Form::decorator,
             .parameters = span_parameters,
             .run = run_timeout,
             .stop = stop_child,
             .carry =
                 [](const Transplant& move) {
                   carry_child(move);
                   move.carry_deadline(words_in<Branch>);
                   return true;
                 },
             .scratch_words = words_in<Branch> + words_in<Tick>,
             .tick_at = words_in<Branch>,
             .may_doze = true},
    TaskSpec{.name = "cooldown",
             .help = "Fails for a time after its child has succeeded or been interrupted.",
             .form = Form::decorator,
             .parameters = span_parameters,
             .enter =
                 [](const Frame& frame) {
                   return !frame.agent.has_reached(frame.agent.recall<Tick>(frame.task.kept))
                              ? Turn{no_task, Status::failed}
                              : Turn{frame.first_child()};
                 },
             .after = after_reacting<start_cooling>,
             .stop = start_cooling,
             .kept_words = words_in<Tick>,
             .kept_tick_at = 0},
    TaskSpec{
        .name = "precondition",
        .help = "Starts its child only if a condition holds. `if` on any node is short for it.",
        .form = Form::decorator,
        .parameters = check_parameters,
        .enter =
            [](const Frame& frame) {
              return frame.holds(0) ? Turn{frame.first_child()}
                                    : Turn{no_task, status_of(frame.holds(1))};
            },
        .gate = Gate::first_argument},
    TaskSpec{
        .name = "guard",
        .help = "Runs its child only while a condition holds. `while` on any node is short for it.",
        .form = Form::decorator,
        .parameters = check_parameters,
        .run = run_guard,
        .stop = stop_child,
        .carry = carry_child,
        .scratch_words = words_in<Branch>,
        .may_doze = true,
        .gate = Gate::first_argument},
    TaskSpec{.name = "hooks",
             .help = "Reacts to how its child ends. Its keys may also be put on any node.",
             .form = Form::decorator,
             .parameters = hook_parameters,
             .after = after_reacting<run_hook>,
             .stop = run_hook},
    TaskSpec{.name = "run",
             .help = "Runs another brain of any kind, as `run: NAME`. In `run: {brain: NAME, with: "
                     "{radius: 5}}`, each name stands for its expression there.",
             .form = Form::brain,
             .read = [](BrainReader& reader, const content::Node& body,
                        TaskIndex task) { reader.read_call(body, task); },
             .afterwards = Afterwards::restarts,
             .gate = Gate::first_child}};

}  // namespace

std::span<const TaskSpec> decorator_specs() {
  return decorator_kinds;
}

}  // namespace throng::mind
