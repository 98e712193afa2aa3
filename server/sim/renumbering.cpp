#include "sim/renumbering.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/state.hpp"

namespace throng::sim {
namespace {

constexpr std::uint32_t gone = no_spawner;

/// Gives each of `before` that has no heir yet the first of `after` with its name that is not one.
void match(std::span<const std::string> before, std::span<const std::string> after,
           std::vector<std::uint32_t>& heirs) {
  heirs.resize(before.size(), gone);
  std::vector<bool> is_taken(after.size());
  for (const std::uint32_t heir : heirs) {
    if (heir != gone) {
      is_taken[heir] = true;
    }
  }
  std::multimap<std::string_view, std::uint32_t> untaken;
  for (std::uint32_t place = 0; place < after.size(); ++place) {
    if (!is_taken[place]) {
      untaken.emplace(after[place], place);
    }
  }
  for (std::size_t place = 0; place < before.size(); ++place) {
    const auto found = untaken.lower_bound(before[place]);
    if (heirs[place] == gone && found != untaken.end() && found->first == before[place]) {
      heirs[place] = untaken.extract(found).mapped();
    }
  }
}

/// One whose form of body has changed is another.
std::vector<std::string> archetype_signatures(const Content& content) {
  std::vector<std::string> all(content.names->archetypes.begin(), content.names->archetypes.end());
  for (const mind::SquadKind& kind : content.library.squads) {
    all.push_back(kind.name + " \n");
  }
  for (std::size_t place = 0; place < all.size(); ++place) {
    all[place] += fmt::format(" {}", raw(content.archetypes[place].body.form));
  }
  return all;
}

enum class Kinship : std::uint8_t { in_squad, in_place, in_kind };

std::vector<std::string> signatures(const Content& content, Kinship kinship) {
  std::vector<std::string> all;
  all.reserve(content.spawners.size());
  const std::vector<std::string> archetypes = archetype_signatures(content);
  for (const Spawner& spawner : content.spawners) {
    std::string text = fmt::format("{} {} {}", spawner.key.size(), spawner.key,
                                   archetypes[raw(spawner.archetype)]);
    if (kinship <= Kinship::in_place && spawner.point) {
      text += fmt::format("\n{} {} {}", spawner.point->x, spawner.point->y, spawner.point->z);
    }
    all.push_back(kinship == Kinship::in_squad ? text + "\n\n" + spawner.squad : text);
  }
  return all;
}

std::uint32_t heir_in(const std::vector<std::uint32_t>& heirs, std::uint32_t old) {
  return old < heirs.size() ? heirs[old] : gone;
}

template <typename Id>
std::optional<Id> heir_of(const std::vector<std::uint32_t>& heirs, Id old) {
  const std::uint32_t heir = heir_in(heirs, raw(old));
  return heir == gone ? std::nullopt : std::optional(static_cast<Id>(heir));
}

}  // namespace

Renumbering::Renumbering(const Content& before, const Content& after) {
  match(archetype_signatures(before), archetype_signatures(after), archetypes_);
  match(before.names->factions, after.names->factions, factions_);
  match(before.library.events, after.library.events, events_);
  match(before.rulebook.skill_names, after.rulebook.skill_names, skills_);
  match(before.rulebook.effect_names, after.rulebook.effect_names, effects_);
  match(before.rulebook.clock_names, after.rulebook.clock_names, clocks_);
  match(before.rulebook.stat_names, after.rulebook.stat_names, stats_);
  for (const Kinship kinship : {Kinship::in_squad, Kinship::in_place, Kinship::in_kind}) {
    match(signatures(before, kinship), signatures(after, kinship), spawners_);
  }
}

ArchetypeId Renumbering::operator()(ArchetypeId old) const {
  return heir_of(archetypes_, old).value_or(ArchetypeId::none);
}

FactionId Renumbering::operator()(FactionId old) const {
  return heir_of(factions_, old).value_or(FactionId::none);
}

std::optional<mind::EventId> Renumbering::operator()(mind::EventId old) const {
  return heir_of(events_, old);
}

std::optional<combat::SkillId> Renumbering::operator()(combat::SkillId old) const {
  return heir_of(skills_, old);
}

std::optional<combat::EffectId> Renumbering::operator()(combat::EffectId old) const {
  return heir_of(effects_, old);
}

std::optional<combat::ClockId> Renumbering::operator()(combat::ClockId old) const {
  return heir_of(clocks_, old);
}

std::optional<combat::StatId> Renumbering::operator()(combat::StatId old) const {
  return heir_of(stats_, old);
}

std::uint32_t Renumbering::spawner(std::uint32_t old) const {
  return heir_in(spawners_, old);
}

}  // namespace throng::sim
