/// The names that a scenario's expectations may use: its world's, and the keys that its inputs
/// give. A misspelt name would match nothing, and so make a `never` that cannot fail.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/node.hpp"
#include "scenario/worlds.hpp"

namespace throng::scenario {

using Archetypes = std::set<ArchetypeId>;

class Vocabulary {
 public:
  explicit Vocabulary(const World& world);

  const sim::Content& content() const { return *world_.loaded.content; }
  const sim::Names& names() const { return *world_.start->names; }

  /// `archetype` is empty for an actor.
  void add_key(const std::string& key, const std::string& archetype);

  std::string read_key(const content::Node& node, content::Diagnostics& faults);

  /// The same, but the word `none` gives an empty key.
  std::string read_key_or_none(const content::Node& node, content::Diagnostics& faults);

  /// Each key that was read.
  const std::vector<content::Node>& mentions() const { return mentions_; }

  /// All of them for a key that is not known.
  Archetypes archetypes_of(const std::string& key) const;
  Archetypes all_archetypes() const;

  /// Reads a state or a list of states, of the brains of `owners`. The result says, by StateId,
  /// whether a state is one of them or lies inside one.
  std::vector<bool> read_states(const content::Node& node, const Archetypes& owners,
                                content::Diagnostics& faults) const;

 private:
  const World& world_;
  /// With the archetypes that each is ever given.
  std::map<std::string, Archetypes> keys_;
  std::vector<content::Node> mentions_;
};

/// The values of which any one will do: a list's items, or a lone value. None is a fault.
std::span<const content::Node> read_alternatives(const content::Node& node, std::string_view what,
                                                 content::Diagnostics& faults);

}  // namespace throng::scenario
