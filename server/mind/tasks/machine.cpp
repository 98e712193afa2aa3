#include "mind/tasks/machine.hpp"

#include <utility>

namespace throng::mind {
namespace {

/// One NPC's machine. While it exists, expressions see its state's time and status.
class MachineRun {
 public:
  explicit MachineRun(const Frame& frame)
      : frame_(frame),
        agent_(frame.agent),
        machine_(agent_.brain.machines[frame.task.detail]),
        memory_(frame.get<MachineMemory>()),
        outer_(std::exchange(agent_.machine, &context_)) {}
  MachineRun(const MachineRun&) = delete;
  MachineRun& operator=(const MachineRun&) = delete;
  ~MachineRun() { agent_.machine = outer_; }

  /// It takes at most one transition, so that a cycle of them cannot hang a tick.
  Status run(bool is_new) {
    if (is_new || !has_state()) {
      start();
    }
    context_ = {entered(state()), memory_.status};
    if (state().result == Status::running) {
      take_transition();
    }
    agent_.label = state().label;
    if (state().result == Status::running) {
      act();
    }
    frame_.put(memory_);
    return state().result;
  }

  void stop() {
    if (has_state()) {
      context_ = {entered(state()), memory_.status};
      halt_branch(agent_, state().task, memory_.cursor);
      leave(no_state);
      frame_.put(MachineMemory{});
    }
  }

 private:
  bool has_state() const {
    return memory_.state < machine_.states.size() && state().initial == no_state;
  }

  const State& state() const { return machine_.states[memory_.state]; }
  Tick entered(const State& active) const { return frame_.get<Tick>(entered_slot(active.depth)); }

  void start() {
    const Minds& minds = agent_.world.minds;
    const bool is_birth = frame_.index == 0 && minds.cursor[agent_.row] == not_begun;
    memory_ = {};
    enter(no_state, machine_.initial, is_birth ? minds.born[agent_.row] : frame_.now());
    agent_.tell(&Witness::settles, frame_.index, no_state, memory_.state);
  }

  /// Exits the active states inside `kept`.
  void leave(StateIndex kept) {
    for (StateIndex at = memory_.state; at != kept; at = machine_.states[at].parent) {
      const State& left = machine_.states[at];
      if (left.history != History::none) {
        agent_.note(frame_.task.kept + left.history_slot, std::uint32_t{memory_.state} + 1);
      }
      run_script(agent_, left.exit);
    }
  }

  /// Where entering the state ends up, by history and by initial states.
  StateIndex descend(StateIndex at) const {
    while (machine_.states[at].initial != no_state) {
      const State& outer = machine_.states[at];
      const std::uint32_t noted =
          outer.history == History::none
              ? 0
              : agent_.recall<std::uint32_t>(frame_.task.kept + outer.history_slot);
      auto last = static_cast<StateIndex>(noted - 1);
      if (last >= machine_.states.size() || last == at || !encloses(machine_, at, last)) {
        last = outer.initial;
      }
      while (outer.history != History::deep && machine_.states[last].parent != at) {
        last = machine_.states[last].parent;
      }
      at = last;
    }
    return at;
  }

  void enter(StateIndex kept, StateIndex target, Tick tick) {
    memory_ = {kept == no_state ? 0 : memory_.latches & machine_.states[kept].latches,
               descend(target)};
    context_ = {tick};
    enter_down_to(memory_.state, kept, tick);
  }

  void enter_down_to(StateIndex at, StateIndex kept, Tick tick) {
    if (at == kept) {
      return;
    }
    const State& inner = machine_.states[at];
    enter_down_to(inner.parent, kept, tick);
    frame_.put(tick, entered_slot(inner.depth));
    for (const Transition& transition : inner.transitions) {
      if (transition.again != no_slot) {
        frame_.put(Tick{0}, transition.again);
      }
    }
    run_script(agent_, inner.enter);
  }

  std::uint64_t ticks_of(const Expression& seconds, Tick epoch) const {
    return agent_.world.now.ticks_in(
        clamp_to(agent_.evaluate(seconds, epoch).x, content::any_duration));
  }

  float seconds_of(std::uint64_t ticks) const {
    return static_cast<float>(ticks) * agent_.world.now.step_s();
  }

  /// A random number in it is drawn once for each entry of its state, event or interval.
  bool holds(const State& owner, const Transition& transition) const {
    if (transition.on != 0 && (transition.on & agent_.world.minds.pending[agent_.row]) == 0) {
      return agent_.meet(Snag::no_event);
    }
    const Tick since = entered(owner);
    const std::uint64_t elapsed = frame_.now() - since;
    if (const std::uint64_t wait =
            transition.after_s.empty() ? 0 : ticks_of(transition.after_s, since);
        wait > 0 && !agent_.has_reached(since + wait)) {
      return agent_.meet(Snag::too_early, seconds_of(elapsed), seconds_of(wait));
    }
    Tick epoch = transition.on != 0 ? frame_.now() : since;
    if (transition.on == 0 && transition.again != no_slot) {
      const std::uint64_t period = std::max<std::uint64_t>(ticks_of(transition.every_s, since), 1);
      epoch = since + (elapsed - elapsed % period);
      agent_.set_alarm(epoch + period);
    }
    return transition.when.empty() || agent_.evaluate(transition.when, epoch).x != 0;
  }

