/// A claim about an entity or a group, which is true or false at each tick.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenario/checks.hpp"
#include "scenario/interval.hpp"

namespace throng::scenario {

struct Claim {
  /// Empty if the subject is a group, which is all those of an archetype or a faction.
  std::string key;
  ArchetypeId archetype = ArchetypeId::none;
  FactionId faction = FactionId::none;
  /// Such as "tom" or "archetype bear".
  std::string subject;

  std::vector<Check> checks;
  /// False for one who has existed, and is gone.
  bool is_alive = true;
  /// How many of a group must pass all the checks, or what percentage. With neither, all must.
  std::optional<Interval> count;
  std::optional<Interval> percent;
};

/// In one that `is_denied`, as under `never`, a single member is by default enough for a group.
Claim read_claim(content::Fields& fields, bool is_denied, Vocabulary& vocabulary);

struct Finding {
  bool holds = false;
  /// There was nobody to make the checks on, so it shows nothing.
  bool is_vacuous = false;
};

Finding evaluate(const Claim& claim, const Scene& scene);

/// What is so of the subject at this tick.
std::string describe(const Claim& claim, const Scene& scene);

}  // namespace throng::scenario
