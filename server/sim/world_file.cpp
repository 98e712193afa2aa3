#include "sim/world_file.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "combat/health.hpp"
#include "combat/reading.hpp"
#include "core/hash.hpp"
#include "mind/reading/library_reader.hpp"
#include "senses/rosters.hpp"
#include "sim/fixtures.hpp"
#include "sim/inheritance.hpp"
#include "sim/spawn_reader.hpp"
#include "sim/squad_reader.hpp"
#include "tactics/layer_reader.hpp"

namespace throng::sim {
namespace {

using content::Diagnostics;
using content::Entry;
using content::Fields;
using content::Node;

constexpr std::uint64_t world_format_version = 1;
constexpr std::size_t max_archetypes = raw(ArchetypeId::none);

/// The definitions of one kind, from every file.
class Section {
 public:
  explicit Section(std::string_view key) : key_(key) {}

  void gather(Fields& file) {
    for (const Entry& entry : content::read_entries(file.optional(key_), key_, file.faults())) {
      const auto [earlier, is_new] = places_.try_emplace(entry.name->text, entry.name->at);
      if (is_new) {
        entries_.push_back(entry);
      } else {
        file.faults().error(entry.name->at,
                            fmt::format("'{}' is already defined at {}; rename one",
                                        entry.name->text, earlier->second.to_string()));
      }
    }
  }

  void add_stock(const Node& stock, Diagnostics& faults) {
    for (const Entry& entry : content::read_entries(stock.find(key_), key_, faults)) {
      if (!places_.contains(entry.name->text)) {
        entries_.push_back(entry);
      }
    }
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::string_view key_;
  std::vector<Entry> entries_;
  std::map<std::string, content::Location> places_;
};

struct Sections {
  Section factions{"factions"};
  Section archetypes{"archetypes"};
  Section brains{"brains"};
  Section areas{"areas"};
  Section doors{"doors"};
  Section obstacles{"obstacles"};
  Section waypoints{"waypoints"};
  Section stats{"stats"};
  Section effects{"effects"};
  Section skills{"skills"};
  Section pools{"pools"};
  Section layers{"layers"};
  Section squads{"squads"};
  Section formations{"formations"};
  Section variables{"vars"};
  Section squad_variables{"squad_vars"};
  std::vector<const Node*> signals;
  std::vector<const Node*> spawns;
  std::vector<const Node*> links;
  std::vector<const Node*> points;

