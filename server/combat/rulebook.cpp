#include <fmt/core.h>

#include "combat/reading.hpp"
#include "core/error.hpp"

namespace throng::combat {
namespace {

using content::Entry;
using content::Node;

constexpr std::size_t max_definitions = 0xFFFF;
constexpr std::size_t max_stats = 256;
constexpr content::Range any_stat{-1e12F, 1e12F};

void check_count(std::span<const Entry> entries, std::string_view kind, std::size_t most,
                 content::Diagnostics& faults) {
  if (entries.size() > most) {
    faults.error(entries[most].name->at, fmt::format("a world may have at most {} {}", most, kind));
    faults.throw_if_errors();
  }
}

void set_stat(const Entry& entry, std::size_t stat, Profile& profile,
              content::Diagnostics& faults) {
  if (stat <= raw(StatId::max_hp)) {
    faults.error(entry.name->at,
                 fmt::format("this stat starts as the archetype's own '{}'; set that",
                             stat == 0 ? "speed" : "hp"));
  }
  profile.stats[stat] = content::read_number(*entry.body, entry.name->text, any_stat, faults);
}

void read_stats(std::span<const Entry> entries, Rulebook& book, content::Diagnostics& faults) {
  for (const StockStat& stat : stock_stats) {
    book.stat_names.push_back(std::string(stat.name));
    book.plain.stats.push_back(stat.fallback);
  }
  for (const Entry& entry : entries) {
    const std::size_t stat = content::position_of(book.stat_names, entry.name->text);
    if (stat == book.stat_names.size()) {
      book.stat_names.push_back(entry.name->text);
      book.plain.stats.push_back(0);
    }
    set_stat(entry, stat, book.plain, faults);
  }
}

void gather_tags(std::span<const Entry> effects, Rulebook& book, content::Diagnostics& faults) {
  constexpr std::size_t max_tags = 64;
  for (const std::string_view control : control_names) {
    book.tags.push_back(std::string(control));
  }
  book.tags.push_back("slow");
  for (const Entry& effect : effects) {
    for (const Node& tag : content::read_list(effect.body->find("tags"))) {
      if (content::position_of(book.tags, content::read_listed_name(tag, "a tag", faults)) <
          book.tags.size()) {
        continue;
      }
      if (book.tags.size() == max_tags) {
        faults.error(
            tag.at, fmt::format("a world may have at most {} tags, with the stock ones", max_tags));
        faults.throw_if_errors();
      }
      book.tags.push_back(tag.text);
    }
  }
}

}  // namespace

Tags read_tags(const Node* list, const Rulebook& book, content::Diagnostics& faults) {
  Tags tags = 0;
  for (const std::size_t tag : read_ids<std::size_t>(list, "tag", book.tags, faults)) {
    tags |= Tags{1} << tag;
  }
  return tags;
}

ArchetypeId read_archetype_name(const Node& name, bool is_projectile,
                                const content::NameList& archetypes,
                                std::span<const motion::Form> forms, content::Diagnostics& faults) {
  const auto archetype = content::read_choice(name, "archetype", archetypes, faults);
  if (archetype && (forms[*archetype] == motion::Form::projectile) != is_projectile) {
    faults.error(
        name.at,
        is_projectile
            ? fmt::format("'{}' cannot be shot; give it 'body: projectile'", name.text)
            : fmt::format("'{}' is a projectile, so it is shot and not summoned", name.text));
  }
  return static_cast<ArchetypeId>(archetype.value_or(0));
}

void read_rulebook(const RulebookSource& source, Rulebook& book, content::Diagnostics& faults) {
  check_count(source.stats, "stats", max_stats, faults);
  check_count(source.effects, "effects", max_definitions, faults);
  check_count(source.skills, "skills", max_definitions, faults);
  read_stats(source.stats, book, faults);
  gather_tags(source.effects, book, faults);

  // The stock effects that the server applies by itself come first, whoever defines them.
  std::vector<Entry> effects(source.effects.begin(), source.effects.end());
  for (const std::string_view name : {"stagger", "fixate", "taunt"}) {
    const auto found = std::find_if(effects.begin(), effects.end(),
                                    [&](const Entry& entry) { return entry.name->text == name; });
    if (found == effects.end()) {
      throw InputError(
          fmt::format("the stock effect '{}' is missing, so the log is damaged", name));
    }
    std::rotate(effects.begin(), found, found + 1);
  }
  for (const Entry& entry : effects) {
    book.effect_names.push_back(entry.name->text);
  }
  for (const Entry& entry : source.skills) {
    book.skill_names.push_back(entry.name->text);
  }
  book.clock_names = book.skill_names;
  for (const Entry& entry : effects) {
    book.effects.push_back(read_effect(*entry.body, source, book, faults));
  }
  for (const Entry& entry : source.skills) {
    book.skills.push_back(read_skill(entry, source, book, faults));
  }
}

Profile read_profile(content::Fields& archetype, const Rulebook& book, float speed_mps, float hp) {
  content::Diagnostics& faults = archetype.faults();
  Profile profile = book.plain;
  profile.rules = read_rules(archetype, profile.rules);
  profile.stats[raw(StatId::speed)] = speed_mps;
  profile.stats[raw(StatId::max_hp)] = hp;
  for (const Entry& entry : content::read_entries(archetype.optional("stats"), "stats", faults)) {
    if (const auto stat = content::read_choice(*entry.name, "stat", book.stat_names, faults)) {
      set_stat(entry, *stat, profile, faults);
    }
  }
  if (const Node* skills = archetype.optional("skills")) {
    profile.skills = read_ids<SkillId>(skills, "skill", book.skill_names, faults);
  }
  profile.effects =
      read_ids<EffectId>(archetype.optional("effects"), "effect", book.effect_names, faults);
  profile.immunities = read_tags(archetype.optional("immune"), book, faults);
  profile.corpse_s = archetype.number("corpse", 0, content::any_duration);
  return profile;
}

}  // namespace throng::combat
