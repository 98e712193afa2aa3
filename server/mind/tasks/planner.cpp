#include "mind/tasks/planner.hpp"

#include <array>
#include <utility>

#include "mind/transplant.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

constexpr std::uint8_t no_goal = 0xFF;
constexpr content::Range step_costs{0.001F, 1e6F};

constexpr std::uint64_t bit(std::size_t place) {
  return std::uint64_t{1} << place;
}

/// One NPC's planner. What it changes is written back when it is destroyed.
class Planning {
 public:
  explicit Planning(const Frame& frame)
      : frame_(frame),
        agent_(frame.agent),
        planner_(agent_.brain.planners[frame.task.detail]),
        plan_(agent_.recall<Plan>(frame.task.kept)) {}
  Planning(const Planning&) = delete;
  Planning& operator=(const Planning&) = delete;
  ~Planning() { agent_.note(frame_.task.kept, plan_); }

  void reset() {
    plan_.length = 0;
    plan_.is_asking = 0;
  }

  Status run() {
    const auto branch = frame_.get<Branch>();
    const bool is_busy =
        branch.cursor != no_task && branch.child == (has_plan() ? step().task : planner_.idle.task);
    if (!is_busy || agent_.has_turn(Rota(agent_.world.now, senses::look_period_s).period())) {
      review();
    }
    if (has_plan()) {
      follow();
      return Status::running;
    }
    const TaskIndex idle = planner_.idle.task;
    if (idle != no_task && (plan_.is_asking == 0 || branch.child == idle)) {
      agent_.label = planner_.idle.label;
      frame_.run_child(idle);
      return Status::running;
    }
    frame_.halt_child();
    return plan_.is_asking != 0 ? Status::running : status_of(best_goal(0) == no_goal);
  }

  std::uint64_t answer(PlanSearch& search) {
    plan_.is_queued = 0;
    if (std::exchange(plan_.is_asking, 0) == 0) {
      return 1;
    }
    look();
    std::array<PlanMove, max_steps> moves;
    const std::span usable(moves.data(), list_moves(moves));
    std::uint64_t work = planner_.facts.size() + planner_.steps.size();
    for (std::uint8_t goal = best_goal(plan_.shelved);
         goal != no_goal && !(goal == plan_.goal && is_sound()); goal = best_goal(plan_.shelved)) {
      const bool is_found = search.run(plan_.facts, planner_.goals[goal].wants, usable);
      work += search.work();
      agent_.tell(&Witness::plans,
                  PlanFinding{planner_, plan_.facts, plan_.barred, plan_.shelved, goal,
                              is_found ? search.plan() : std::span<const std::uint8_t>()});
      if (is_found) {
        adopt(goal, search.plan());
        break;
      }
      set_aside(plan_.shelved, goal);
    }
    return work;
  }

 private:
  bool has_plan() const { return plan_.has_step(planner_); }

  const Step& step() const { return planner_.steps[plan_.steps[plan_.next]]; }

  void look() {
    Facts facts = 0;
    for (std::size_t fact = 0; fact < planner_.facts.size(); ++fact) {
      facts |= agent_.holds(planner_.facts[fact].reading) ? bit(fact) : 0;
    }
    if (std::exchange(plan_.facts, facts) != facts) {
      plan_.shelved = 0;
    }
    if (agent_.has_rested_until(plan_.retry_at)) {
      plan_.shelved = 0;
      plan_.barred = 0;
    }
    // Or it would be tried at every other tick for ever, and no dearer step ever would.
    const std::size_t tried = std::exchange(plan_.on_trial, 0) - std::size_t{1};
    if (tried < planner_.steps.size() && !planner_.steps[tried].gives.hold(facts)) {
      bar(tried);
    }
  }

  bool is_wanted(const Goal& goal) const {
    return !goal.wants.hold(plan_.facts) && agent_.holds(goal.when);
  }

