/// Runs tasks. A branch is a task and all below it, with a cursor: the task at which it resumes.
/// That is the running leaf, or the outermost task on the way there that needs every tick, which
/// then has branches of its own.
#pragma once

#include "mind/agent.hpp"
#include "mind/task.hpp"

namespace throng::mind {

/// Resumes the branch, or starts it if `cursor` is no_task, which it is again once the branch ends.
Status run_branch(Agent& agent, TaskIndex top, TaskIndex& cursor);

/// Interrupts whatever is active in the branch, from the inside out.
void halt_branch(Agent& agent, TaskIndex top, TaskIndex cursor);

void run_script(Agent& agent, Script script);

/// The first scratch word of a task that watches over one child at a time.
struct Branch {
  TaskIndex child = no_task;
  TaskIndex cursor = no_task;
};

/// A task, as one NPC runs it.
class Frame {
 public:
  Frame(Agent& owner, TaskIndex at) : agent(owner), task(owner.brain.tasks[at]), index(at) {}
  Frame(Agent& owner, const Task& deed) : agent(owner), task(deed), index(no_task) {}

  Agent& agent;
  const Task& task;
  TaskIndex index;

  const Situation& world() const { return agent.world; }
  Tick now() const { return agent.world.now.tick; }

  /// Arguments go by their place among the parameters, and are evaluated when asked for.
  const Argument& argument(std::size_t place) const {
    return agent.brain.arguments[task.first_argument + place];
  }

  bool has(std::size_t place) const { return !argument(place).expression.empty(); }

  Value value(std::size_t place) const {
    return agent.evaluate(argument(place).expression,
                          task.began == no_slot ? now() : agent.recall<Tick>(task.began));
  }

  float number(std::size_t place) const {
    return clamp_to(value(place).x, task.spec->parameters[place].range);
  }

  bool holds(std::size_t place) const { return value(place).x != 0; }
  /// no_row for nobody, or if it was left out.
  Row entity(std::size_t place) const { return has(place) ? row_of(value(place)) : no_row; }
  /// Of a text, a choice or a message.
  std::uint32_t symbol(std::size_t place) const { return has(place) ? index_of(value(place)) : 0; }

  std::optional<Vec3> point(std::size_t place) const {
    const Vec3 found = point_of(has(place) ? value(place) : content::nowhere);
    return is_valid_point(found) ? std::optional(found) : std::nullopt;
  }

  template <typename T>
  T get(Slot offset = 0) const {
    return agent.recall<T>(task.scratch + offset);
  }

  template <typename T>
  void put(const T& scratch, Slot offset = 0) const {
    agent.note(task.scratch + offset, scratch);
  }

  TaskIndex first_child() const { return index + 1; }
  /// `task.end` after the last.
  TaskIndex next_child(TaskIndex child) const { return agent.brain.tasks[child].end; }

  bool is_child(TaskIndex child) const {
    return child < task.end && agent.brain.tasks[child].parent == index;
  }

  /// Calls the spec's `run`.
  Status run(bool is_new) const {
    if (is_new) {
      note_start();
    } else if (!task.spec->may_doze) {
      agent.stir();
    }
    return task.spec->run(*this, is_new);
  }

  void note_start() const {
    agent.stir();
    if (task.began != no_slot) {
      agent.note(task.began, now());
    }
  }

  // For a task whose first scratch word is a Branch, which it clears when it starts.

  /// Interrupts any other child first.
  Status run_child(TaskIndex child) const;
  void halt_child() const;
};

/// The `stop` of such a task.
inline void stop_child(const Frame& frame, Status /*how*/) {
  frame.halt_child();
}

/// A place below `count`, with chances as `weight_of(place)`; or `count` if none has any weight.
template <typename WeightOf>
std::size_t pick_weighted(RandomStream random, std::size_t count, const WeightOf& weight_of) {
  const auto weight = [&](std::size_t place) -> double {
    return clamp_to(weight_of(place), {0, content::any_number.most});
  };
  double total = 0;
  for (std::size_t place = 0; place < count; ++place) {
    total += weight(place);
  }
  const double drawn = total * random.unit();
  double passed = 0;
  for (std::size_t place = 0; place < count; ++place) {
    passed += weight(place);
    if (drawn < passed) {
      return place;
    }
  }
  return count;
}

/// The same for a choice of a brain's.
template <typename WeightOf>
std::size_t pick_weighted(const Agent& agent, RandomStream random, std::size_t count,
                          const WeightOf& weight_of) {
  const std::size_t chosen = pick_weighted(random, count, weight_of);
  if (agent.witness != nullptr) {
    agent.witness->rolls(
        agent, random.unit(), count,
        [&](std::size_t place) -> double {
          return clamp_to(weight_of(place), {0, content::any_number.most});
        },
        chosen);
  }
  return chosen;
}

constexpr Status status_of(bool succeeds) {
  return succeeds ? Status::done : Status::failed;
}

}  // namespace throng::mind
