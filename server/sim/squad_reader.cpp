#include "sim/squad_reader.hpp"

#include <map>
#include <set>

#include "content/files.hpp"
#include "mind/reading/brain_reader.hpp"

namespace throng::sim {

SquadDrafts read_squads(std::span<const content::Entry> entries, const tactics::Playbook& playbook,
                        content::Diagnostics& faults) {
  using content::Node;
  SquadDrafts drafts;
  for (const content::Entry& entry : entries) {
    const content::Location& at = entry.name->at;
    if (entry.name->text.find('/') != std::string::npos) {
      faults.error(at,
                   "the squad 'pack/3' is of the kind 'pack', so a kind's name may not hold '/'");
    }
    content::Fields fields(*entry.body, "a kind of squad", faults);
    mind::SquadKind& kind = drafts.kinds.emplace_back(mind::SquadKind{entry.name->text});
    if (const Node* formation = fields.optional("formation")) {
      kind.formation = static_cast<tactics::FormationId>(
          content::read_choice(*formation, "formation", playbook.formation_names(), faults)
              .value_or(0));
    }
    kind.spacing_m = fields.number("spacing", kind.spacing_m, mind::any_spacing);
    kind.assists = fields.flag("assist", kind.assists);

    Node& body = drafts.bodies.emplace_back(mind::map_at("body", mind::scalar_at(at, "flyer")));
    const auto add = [&](Node& map, std::string_view key, Node value) {
      map.keys.push_back(mind::scalar_at(at, key));
      map.items.push_back(std::move(value));
    };
    const Node* brain = fields.optional("brain");
    add(body, "brain", brain != nullptr ? *brain : mind::scalar_at(at, "squad"));
    if (const Node* variables = fields.optional("vars")) {
      add(body, "vars", *variables);
    }
    // Its members have reacted already.
    Node senses = mind::map_at("reaction", mind::scalar_at(at, "0"));
    add(senses, "attention", mind::scalar_at(at, "16"));
    add(senses, "eye_height", mind::scalar_at(at, std::to_string(nav::usual_eye_height_m)));
    add(body, "senses", std::move(senses));
  }
  return drafts;
}

void warn_of_kindless_squads(const Content& content, content::Diagnostics& faults) {
  std::set<std::string_view> used;
  for (const Spawner& spawner : content.spawners) {
    used.insert(mind::kind_in(spawner.squad));
  }
  std::vector<std::string> unused;
  for (const mind::SquadKind& kind : content.library.squads) {
    if (used.erase(kind.name) == 0) {
      unused.push_back(kind.name);
    }
  }
  std::map<std::string, std::string> by_lower_case;
  for (const mind::SquadKind& kind : content.library.squads) {
    by_lower_case.emplace(content::in_lower_case(kind.name), kind.name);
  }
  for (const Spawner& spawner : content.spawners) {
    const std::string_view kind = mind::kind_in(spawner.squad);
    const auto twin = by_lower_case.find(content::in_lower_case(std::string(kind)));
    const std::span<const std::string> meant =
        twin != by_lower_case.end() ? std::span(&twin->second, 1) : std::span(unused);
    if (!meant.empty() && !spawner.squad.empty() && used.erase(kind) > 0) {
      faults.warning(spawner.at, "this squad will have no brain, since " +
                                     content::unknown_name("kind of squad", kind, meant));
    }
  }
}

}  // namespace throng::sim