  /// Of equals, the first.
  std::uint8_t best_goal(std::uint64_t except) const {
    std::uint8_t best = no_goal;
    float highest = 0;
    for (std::size_t goal = 0; goal < planner_.goals.size(); ++goal) {
      if ((except & bit(goal)) == 0 && is_wanted(planner_.goals[goal])) {
        const float priority = agent_.evaluate(planner_.goals[goal].priority).x;
        if (best == no_goal || priority > highest) {
          best = static_cast<std::uint8_t>(goal);
          highest = priority;
        }
      }
    }
    return best;
  }

  /// Whether the rest of the plan can still be followed to a goal that is still wanted.
  bool is_sound() const {
    if (!has_plan() || !is_wanted(planner_.goals[plan_.goal])) {
      return false;
    }
    Facts facts = plan_.facts;
    for (std::size_t place = plan_.next; place < plan_.length; ++place) {
      const Step& each = planner_.steps[plan_.steps[place] % planner_.steps.size()];
      if (!each.needs.hold(facts) || !agent_.holds(each.when)) {
        return false;
      }
      facts = each.gives.applied_to(facts);
    }
    return plan_.length == plan_.steps.size() || planner_.goals[plan_.goal].wants.hold(facts);
  }

  /// A sound plan is followed while a better goal's is searched.
  void review() {
    look();
    if (!is_sound()) {
      if (has_plan()) {
        agent_.tell(&Witness::drops_plan, planner_, nullptr);
      }
      plan_.length = 0;
    }
    const std::uint8_t goal = best_goal(plan_.shelved);
    if (goal != no_goal && (goal != plan_.goal || !has_plan())) {
      ask();
    }
  }

  void ask() {
    plan_.is_asking = 1;
    if (std::exchange(plan_.is_queued, 1) == 0) {
      agent_.intend(PlanRequest{frame_.index});
    }
  }

  void set_aside(std::uint64_t& set, std::size_t member) {
    if (plan_.barred == 0 && plan_.shelved == 0) {
      plan_.retry_at = agent_.world.now.after(planner_.retry_s) + 1;
    }
    set |= bit(member);
  }

  void bar(std::size_t failed_step) {
    agent_.tell(&Witness::drops_plan, planner_, &planner_.steps[failed_step]);
    plan_.barred |= bit(failed_step);
    plan_.retry_at = agent_.world.now.after(planner_.retry_s) + 1;
  }

  void follow() {
    const Step& current = step();
    agent_.label = current.label;
    const auto branch = frame_.get<Branch>();
    const bool is_new = branch.child != current.task || branch.cursor == no_task;
    const Status status = frame_.run_child(current.task);
    if (status == Status::failed) {
      bar(plan_.steps[plan_.next]);
      plan_.length = 0;
      ask();
    } else if (status == Status::done) {
      const std::uint8_t finished = plan_.steps[plan_.next++];
      for (Facts left = current.gives.mask; left != 0; left &= left - 1) {
        const int fact = std::countr_zero(left);
        if (const std::optional<Address> variable = address_of(planner_.facts[fact].reading)) {
          agent_.assign(*variable, content::truth_value((current.gives.values & bit(fact)) != 0));
        } else if (is_new) {
          plan_.on_trial = finished + 1;
        }
      }
    }
  }

  std::size_t list_moves(std::span<PlanMove> moves) const {
    std::size_t count = 0;
    for (std::size_t place = 0; place < planner_.steps.size(); ++place) {
      const Step& each = planner_.steps[place];
      if ((plan_.barred & bit(place)) == 0 && agent_.holds(each.when)) {
        const double cost = clamp_to(agent_.evaluate(each.cost).x, step_costs);
        moves[count++] = {each.needs, each.gives,
                          static_cast<std::uint64_t>(std::floor(cost * 1000 + 0.5)),
                          static_cast<std::uint8_t>(place)};
      }
    }
    return count;
  }

