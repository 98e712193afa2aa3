#include "scenario/claim.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace throng::scenario {
namespace {

/// Returns the archetypes that the subject can have.
Archetypes read_subject(content::Fields& fields, Vocabulary& vocabulary, Claim& claim) {
  content::Diagnostics& faults = fields.faults();
  Archetypes archetypes = vocabulary.all_archetypes();
  int subjects = 0;
  for (const char* word : {"npc", "actor"}) {
    if (const content::Node* key = fields.optional(word)) {
      ++subjects;
      claim.key = claim.subject = vocabulary.read_key(*key, faults);
      archetypes = vocabulary.archetypes_of(claim.key);
    }
  }
  if (const content::Node* name = fields.optional("archetype")) {
    ++subjects;
    claim.subject = "archetype " + name->text;
    if (const auto index =
            content::read_choice(*name, "archetype", vocabulary.names().archetypes, faults)) {
      claim.archetype = static_cast<ArchetypeId>(*index);
      archetypes = {claim.archetype};
    }
  }
  if (const content::Node* name = fields.optional("faction")) {
    ++subjects;
    claim.subject = "faction " + name->text;
    claim.faction = static_cast<FactionId>(
        content::read_choice(*name, "faction", vocabulary.names().factions, faults).value_or(0));
  }
  if (subjects != 1) {
    faults.error(
        fields.at(),
        "an expectation needs just one of npc, actor, archetype, faction, event and events");
  }
  return archetypes;
}

void read_existence(content::Fields& fields, Claim& claim) {
  claim.is_alive = fields.flag("alive", true);
  const content::Node* alive = fields.optional("alive");
  if (!claim.is_alive && !claim.checks.empty()) {
    fields.faults().error(alive->at, "one who is gone has nothing to check; remove the rest");
  } else if (alive == nullptr && claim.checks.empty()) {
    fields.faults().error(fields.at(), fmt::format("nothing is expected of {}; add a check, such "
                                                   "as 'alive: true'",
                                                   claim.subject));
  }
}

void read_quantity(content::Fields& fields, bool is_denied, Claim& claim) {
  content::Diagnostics& faults = fields.faults();
  if (const content::Node* count = fields.optional("count")) {
    claim.count = read_count(*count, faults);
  }
  if (const content::Node* percent = fields.optional("percent")) {
    claim.percent = read_interval(*percent, "percent", {0, 100}, faults);
  }
  if (claim.checks.empty() && (claim.percent || !claim.count) && !claim.subject.empty()) {
    faults.error(fields.at(),
                 fmt::format("nothing is expected of {}; add a check or a count", claim.subject));
  }
  if (is_denied && !claim.count && !claim.percent) {
    claim.count = Interval{.least = 1};
  }
}

bool passes(const Claim& claim, const Scene& scene, Row row) {
  return std::all_of(claim.checks.begin(), claim.checks.end(),
                     [&](const Check& check) { return check.holds(scene, row); });
}

struct Tally {
  std::size_t members = 0;
  std::size_t passing = 0;
  Row one_passing = no_row;
  Row one_failing = no_row;

  double percent() const {
    return members > 0 ? 100 * static_cast<double>(passing) / static_cast<double>(members) : 0;
  }
};

Tally tally_group(const Claim& claim, const Scene& scene) {
  const Entities& entities = scene.entities();
  Tally tally;
  for (Row row = 0; row < entities.rows(); ++row) {
    const bool is_member = claim.archetype != ArchetypeId::none
                               ? entities.archetype[row] == claim.archetype
                               : entities.faction[row] == claim.faction;
    if (is_member && is_shown(entities.kind[row]) && entities.kind[row] != EntityKind::corpse) {
      const bool has_passed = passes(claim, scene, row);
      ++tally.members;
      tally.passing += has_passed ? 1 : 0;
      Row& example = has_passed ? tally.one_passing : tally.one_failing;
      example = std::min(example, row);
    }
  }
  return tally;
}

std::string describe_row(const Claim& claim, const Scene& scene, Row row) {
  std::string seen;
  for (const Check& check : claim.checks) {
    seen += (seen.empty() ? "" : ", ") + check.describe(scene, row);
  }
  return scene.name_of(scene.entities().id[row]) + (seen.empty() ? " is alive" : ": " + seen);
}

}  // namespace

Claim read_claim(content::Fields& fields, bool is_denied, Vocabulary& vocabulary) {
  Claim claim;
  const Archetypes archetypes = read_subject(fields, vocabulary, claim);
  claim.checks = read_checks(fields, archetypes, vocabulary);
  if (claim.key.empty()) {
    read_quantity(fields, is_denied, claim);
  } else {
    read_existence(fields, claim);
  }
  return claim;
}

Finding evaluate(const Claim& claim, const Scene& scene) {
  if (!claim.key.empty()) {
    const Row row = scene.find(claim.key);
    if (row == no_row) {
      return {!claim.is_alive && scene.has_existed(claim.key), !claim.checks.empty()};
    }
    return {claim.is_alive && passes(claim, scene, row)};
  }
  const Tally tally = tally_group(claim, scene);
  const bool holds =
      claim.count || claim.percent
          ? claim.count.value_or(Interval{}).contains(static_cast<double>(tally.passing)) &&
                claim.percent.value_or(Interval{}).contains(tally.percent())
          : tally.members > 0 && tally.passing == tally.members;
  return {holds, tally.members == 0 && !claim.checks.empty()};
}

std::string describe(const Claim& claim, const Scene& scene) {
  if (!claim.key.empty()) {
    const Row row = scene.find(claim.key);
    return row != no_row
               ? describe_row(claim, scene, row)
               : claim.key + (scene.has_existed(claim.key) ? " is gone" : " does not exist yet");
  }
  const Tally tally = tally_group(claim, scene);
  if (tally.members == 0 || claim.checks.empty()) {
    return fmt::format("{} has {} alive", claim.subject, tally.members);
  }
  std::string seen =
      fmt::format("true of {} in {} ({:.4g}%)", tally.passing, tally.members, tally.percent());
  if (tally.one_passing != no_row) {
    seen += "; true of " + describe_row(claim, scene, tally.one_passing);
  }
  if (tally.one_failing != no_row) {
    seen += "; not of " + describe_row(claim, scene, tally.one_failing);
  }
  return seen;
}

}  // namespace throng::scenario
