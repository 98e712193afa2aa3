/// Conditions that are put to an NPC from outside its brain, as a test or the debugger does.
#pragma once

#include <set>
#include <span>
#include <string>

#include "content/node.hpp"
#include "mind/library.hpp"
#include "tactics/playbook.hpp"

namespace throng::mind {

struct Agent;

/// What a world has for an inquiry to name.
struct WorldTerms {
  const Library& library;
  const combat::Rulebook& book;
  const tactics::Playbook& playbook;
  std::span<const std::string> factions;
  std::span<const std::string> archetypes;
};

/// Besides what the archetype's brain keeps up to date, it may read what no brain can: `state` and
/// `archetype`, as texts, and each flag, such as `evading`.
class Inquiry {
 public:
  Inquiry(const content::Node& source, const WorldTerms& world, ArchetypeId archetype,
          content::Diagnostics& faults);

  bool holds(const Agent& agent) const { return evaluate(agent, condition_.code).x != 0; }

  std::span<const content::Term> terms() const { return condition_.source->terms; }
  /// For the code of one of those.
  Value evaluate(const Agent& agent, std::span<const content::Instruction> code) const;
  std::string text_of(Value value) const;

 private:
  /// Makes `state == 'NAME'` hold in the states inside that one too.
  void widen_states(const Library& library, const Brain& brain);

  /// The world's own first, under the same numbers.
  content::NameList texts_;
  /// By StateId: the number of its name.
  std::vector<std::uint32_t> states_;
  std::vector<std::set<StateId>> sets_;
  Expression condition_;
};

}  // namespace throng::mind
