/// Brains as they are compiled, shared by all who use them. Every kind of brain is a tree of tasks
/// in one flat array: a machine, a planner or a chooser is a task whose children are what its
/// states, steps or options do. That is how any kind nests in any other.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "combat/rulebook.hpp"
#include "content/expression.hpp"
#include "core/ids.hpp"
#include "mind/plan_search.hpp"
#include "mind/variable.hpp"

namespace throng::mind {

using content::Expression;

struct TaskSpec;
class Network;

enum class Status : std::uint8_t { running, done, failed };

/// A place in `Brain::tasks`.
using TaskIndex = std::uint16_t;
constexpr TaskIndex no_task = 0xFFFF;

/// Some of `Brain::deeds`: actions that take no time, done one after another.
struct Script {
  std::uint16_t begin = 0;
  std::uint16_t end = 0;

  bool empty() const { return begin == end; }
};

struct Argument {
  /// Empty if it was left out and has no default.
  Expression expression;
  /// For a parameter that takes actions.
  Script script;
  /// For an assignment: what is assigned to.
  Expression variable;
};

constexpr std::uint32_t no_argument = 0xFFFFFFFF;

/// A task's first child comes right after it, and each child's `end` is where the next begins.
struct Task {
  const TaskSpec* spec = nullptr;
  TaskIndex parent = no_task;
  TaskIndex end = 0;
  /// Its words of an NPC's memory. Tasks that cannot run at once share the `scratch` ones.
  Slot scratch = 0;
  Slot kept = 0;
  /// Where the tick of its start is noted, if its arguments draw random numbers.
  Slot began = no_slot;
  /// What the NPC's state is called while this leaf runs; none to leave that to its parents.
  StateId label = StateId::none;
  /// Its place among the brain's machines, planners, choosers or random draws.
  std::uint16_t detail = 0;
  std::uint16_t argument_count = 0;
  std::uint32_t first_argument = 0;
  /// A condition, among the arguments, without which it fails at once and does nothing.
  std::uint32_t gate = no_argument;
};

/// What a tick does not need of a task.
struct TaskSource {
  content::Location at;
  /// Empty if it has none.
  std::string name;
  /// Tells the same task in another version of the brain.
  std::uint64_t key = 0;
  Slot scratch_words = 0;
  Slot kept_words = 0;
  /// For `run`: the brain. Its arguments are then the names that it binds.
  std::string callee;
};

/// A state, a step or an option: a name for one child of its owner.
struct Part {
  std::string name;
  content::Location at;
  StateId label = StateId::none;
  TaskIndex task = no_task;
};

using StateIndex = std::uint16_t;
constexpr StateIndex no_state = 0xFFFF;

struct Destination {
  StateIndex state = no_state;
  /// Empty unless the transition is weighted.
  Expression weight;
};

struct Transition {
  content::Location at;
  /// A bit for each of `Brain::events` that sets it off; 0 if it waits for none.
  std::uint64_t on = 0;
  /// Each of these may be empty.
  Expression when;
  Expression after_s;
  Expression every_s;
  std::vector<Destination> destinations;
  Script deeds;
  /// Set if it fires only as its condition becomes true: its bit among the machine's latches.
  std::uint64_t latch = 0;
  /// With `every`: where among the machine's scratch words the next time is.
  Slot again = no_slot;

  bool is_weighted() const { return !destinations.empty() && !destinations[0].weight.empty(); }
};

enum class History : std::uint8_t { none, shallow, deep };

/// Its `task` is its own or else its parent's.
struct State : Part {
  StateIndex parent = no_state;
  /// no_state for a state with no states inside it.
  StateIndex initial = no_state;
  std::uint8_t depth = 0;
  History history = History::none;
  /// Among the machine's kept words.
  Slot history_slot = no_slot;
  /// Unless `running`, entering the state ends the machine in this way.
  Status result = Status::running;
  Script enter;
  Script exit;
  std::vector<Transition> transitions;
  /// The latches of its own transitions and of its ancestors'.
  std::uint64_t latches = 0;
};

struct Machine {
  /// Parents come before their children.
  std::vector<State> states;
  StateIndex initial = 0;
};

struct Fact {
  std::string name;
  Expression reading;
};

struct Step : Part {
  Conditions needs;
  Conditions gives;
  /// May be empty.
  Expression when;
  Expression cost;
};

struct Goal {
  std::string name;
  content::Location at;
  Conditions wants;
  /// May be empty.
  Expression when;
  Expression priority;
};

struct Planner {
  std::vector<Fact> facts;
  std::vector<Step> steps;
  std::vector<Goal> goals;
  /// Its task is no_task if there is none.
  Part idle;
  float retry_s = 0;
};

struct Option : Part {
  /// May be empty.
  Expression when;
  /// Its score is their product.
  std::vector<Expression> scores;
};

/// Picks the option with the highest score, which a network gives if it has one.
struct Chooser {
  std::vector<Option> options;
  float every_s = 0;
  float inertia = 0;
  std::shared_ptr<const Network> network;
  std::vector<Expression> inputs;
};

/// A place in `Library::events`. These are there in every world.
enum class EventId : std::uint16_t { hit, noise, sighted, lost };

struct EventSlot {
  EventId event;
  Slot slot;
};

/// The parts of a skill that are compiled into a brain.
struct Technique {
  combat::SkillId skill = combat::SkillId::none;
  /// Either may be empty.
  Expression when;
  Expression target;
  /// A task after the root's last, with no parent.
  TaskIndex motion = no_task;
};

/// The first two of every world's labels.
constexpr StateId evading_label{0};
constexpr StateId dead_label{1};

struct Brain {
  std::string name;
  /// The root first.
  std::vector<Task> tasks;
  std::vector<TaskSource> sources;
  std::vector<Task> deeds;
  std::vector<Argument> arguments;
  std::vector<Machine> machines;
  std::vector<Planner> planners;
  std::vector<Chooser> choosers;

  Board board;
  /// Those that it pays heed to.
  std::vector<EventSlot> events;
  /// Of an NPC's memory: the variables, the events, the tasks' kept words and their scratch words.
  Slot words = 0;
  /// An NPC's state until it first thinks.
  StateId first_label = StateId::none;

  /// An NPC pays for senses and allies only if its brain reads them.
  bool reads_enemies = false;
  bool reads_allies = false;

  /// Whether its NPCs keep threat lists.
  bool fights = false;
  /// Whether its NPCs evade to where they were pulled.
  bool patrols = false;
  /// Each of these three may be empty.
  Expression aggro;
  Expression range;
  Expression keep_distance;
  std::vector<Technique> techniques;

  /// Null if it has no such skill.
  const Technique* find(combat::SkillId skill) const {
    const auto found = std::find_if(techniques.begin(), techniques.end(),
                                    [&](const Technique& each) { return each.skill == skill; });
    return found == techniques.end() ? nullptr : &*found;
  }

  /// Its place in `events`, or the size of that.
  std::size_t place_of(EventId event) const {
    std::size_t place = 0;
    while (place < events.size() && events[place].event != event) {
      ++place;
    }
    return place;
  }
};

}  // namespace throng::mind
