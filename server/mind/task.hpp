/// What a kind of task is: an action, a tree's node, or a whole kind of brain. Each is declared in
/// one place, with its name, parameters, help and code. The reader, the JSON Schema, the editor's
/// palette and the reference all work from that.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "content/fields.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

class BrainReader;
struct Agent;
class Frame;
class Transplant;

enum class ParameterKind : std::uint8_t {
  number,
  condition,
  entity,
  point,
  text,
  /// One of the parameter's `choices`.
  choice,
  /// The name of an event to send.
  message,
  /// The name of a variable to write.
  variable,
  /// Actions that take no time.
  script,
  /// The name of an archetype that is one.
  projectile,
  /// The name of any other archetype.
  creature,
  skill,
  effect,
  layer,
  /// One that is not derived.
  stored_layer,
  /// Of tactical points.
  tag,
  formation,
  /// A point that may be an expression of `t`.
  curve,
  keyframes,
};

/// The numbers of one keyframe: its time, three distances and a turn.
constexpr std::size_t keyframe_width = 5;

/// In place of a default.
constexpr std::string_view required = "required";

struct Parameter {
  std::string_view name;
  ParameterKind kind;
  /// As an author would write it. Empty if it may be left out and then means nothing.
  std::string_view fallback;
  std::string_view help;
  /// A number that is written out must be in range; one that is computed is clamped.
  content::Range range = content::any_distance;
  std::span<const std::string_view> choices;
  /// Another parameter, which does nothing if this one is given.
  std::string_view rival;
  /// What `by` must be for this one to do anything.
  std::string_view law;
  bool is_whole = false;

  constexpr Parameter instead_of(std::string_view other) const {
    Parameter copy = *this;
    copy.rival = other;
    return copy;
  }
  constexpr Parameter only_by(std::string_view choice) const {
    Parameter copy = *this;
    copy.law = choice;
    return copy;
  }
  constexpr Parameter whole() const {
    Parameter copy = *this;
    copy.is_whole = true;
    return copy;
  }
};

enum class Form : std::uint8_t {
  /// A leaf that always succeeds at once, and so may be in a script.
  instant,
  /// The same, whose keys are variables.
  assignments,
  action,
  decorator,
  composite,
  /// A composite whose children have weights, which follow its own arguments.
  weighted,
  /// It has a reader of its own.
  brain,
};

/// What becomes of a task that a state does, once it has succeeded or failed.
enum class Afterwards : std::uint8_t { rests, keeps_on, restarts };

/// Only what steers can be blended.
enum class BodyUse : std::uint8_t { none, walks, steers, blends };

/// Whose brain may have an action.
enum class Doer : std::uint8_t { npc, squad, either };

enum class Gate : std::uint8_t { none, first_argument, first_child };

/// What a task that only passes control on does next: start a child, or else end. To end as
/// `running` is to start its first child again at the next tick.
struct Turn {
  TaskIndex child = no_task;
  Status status = Status::running;
};

struct TaskSpec {
  std::string_view name;
  std::string_view help;
  Form form = Form::action;
  std::span<const Parameter> parameters;

  /// For a task that needs every tick while it is active: a leaf, or one that watches over its
  /// children. Any other is passed over when the brain resumes, and has the next two.
  Status (*run)(const Frame& frame, bool is_new) = nullptr;
  /// Null to start the first child.
  Turn (*enter)(const Frame& frame) = nullptr;
  /// Null to end as the child did.
  Turn (*after)(const Frame& frame, TaskIndex child, Status status) = nullptr;
  /// Called with `running` if it is interrupted. One that has `run` is also told how it ended.
  void (*stop)(const Frame& frame, Status how) = nullptr;

  /// For Form::brain: reads its children, and sets its detail and its words.
  void (*read)(BrainReader& reader, const content::Node& body, TaskIndex task) = nullptr;
  /// Moves a running task's memory to its next version, and says whether that goes on running. Null
  /// copies the scratch words.
  bool (*carry)(const Transplant& move) = nullptr;
  /// The same for the kept words of any task.
  void (*carry_kept)(const Transplant& move) = nullptr;

  Slot scratch_words = 0;
  Slot scratch_words_per_child = 0;
  Slot kept_words = 0;
  /// Where its scratch words hold a tick and an entity, and its kept words a tick. These mean
  /// something else in another zone: see `Bearings`.
  Slot tick_at = no_slot;
  Slot handle_at = no_slot;
  Slot kept_tick_at = no_slot;
  std::uint16_t least_children = 1;
  std::uint16_t most_children = no_task;
  /// Whether two children can be active at once, and so may not share words.
  bool has_concurrent_children = false;
  /// Whether it uses the senses, even if none of its arguments does.
  bool reads_enemies = false;
  /// Whether its brain needs a threat list.
  bool fights = false;
  /// Whether its `run`, when it is resumed and goes on running, tells the agent of all that could
  /// change: see `Dozes`. What it notes, intends and evaluates is told already.
  bool may_doze = false;
  BodyUse body_use = BodyUse::none;
  Afterwards afterwards = Afterwards::rests;
  Gate gate = Gate::none;
  /// Whether it would fail as it starts. A reactive node then passes over it, and so may doze.
  bool (*is_idle)(const Agent&) = nullptr;
  Doer doer = Doer::npc;

  constexpr bool is_leaf() const { return form <= Form::action; }
  constexpr bool suits(Doer user) const {
    const bool is_plain_node = !is_leaf() && !fights && body_use == BodyUse::none;
    return doer == user || doer == Doer::either || is_plain_node;
  }
};

/// Every kind: the actions, then the composites, the decorators and the kinds of brain.
std::span<const TaskSpec* const> task_specs();

/// Null if there is none.
const TaskSpec* find_task_spec(std::string_view name);

// Each of these is defined by the file of its name in tasks/.
std::span<const TaskSpec> movement_specs();
std::span<const TaskSpec> fighting_specs();
std::span<const TaskSpec> engaging_specs();
std::span<const TaskSpec> afflicting_specs();
std::span<const TaskSpec> positioning_specs();
std::span<const TaskSpec> commanding_specs();
std::span<const TaskSpec> fleeing_specs();
std::span<const TaskSpec> closing_specs();
std::span<const TaskSpec> dashing_specs();
std::span<const TaskSpec> leaping_specs();
std::span<const TaskSpec> shape_specs();
std::span<const TaskSpec> straying_specs();
std::span<const TaskSpec> footwork_specs();
std::span<const TaskSpec> throwing_specs();
std::span<const TaskSpec> blending_specs();
std::span<const TaskSpec> patrol_specs();
std::span<const TaskSpec> thought_specs();
std::span<const TaskSpec> speech_specs();
std::span<const TaskSpec> composite_specs();
std::span<const TaskSpec> decorator_specs();
std::span<const TaskSpec> machine_specs();
std::span<const TaskSpec> planner_specs();
std::span<const TaskSpec> chooser_specs();

}  // namespace throng::mind