  void adopt(std::uint8_t goal, std::span<const std::uint8_t> steps) {
    plan_.goal = goal;
    plan_.next = 0;
    plan_.length = static_cast<std::uint8_t>(std::min(steps.size(), plan_.steps.size()));
    std::copy_n(steps.begin(), plan_.length, plan_.steps.begin());
  }

  const Frame& frame_;
  Agent& agent_;
  const Planner& planner_;
  Plan plan_;
};

template <typename Named>
std::size_t place_by_name(const std::vector<Named>& all, const std::string& name) {
  return std::find_if(all.begin(), all.end(),
                      [&](const Named& each) { return each.name == name; }) -
         all.begin();
}

/// A set of places in `before`, as places in `after`.
template <typename Named>
std::uint64_t carry_set(std::uint64_t set, const std::vector<Named>& before,
                        const std::vector<Named>& after) {
  std::uint64_t carried = 0;
  for (std::size_t place = 0; place < before.size(); ++place) {
    if ((set & bit(place)) != 0) {
      const std::size_t heir = place_by_name(after, before[place].name);
      carried |= heir < after.size() ? bit(heir) : 0;
    }
  }
  return carried;
}

/// The plan goes on if its goal and steps all survive. The next review finds whether it is sound.
void carry_plan(const Transplant& move) {
  const Planner& before = move.brains.before.planners[move.old_task().detail];
  const Planner& after = move.brains.after.planners[move.new_task().detail];
  const auto old_plan = move.recall<Plan>(move.old_task().kept);
  Plan plan{.facts = carry_set(old_plan.facts, before.facts, after.facts),
            .barred = carry_set(old_plan.barred, before.steps, after.steps),
            .shelved = carry_set(old_plan.shelved, before.goals, after.goals),
            .retry_at = old_plan.retry_at,
            .goal = static_cast<std::uint8_t>(
                place_by_name(after.goals, before.goals[old_plan.goal % before.goals.size()].name)),
            .is_asking = old_plan.is_asking,
            .is_queued = old_plan.is_queued};
  bool is_whole = old_plan.length <= old_plan.steps.size();
  for (std::size_t place = old_plan.next; is_whole && place < old_plan.length; ++place) {
    const std::size_t step =
        place_by_name(after.steps, before.steps[old_plan.steps[place] % before.steps.size()].name);
    plan.steps[place] = static_cast<std::uint8_t>(step);
    is_whole = step < after.steps.size();
  }
  if (const std::size_t tried = old_plan.on_trial - std::size_t{1}; tried < before.steps.size()) {
    plan.on_trial =
        static_cast<std::uint8_t>(place_by_name(after.steps, before.steps[tried].name) + 1);
  }
  plan.next = old_plan.next;
  plan.length = is_whole ? old_plan.length : 0;
  move.note(move.new_task().kept, plan);
}

constexpr std::array planner_kinds{TaskSpec{
    .name = "planner",
    .help = "Finds and follows the cheapest plan for its most pressing goal. It succeeds when no "
            "goal is left, and fails when none has a plan.",
    .form = Form::brain,
    .run =
        [](const Frame& frame, bool is_new) {
          Planning planning(frame);
          if (is_new) {
            frame.put(Branch{});
            planning.reset();
          }
          return planning.run();
        },
    .stop =
        [](const Frame& frame, Status) {
          frame.halt_child();
          Planning(frame).reset();
        },
    .read = read_planner,
    .carry = carry_child,
    .carry_kept = carry_plan,
    .scratch_words = words_in<Branch>,
    .kept_words = words_in<Plan>,
    .kept_tick_at = offsetof(Plan, retry_at) / word_bytes,
    .may_doze = true,
    .afterwards = Afterwards::restarts}};

}  // namespace

std::span<const TaskSpec> planner_specs() {
  return planner_kinds;
}

std::uint64_t make_plan(const Frame& frame, PlanSearch& search) {
  return Planning(frame).answer(search);
}

}  // namespace throng::mind
