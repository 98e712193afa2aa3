#include "mind/reading/library_reader.hpp"

#include <fmt/core.h>

#include <set>

#include "core/hash.hpp"
#include "mind/lifetime.hpp"
#include "mind/reading/brain_reader.hpp"
#include "mind/reading/variables.hpp"
#include "mind/tasks/planner.hpp"

namespace throng::mind {
namespace {

using content::Entry;
using content::Node;

/// It goes by the text alone, since their variables must be known before anything is compiled.
void find_callees(const Node& node, const ReadingContext& context,
                  std::vector<std::size_t>& found) {
  for (std::size_t place = 0; place < node.items.size(); ++place) {
    const Node& item = node.items[place];
    const std::string_view key = node.keys.empty() ? std::string_view() : node.keys[place].text;
    const Node* name = item.kind == Node::Kind::map ? item.find("brain") : &item;
    if (key == "run" && name != nullptr &&
        context.brain_names.place_of(name->text) < context.definitions.size()) {
      found.push_back(context.brain_names.place_of(name->text));
    } else if (key != "to" && key != "vars" && key != "set") {
      find_callees(item, context, found);
    }
  }
}

/// Null unless it is a number, or a variable of the NPC's.
std::optional<float> first_value(const Expression& expression, const Brain& brain,
                                 const Temperament& temperament) {
  for (const Variable& variable : brain.board.variables) {
    if (address_of(expression) == variable.address) {
      return FirstValues{brain.board, temperament.settings}.of(variable).x;
    }
  }
  return expression.is_constant() ? std::optional(expression.code[0].constant) : std::nullopt;
}

/// Whether some skill suits each gap at which `fight` may stand; true where that cannot be told.
bool can_fight(const Brain& brain, const Temperament& temperament, const combat::Rulebook& book,
               const combat::Rules& rules) {
  const auto range_m =
      brain.range.empty() ? combat::usual_range_m : first_value(brain.range, brain, temperament);
  const auto keep_m =
      brain.keep_distance.empty() ? 0 : first_value(brain.keep_distance, brain, temperament);
  if (!range_m || !keep_m || temperament.techniques.empty()) {
    return true;
  }
  const auto has_skill_for = [&](float gap_m) {
    return std::any_of(
        temperament.techniques.begin(), temperament.techniques.end(), [&](std::uint16_t place) {
          const combat::Skill& skill = book[brain.techniques[place].skill];
          return gap_m >= skill.min_range_m && gap_m <= skill.max_range_m.value_or(*range_m);
        });
  };
  return *keep_m == 0 && *range_m <= rules.melee_range_m
             ? has_skill_for(combat::melee_gap_share * *range_m)
             : has_skill_for(std::min(*keep_m, *range_m)) && has_skill_for(*range_m);
}

}  // namespace

void LibraryReader::add_shared_variables(Scope scope, std::span<const Entry> variables) {
  for (const Entry& variable : variables) {
    declare_variable(scope == Scope::world ? context_.library.world : context_.library.squad, scope,
                     variable, context_);
  }
}

void LibraryReader::add_signal(const Node& name) {
  context_.declare_signal(content::read_listed_name(name, "a signal", context_.faults), name.at);
}

void LibraryReader::add_archetype(const std::string& name, motion::Form form, Doer doer,
                                  content::Fields& archetype) {
  if (doer == Doer::npc) {
    context_.archetypes.push_back(name);
    context_.forms.push_back(form);
  }
  const Node* named = archetype.optional("brain");
  const std::size_t definition =
      named == nullptr
          ? context_.brain_names.place_of("idle")
          : content::read_choice(*named, "brain", context_.brain_names, context_.faults)
                .value_or(context_.definitions.size());
  const content::Node* senses = archetype.optional("senses");
  users_.push_back({archetype.at(),
                    content::read_entries(archetype.optional("vars"), "vars", context_.faults),
                    definition, senses != nullptr && senses->find("sight") != nullptr, doer});
  Temperament& temperament = context_.library.temperaments.emplace_back();
  temperament.leash_m = archetype.number("leash", temperament.leash_m, {1, max_coordinate_m});
  temperament.at = archetype.at();
  if (const content::Node* leash = archetype.optional("leash")) {
    temperament.leash_at = leash->at;
  }
  temperament.never_sleeps = archetype.flag("always_awake", false);
  temperament.senses = senses::read_senses(archetype);
  temperament.footwork = motion::read_footwork(archetype);
  // A free body's position is its centre already.
  if (form != motion::Form::walker &&
      (senses == nullptr || senses->find("eye_height") == nullptr)) {
    temperament.senses.eye_height_m = 0;
  }
}

std::vector<std::size_t> LibraryReader::with_callees(std::size_t definition) const {
  std::vector<std::size_t> all{definition};
  std::set<std::size_t> seen{definition};
  for (std::size_t place = 0; place < all.size(); ++place) {
    for (const std::size_t callee : callees_[all[place]]) {
      if (seen.insert(callee).second) {
        all.push_back(callee);
      }
    }
  }
  return all;
}

/// The first `declared` variables are the brain's own, and so have defaults.
void LibraryReader::bind_variables(std::size_t archetype, const BrainReader& reader,
                                   std::size_t declared) {
  const Brain& brain = reader.brain();
  const User& user = users_[archetype];
  Temperament& temperament = context_.library.temperaments[archetype];
  temperament.brain = static_cast<std::uint32_t>(context_.library.brains.size());
  const std::vector<std::string> names = brain.board.names();
  std::vector<bool> is_given(names.size());
  for (const Entry& entry : user.variables) {
    const std::size_t place = content::position_of(names, entry.name->text);
    const Variable& variable = brain.board.variables[place];
    temperament.settings.push_back(read_setting(variable, *entry.body, context_));
    temperament.text_key = combine(temperament.text_key, content::hash_of(*entry.body));
    is_given[place] = true;
    if (place >= declared && !reader.scope().is_used(variable)) {
      context_.faults.warning(entry.name->at,
                              fmt::format("in the brain '{}', {}", brain.name,
                                          content::unknown_name("variable", variable.name,
                                                                std::span(names).first(declared))));
    }
  }
  for (std::size_t place = declared; place < names.size(); ++place) {
    if (!is_given[place] && reader.scope().is_used(brain.board.variables[place])) {
      context_.faults.error(user.at,
                            fmt::format("the brain '{}' needs the variable '{}'; set it in "
                                        "the vars of this archetype or of the brain",
                                        brain.name, names[place]));
    }
  }
  if (user.doer == Doer::npc && temperament.senses.hearing_m == 0 &&
      brain.place_of(EventId::noise) < brain.events.size()) {
    context_.faults.warning(user.at, fmt::format("the brain '{}' listens for noise, but this "
                                                 "archetype is deaf; set senses.hearing",
                                                 brain.name));
  }
}

void LibraryReader::arm(std::size_t archetype, const BrainReader& reader) {
  constexpr float usual_leash_m = 60;
  const Brain& brain = reader.brain();
  Temperament& temperament = context_.library.temperaments[archetype];
  for (const combat::SkillId skill : reader.skills_of(archetype)) {
    if (context_.book[skill].is_opener) {
      temperament.techniques.push_back(
          static_cast<std::uint16_t>(brain.find(skill) - brain.techniques.data()));
    }
  }
  const auto priority_of = [&](std::uint16_t place) {
    return context_.book[brain.techniques[place].skill].priority;
  };
  std::stable_sort(temperament.techniques.begin(), temperament.techniques.end(),
                   [&](std::uint16_t one, std::uint16_t other) {
                     return priority_of(one) > priority_of(other);
                   });
  if (brain.fights && temperament.leash_m == HUGE_VALF) {
    temperament.leash_m = usual_leash_m;
  }
  // Sight that nobody chose does not cut short an aggro range that somebody did.
  const float aggro_m = first_value(brain.aggro, brain, temperament).value_or(0);
  if (!users_[archetype].has_own_sight) {
    temperament.senses.sight_m = std::max(temperament.senses.sight_m, std::min(aggro_m, 1000.0F));
  }
  if (reader.uses("fight") &&
      !can_fight(brain, temperament, context_.book, context_.book.profiles[archetype].rules)) {
    context_.faults.warning(
        users_[archetype].at,
        fmt::format("none of this archetype's skills has the range at which the brain '{}' stands "
                    "to fight, so it may stand and do nothing; change a min_range or a max_range, "
                    "or the brain's range",
                    brain.name));
  }
}

void LibraryReader::check_doer(const User& user, const Brain& brain) {
  const auto check = [&](const Task& task) {
    if (!task.spec->suits(user.doer)) {
      context_.faults.error(
          user.at,
          user.doer == Doer::npc
              ? fmt::format("'{}' is an order that a squad gives, but the brain '{}' is an "
                            "archetype's; name it under 'squads'",
                            task.spec->name, brain.name)
              : fmt::format("'{}' needs a body, but the brain '{}' is a squad's; put it in the "
                            "members' brain, and choose by their role",
                            task.spec->name, brain.name));
    }
  };
  std::for_each(brain.tasks.begin(), brain.tasks.end(), check);
  std::for_each(brain.deeds.begin(), brain.deeds.end(), check);
}

void LibraryReader::read_one(std::size_t definition) {
  Brain brain{context_.brain_names[definition]};
  std::uint64_t text_key = 0;
  for (const std::size_t each : with_callees(definition)) {
    text_key = combine(text_key, content::hash_of(*context_.definitions[each].body));
    for (const Entry& variable : content::read_entries(
             context_.definitions[each].body->find("vars"), "vars", context_.faults)) {
      declare_variable(brain.board, Scope::npc, variable, context_);
    }
  }
  const std::size_t declared = brain.board.variables.size();
  std::vector<std::size_t> archetypes;
  for (std::size_t archetype = 0; archetype < users_.size(); ++archetype) {
    if (users_[archetype].definition != definition) {
      continue;
    }
    archetypes.push_back(archetype);
    for (const Entry& variable : users_[archetype].variables) {
      if (brain.board.find(variable.name->text) == nullptr) {
        declare_variable(brain.board, Scope::npc, variable, context_);
      }
    }
  }
  const std::size_t errors = context_.faults.error_count();
  BrainReader reader(context_, brain);
  reader.read(definition, archetypes);
  std::vector<bool> may_change = reader.may_change();
  for (const std::size_t archetype : archetypes) {
    context_.library.temperaments[archetype].text_key = text_key;
    bind_variables(archetype, reader, declared);
    arm(archetype, reader);
    check_doer(users_[archetype], brain);
    for (const Setting& setting : context_.library.temperaments[archetype].settings) {
      may_change[setting.address.slot] = true;
    }
  }
  if (context_.faults.error_count() == errors) {
    warn_of_goals(brain, may_change, context_.faults);
  }
  context_.library.brains.push_back(std::move(brain));
}

void LibraryReader::read_brains() {
  const std::size_t count = context_.definitions.size();
  std::vector<bool> is_root(count + 1, true);
  for (const Entry& definition : context_.definitions) {
    find_callees(*definition.body, context_, callees_.emplace_back());
    for (const std::size_t callee : callees_.back()) {
      is_root[callee] = false;
    }
  }
  for (const User& user : users_) {
    is_root[user.definition] = true;
  }
  // A brain that is only run by others may use their names, so it is checked only inside them.
  // What is left after the roots are read runs in a cycle.
  std::vector<bool> is_read(count);
  for (const bool wants_roots : {true, false}) {
    for (std::size_t definition = 0; definition < count; ++definition) {
      if (wants_roots ? is_root[definition] : !is_read[definition]) {
        read_one(definition);
        for (const std::size_t each : with_callees(definition)) {
          is_read[each] = true;
        }
      }
    }
  }
  context_.check_events();
}

std::vector<Setting> LibraryReader::read_settings(ArchetypeId archetype, const Node* variables) {
  std::vector<Setting> settings;
  if (raw(archetype) >= users_.size() ||
      users_[raw(archetype)].definition == context_.definitions.size()) {
    return settings;
  }
  const Board& board = context_.library.brain_of(archetype).board;
  for (const Entry& entry : content::read_entries(variables, "vars", context_.faults)) {
    if (const Variable* variable = board.find(entry.name->text)) {
      settings.push_back(read_setting(*variable, *entry.body, context_));
    } else {
      context_.faults.error(entry.name->at,
                            content::unknown_name("variable", entry.name->text, board.names()));
    }
  }
  return settings;
}

}  // namespace throng::mind
