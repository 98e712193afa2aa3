/// Brains as they are compiled: hierarchical state machines, shared by all who use them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "content/expression.hpp"
#include "core/ids.hpp"
#include "core/vec.hpp"
#include "senses/factions.hpp"
#include "senses/perception.hpp"

namespace throng::mind {

struct ActionSpec;

struct Argument {
  content::Expression expression;
  /// For a place. Absent means the NPC's home.
  std::optional<Vec3> point;
};

struct Action {
  const ActionSpec* spec = nullptr;
  /// One for each of the spec's parameters.
  std::vector<Argument> arguments;
};

struct Choice {
  StateId state = StateId::none;
  content::Expression weight;
};

struct Transition {
  /// Empty for always.
  content::Expression when;
  /// The least time in its state. Empty for none.
  content::Expression after_s;
  std::vector<Choice> choices;
  /// Its bit of `Minds::rolled` if it is weighted, else 0.
  std::uint64_t roll_bit = 0;
};

struct State {
  std::string name;
  std::uint32_t brain = 0;
  StateId parent = StateId::none;
  /// None for a state with no states inside it.
  StateId initial = StateId::none;
  std::uint8_t depth = 0;
  /// Its own, or else its parent's.
  Action action;
  std::vector<Transition> transitions;
  /// The roll bits of its own transitions and of its ancestors'.
  std::uint64_t roll_bits = 0;
};

struct Brain {
  StateId initial = StateId::none;
  /// An NPC pays for senses and influence only if its brain reads them.
  bool reads_enemy = false;
  senses::FactionSet reads_influence = 0;
};

/// An archetype's part in all this.
struct Temperament {
  std::uint32_t brain = 0;
  /// In the order that the brain's expressions index them.
  std::vector<float> variables;
  /// How far from home it will chase.
  float leash_m = HUGE_VALF;
  senses::SenseSpec senses;
};

struct Library {
  /// Of all brains, by StateId.
  std::vector<State> states;
  std::vector<Brain> brains;
  /// By ArchetypeId.
  std::vector<Temperament> temperaments;

  const State& operator[](StateId id) const { return states[raw(id)]; }
};

}  // namespace throng::mind