  /// A latched transition fires once each time its condition becomes true, so 20% means 20%.
  bool fires(const State& owner, const Transition& transition) {
    const bool is_true = holds(owner, transition);
    const bool was_true = (memory_.latches & transition.latch) != 0;
    memory_.latches =
        is_true ? memory_.latches | transition.latch : memory_.latches & ~transition.latch;
    if (!is_true || transition.again == no_slot) {
      return is_true && (!was_true || agent_.meet(Snag::latched));
    }
    const bool is_new = transition.latch != 0 && !was_true;
    if (!is_new && !agent_.has_reached(frame_.get<Tick>(transition.again))) {
      return agent_.meet(Snag::resting,
                         seconds_of(frame_.get<Tick>(transition.again) - frame_.now()));
    }
    frame_.put(frame_.now() + ticks_of(transition.every_s, frame_.now()), transition.again);
    return true;
  }

  /// no_state if it has no destination with any weight.
  StateIndex roll(StateIndex owner, const Transition& transition) const {
    if (!transition.is_weighted()) {
      return transition.destinations.empty() ? no_state : transition.destinations[0].state;
    }
    agent_.stir();
    const auto place =
        static_cast<std::size_t>(&transition - machine_.states[owner].transitions.data());
    const auto instance =
        static_cast<std::uint32_t>(combine(combine(frame_.task.detail, owner), place));
    const std::size_t chosen = pick_weighted(
        agent_, agent_.random(Purpose::transition, instance), transition.destinations.size(),
        [&](std::size_t each) { return agent_.evaluate(transition.destinations[each].weight).x; });
    return chosen < transition.destinations.size() ? transition.destinations[chosen].state
                                                   : no_state;
  }

  /// A parent's transition stays true while its child is active; that must not restart the child.
  bool stays(StateIndex owner, const Transition& transition, StateIndex target) const {
    return target == no_state ||
           (encloses(machine_, target, memory_.state) &&
            (transition.is_weighted() || (target != owner && encloses(machine_, owner, target))));
  }

  /// Inner states' transitions come before outer ones', each in the order written.
  void take_transition() {
    for (StateIndex owner = memory_.state; owner != no_state;
         owner = machine_.states[owner].parent) {
      for (const Transition& transition : machine_.states[owner].transitions) {
        agent_.tell(&Witness::weighs_transition, machine_, transition);
        if (!fires(machine_.states[owner], transition)) {
          continue;
        }
        agent_.notice(transition.on);
        if (const StateIndex target = roll(owner, transition); !stays(owner, transition, target)) {
          agent_.tell(&Witness::settles, frame_.index, memory_.state, descend(target));
          go_to(target, transition.deeds);
          return;
        }
        agent_.meet(Snag::stays);
        if (!transition.is_weighted() && (transition.on != 0 || transition.latch != 0)) {
          run_script(agent_, transition.deeds);
        }
      }
    }
    agent_.tell(&Witness::settles, frame_.index, memory_.state, no_state);
  }

  void go_to(StateIndex target, Script deeds) {
    StateIndex kept = machine_.states[target].parent;
    while (kept != no_state && !encloses(machine_, kept, memory_.state)) {
      kept = machine_.states[kept].parent;
    }
    // What a parent does goes on while its children that do nothing of their own take turns.
    const MachineMemory before = memory_;
    const TaskIndex task = state().task;
    const bool may_go_on = kept != no_state && machine_.states[kept].task == task &&
                           machine_.states[descend(target)].task == task;
    if (!may_go_on) {
      halt_branch(agent_, task, before.cursor);
    }
    leave(kept);
    run_script(agent_, deeds);
    enter(kept, target, frame_.now());
    if (may_go_on && state().task == task) {
      memory_.cursor = before.cursor;
      context_.status = memory_.status = before.status;
    } else if (may_go_on) {
      halt_branch(agent_, task, before.cursor);
    }
    agent_.has_changed_state = true;
    agent_.stir();
  }

  void act() {
    const Frame work(agent_, state().task);
    const Afterwards afterwards = work.task.spec->afterwards;
    if (afterwards == Afterwards::keeps_on) {
      memory_.status = work.run(std::exchange(memory_.cursor, work.index) != work.index);
      agent_.label = work.task.label == StateId::none ? agent_.label : work.task.label;
    } else if (memory_.status == Status::running || afterwards == Afterwards::restarts) {
      memory_.status = run_branch(agent_, work.index, memory_.cursor);
    }
  }

  const Frame& frame_;
  Agent& agent_;
  const Machine& machine_;
  MachineMemory memory_;
  MachineContext context_;
  const MachineContext* outer_;
};

constexpr std::array machine_kinds{
    TaskSpec{.name = "machine",
             .help = "A state machine. It runs until it enters a state that has a `result`.",
             .form = Form::brain,
             .run = [](const Frame& frame, bool is_new) { return MachineRun(frame).run(is_new); },
             .stop = [](const Frame& frame, Status) { MachineRun(frame).stop(); },
             .read = read_machine,
             .carry = carry_machine,
             .carry_kept = carry_history,
             .may_doze = true}};

}  // namespace

std::span<const TaskSpec> machine_specs() {
  return machine_kinds;
}

}  // namespace throng::mind
