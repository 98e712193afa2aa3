/// Compiles one brain, and copies of all that it runs, into a flat array of tasks.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "mind/reading/brain_scope.hpp"
#include "mind/task.hpp"

namespace throng::mind {

/// Nodes that stand for what an author left out, or wrote more briefly.
content::Node scalar_at(const content::Location& at, std::string_view text);
content::Node map_at(std::string_view key, content::Node value);

/// The keys that any node may have beside its kind.
constexpr std::array<std::string_view, 6> common_keys{"name",       "if",         "while",
                                                      "on_success", "on_failure", "on_interrupt"};

class BrainReader {
 public:
  /// The brain's board is complete.
  BrainReader(ReadingContext& context, Brain& brain)
      : context_(context), brain_(brain), scope_(context, brain), may_change_(brain.board.words) {}

  /// `definition` is a place among the context's. `users` are the archetypes that have this brain.
  void read(std::size_t definition, std::span<const std::size_t> users);
  /// An archetype's own, or else the brain's; or else `strike`, if the brain casts by itself.
  std::vector<combat::SkillId> skills_of(std::size_t archetype) const;
  bool uses(std::string_view action) const;

  ReadingContext& context() const { return context_; }
  content::Diagnostics& faults() const { return context_.faults; }
  Brain& brain() const { return brain_; }
  const BrainScope& scope() const { return scope_; }
  /// By slot: whether an action assigns the variable.
  const std::vector<bool>& may_change() const { return may_change_; }

  // The rest is for the readers of Form::brain.

  Expression compile(const content::Node& source, content::Type type);
  /// Empty if the key is absent.
  Expression compile_optional(content::Fields& fields, std::string_view key, content::Type type);
  /// A number that is written out must be in range.
  Expression compile_number(const content::Node& source, std::string_view what,
                            content::Range range);
  Expression compile_number(content::Fields& fields, std::string_view key, float fallback,
                            content::Range range);

  std::size_t heed(const content::Node& event);
  Script read_script(const content::Node* actions);

  /// The entries under a key that must have from 1 to `most`.
  std::vector<content::Entry> read_parts(content::Fields& fields, std::string_view key,
                                         std::size_t most);
  Part make_part(const content::Node& name);
  /// Adds what the part does as the next child of `owner`.
  TaskIndex read_part_task(const content::Node& node, TaskIndex owner, const Part& part);

  /// Adds the next child of `owner`, as a node of a tree would.
  void read_child(const content::Node& node, TaskIndex owner) { read_task(node, owner); }

  void read_call(const content::Node& body, TaskIndex task);
  void set_words(TaskIndex task, std::size_t scratch, std::size_t kept);

  template <typename Detail>
  void attach(TaskIndex task, std::vector<Detail>& details, Detail detail) {
    brain_.tasks[task].detail = static_cast<std::uint16_t>(details.size());
    details.push_back(std::move(detail));
  }

 private:
  /// What a task takes from those above it.
  struct Lineage {
    TaskIndex parent = no_task;
    /// Its unnamed children's keys are made from this, and named ones' from the other.
    std::uint64_t key = 0;
    std::uint64_t scope_key = 0;
    /// The name of the nearest named task above, below any part.
    StateId label = StateId::none;
    bool is_in_part = false;
    std::size_t depth = 0;
  };

  /// A node's kind, and what is written for it.
  struct Written {
    const TaskSpec* spec = nullptr;
    const content::Node* kind = nullptr;
    const content::Node* body = nullptr;
  };

  void read_definition(std::size_t definition, TaskIndex parent);
  TaskIndex read_task(const content::Node& node, TaskIndex parent);
  Written identify(const content::Node& node, std::span<const std::string_view> other_keys);
  TaskIndex open_task(const TaskSpec& spec, const content::Node& kind, const content::Node* name,
                      TaskIndex parent);
  void read_body(const Written& written, TaskIndex task);
  void read_children(const content::Node* children, TaskIndex task);
  void read_weighted(std::span<const content::Node> children, TaskIndex task);
  std::vector<Binding> read_bindings(const content::Node* with, std::size_t definition);

  // These are in techniques.cpp.
  void read_fighting(content::Fields& fields);
  /// With all that follow it in a combo.
  void learn(combat::SkillId skill);
  void read_techniques();

  // These are in task_arguments.cpp.
  void read_arguments(const TaskSpec& spec, content::Fields& fields, Task& task);
  void read_leaf(const Written& written, Task& task);
  Argument read_argument(const content::Node& node, const Parameter& parameter);
  Expression read_curve(const content::Node& node);
  Argument read_assignment(const content::Entry& entry, bool adds);
  Expression read_assignable(const content::Node& name);
  void store_arguments(std::vector<Argument> arguments, Task& task);

  ReadingContext& context_;
  Brain& brain_;
  BrainScope scope_;
  std::vector<bool> may_change_;
  std::optional<std::vector<combat::SkillId>> own_skills_;
  Lineage lineage_;
  /// The definitions that are being read, the outermost first.
  std::vector<std::size_t> calls_;
  std::map<std::uint64_t, std::uint64_t> key_counts_;
};

}  // namespace throng::mind