  /// The keys that an included file may have too.
  void gather(Fields& file) {
    const Node* version = file.optional("version");
    if (version != nullptr && content::parse_number(version->text) != world_format_version) {
      file.faults().error(version->at,
                          fmt::format("this program reads version {} of the world format, not '{}'",
                                      world_format_version, version->text));
    }
    file.optional("include");
    for (Section* section :
         {&factions, &archetypes, &brains, &areas, &doors, &obstacles, &waypoints, &stats, &effects,
          &skills, &pools, &layers, &squads, &formations, &variables, &squad_variables}) {
      section->gather(file);
    }
    for (const auto& [key, list] : {std::pair{"links", &links},
                                    {"spawns", &spawns},
                                    {"signals", &signals},
                                    {"points", &points}}) {
      for (const Node& item : content::read_list(file.optional(key))) {
        list->push_back(&item);
      }
    }
  }
};

void read_settings(Fields& world, Content& content, Navigation& navigation) {
  content.seed = world.whole_number("seed", content.seed, 0, UINT64_MAX);
  content.tick_rate =
      static_cast<std::uint32_t>(world.whole_number("tick_rate", content.tick_rate, 1, 1000));
  content.plan_work_per_s = world.section("plans").whole_number(
      "work_per_second", content.plan_work_per_s, 1000, UINT32_MAX);
  content.physics.gravity_mps2 =
      world.section("physics").number("gravity", content.physics.gravity_mps2, {0, 1000});
  content.rulebook.authority =
      static_cast<combat::Authority>(world.choice("authority", combat::authority_names));
  content.rulebook.plain.rules = combat::read_rules(world, {});
  Fields tactics = world.section("tactics");
  content.playbook.read_settings(tactics);
  Fields activity = world.section("activity");
  if (const mind::ActivitySpec spec = mind::read_activity(activity);
      world.optional("activity") != nullptr) {
    content.activity = spec;
  }
  navigation.zoning = read_zoning(world);
  navigation.instances =
      content::read_entries(world.optional("instances"), "instances", world.faults());
  Fields paths = world.section("paths");
  content.path_work_per_s =
      paths.whole_number("work_per_second", content.path_work_per_s, 1000, UINT32_MAX);
  if (const Node* cell = paths.optional("grid_cell")) {
    navigation.features.grid_cell_m =
        content::read_number(*cell, "grid_cell", {0.05F, 100}, world.faults());
  }
  if (const Node* map = world.required("map")) {
    navigation.map = read_map_source(*map, world.faults());
    content.map_key = content::hash_of(*map);
  }
}

void read_features(const Sections& sections, Navigation& navigation, Diagnostics& faults) {
  nav::Features& features = navigation.features;
  std::vector<nav::MaterialArea>& baked = navigation.map.settings.areas;
  for (const Entry& entry : sections.areas.entries()) {
    const nav::Area& area = features.areas.emplace_back(nav::read_area(entry, faults));
    if (!area.materials.empty() && baked.size() == nav::max_areas) {
      faults.error(area.at,
                   fmt::format("at most {} areas may come from materials", nav::max_areas));
    } else if (!area.materials.empty()) {
      baked.push_back({area.name, area.materials});
    }
  }
  for (const Node* link : sections.links) {
    features.links.push_back(nav::read_link(*link, faults));
  }
  std::set<std::string> keys;
  for (const Section* section : {&sections.doors, &sections.obstacles}) {
    for (const Entry& entry : section->entries()) {
      features.fixtures.push_back(nav::read_fixture(entry, section == &sections.doors, faults));
      if (!keys.insert(entry.name->text).second) {
        faults.error(entry.name->at, "a door already has this name; rename one");
      } else if (keys.size() == max_fixtures + 1) {
        faults.error(entry.name->at,
                     fmt::format("a world may have at most {} doors and obstacles", max_fixtures));
      }
    }
  }
  Node waypoints{Node::Kind::map};
  for (const Entry& entry : sections.waypoints.entries()) {
    waypoints.keys.push_back(*entry.name);
    waypoints.items.push_back(*entry.body);
  }
  features.waypoints = nav::read_waypoints(&waypoints, faults);
}

std::uint64_t ground_key_of(const Sections& sections, const nav::Features& features) {
  std::uint64_t key = std::bit_cast<std::uint32_t>(features.grid_cell_m.value_or(0));
  for (const Section* section : {&sections.areas, &sections.waypoints}) {
    for (const Entry& entry : section->entries()) {
      key = combine(combine(key, content::hash_of(*entry.name)), content::hash_of(*entry.body));
    }
  }
  for (const Node* link : sections.links) {
    key = combine(key, content::hash_of(*link));
  }
  return key;
}

std::uint64_t travel_key_of(const nav::Traveller& traveller) {
  std::vector<float> numbers{traveller.radius_m, traveller.ground_cost};
  numbers.insert(numbers.end(), traveller.area_costs.begin(), traveller.area_costs.end());
  numbers.insert(numbers.end(), traveller.link_costs.begin(), traveller.link_costs.end());
  return combine(raw(traveller.representation),
                 hash_bytes(numbers.data(), numbers.size() * sizeof(float)));
}

Archetype read_archetype(Fields& fields, const senses::Factions& factions) {
  Archetype archetype;
  if (const Node* faction = fields.optional("faction")) {
    archetype.faction = static_cast<FactionId>(
        content::read_choice(*faction, "faction", factions.names, fields.faults()).value_or(0));
  }
  archetype.kind =
      fields.flag("simulated_player", false) ? EntityKind::simulated_player : EntityKind::npc;
  archetype.body = motion::read_body(fields);
  if (archetype.body.form == motion::Form::projectile) {
    archetype.kind = EntityKind::projectile;
  }
  archetype.hp = combat::read_hp(fields);
  return archetype;
}

void add_archetype(const Node& name, const Node& body, mind::Doer doer, Content& content,
                   Navigation& navigation, mind::LibraryReader& library, Diagnostics& faults) {
  if (content.archetypes.size() == max_archetypes) {
    faults.error(name.at, fmt::format("a world may have at most {} archetypes and kinds of squad",
                                      max_archetypes));
    faults.throw_if_errors();
  }
  Fields fields(body, "an archetype", faults);
  fields.optional("extends");
  Archetype& archetype = content.archetypes.emplace_back(read_archetype(fields, content.factions));
  archetype.kind = doer == mind::Doer::squad ? EntityKind::squad : archetype.kind;
  nav::Traveller& traveller = navigation.travellers.emplace_back(
      nav::read_traveller(fields, navigation.features, archetype.body.radius_m));
  traveller.name = name.text;
  traveller.at = name.at;
  archetype.representation = traveller.representation;
  content.physics.add(archetype.body);
  content.rulebook.profiles.push_back(
      combat::read_profile(fields, content.rulebook, archetype.body.speed_mps, archetype.hp));
  content.playbook.add_archetype(fields, content.factions.names);
  if (!content.playbook.aversions.back().empty() &&
      (archetype.body.form != motion::Form::walker ||
       archetype.representation != nav::Representation::navmesh)) {
    faults.warning(body.find("avoid")->at,
                   "only a walker that plans on the navmesh takes tactical paths, so 'avoid' does "
                   "nothing here");
  }
  library.add_archetype(name.text, archetype.body.form, doer, fields);
}

/// It adds a last traveller, over whose ground influence spreads.
void settle_travellers(Content& content, Navigation& navigation) {
  // A free body needs no mesh of its own, so it shares that of the smallest walker.
  std::optional<float> least_m;
  for (const motion::BodySpec& body : content.physics.bodies) {
    if (body.form == motion::Form::walker) {
      least_m = std::min(least_m.value_or(body.radius_m), body.radius_m);
    }
  }
  for (std::size_t index = 0; index < content.archetypes.size(); ++index) {
    nav::Traveller& traveller = navigation.travellers[index];
    if (content.archetypes[index].body.form != motion::Form::walker) {
      traveller.radius_m = plain_traveller(navigation, least_m).radius_m;
    }
    content.archetypes[index].travel_key = travel_key_of(traveller);
  }
  navigation.travellers.push_back(plain_traveller(navigation, least_m));
}

/// Skills name archetypes, and archetypes skills, so this goes by the archetypes' text.
void read_warfare(const Sections& sections, std::span<const Node> bodies, Content& content,
                  Diagnostics& faults) {
  content::NameList names;
  std::vector<motion::Form> forms;
  for (const Entry& entry : sections.archetypes.entries()) {
    const Node* form = bodies[names.size()].find("body");
    forms.push_back(form != nullptr && form->text == "projectile" ? motion::Form::projectile
                                                                  : motion::Form::walker);
    names.push_back(entry.name->text);
  }
  combat::read_rulebook({sections.stats.entries(), sections.effects.entries(),
                         sections.skills.entries(), content.factions.names, names, forms},
                        content.rulebook, faults);
  tactics::read_layers(sections.layers.entries(), {content.factions.names, names, content.rulebook},
                       content.playbook, faults);
  content.playbook.read_points(sections.points, faults);
  tactics::read_formations(sections.formations.entries(), content.playbook.formations, faults);
}

/// Archetypes, brains and spawns, each of which names the others' variables.
void read_creatures(const Sections& sections, const Documents& documents, Content& content,
                    Navigation& navigation, Diagnostics& faults) {
  mind::LibraryReader library(sections.brains.entries(), content.factions.names, content.rulebook,
                              content.playbook, sections.skills.entries(), documents.read_named,
                              faults);
  library.add_shared_variables(mind::Scope::world, sections.variables.entries());
  library.add_shared_variables(mind::Scope::squad, sections.squad_variables.entries());
  for (const Node* signal : sections.signals) {
    library.add_signal(*signal);
  }
  const std::vector<Node> bodies = inherit(sections.archetypes.entries(), faults);
  read_warfare(sections, bodies, content, faults);
  Names names{{}, content.factions.names};
  for (const Entry& entry : sections.archetypes.entries()) {
    add_archetype(*entry.name, bodies[names.archetypes.size()], mind::Doer::npc, content,
                  navigation, library, faults);
    names.archetypes.push_back(entry.name->text);
  }
  SquadDrafts squads = read_squads(sections.squads.entries(), content.playbook, faults);
  for (std::size_t kind = 0; kind < squads.kinds.size(); ++kind) {
    squads.kinds[kind].archetype = static_cast<ArchetypeId>(content.archetypes.size());
    add_archetype(*sections.squads.entries()[kind].name, squads.bodies[kind], mind::Doer::squad,
                  content, navigation, library, faults);
  }
  settle_travellers(content, navigation);
  library.read_brains();
  auto routes =
      read_spawns(sections.spawns, sections.pools.entries(), names, content, library, faults);
  content.library = library.take();
  content.library.routes = std::move(routes);
  content.library.squads = std::move(squads.kinds);
  warn_of_kindless_squads(content, faults);
  names.layers = content.playbook.layer_names();
  names.states.assign(content.library.labels.begin(), content.library.labels.end());
  content.names = std::make_shared<const Names>(std::move(names));
}

}  // namespace

nav::Traveller plain_traveller(const Navigation& navigation, std::optional<float> radius_m) {
  const std::vector<float>& radii_m = navigation.map.radii_m;
  nav::Traveller traveller = nav::plain_traveller(
      navigation.features,
      radius_m.value_or(radii_m.empty() ? motion::BodySpec().radius_m : radii_m.front()));
  traveller.name = "the body";
  traveller.at = navigation.map.at;
  return traveller;
}

Navigation read_world_file(const Documents& documents, Content& content, Diagnostics& faults) {
  Sections sections;
  Navigation navigation;
  if (const Node* scenarios = documents.own.front().find("scenarios")) {
    faults.error(scenarios->at, "this file has scenarios, so it is no world; use `throng test`");
    faults.throw_if_errors();
  }
  for (const Node& document : documents.own) {
    const bool is_main = &document == &documents.own.front();
    Fields file(document, is_main ? "a world" : "an included file", faults);
    sections.gather(file);
    if (is_main && !is_tree_file(*document.at.file)) {
      read_settings(file, content, navigation);
    }
  }
  const Node* stock = documents.stock.find("brains");
  if (stock == nullptr || stock->find("idle") == nullptr) {
    faults.error(documents.stock.at, "the brain 'idle' is missing, so the log is damaged");
    return navigation;
  }
  for (Section* section : {&sections.brains, &sections.skills, &sections.effects}) {
    section->add_stock(documents.stock, faults);
  }
  content.factions = senses::read_factions(sections.factions.entries(), faults);
  read_features(sections, navigation, faults);
  content.fixtures = navigation.features.fixtures;
  content.ground_key = ground_key_of(sections, navigation.features);
  read_creatures(sections, documents, content, navigation, faults);
  return navigation;
}

}  // namespace throng::sim
