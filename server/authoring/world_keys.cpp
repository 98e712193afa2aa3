/// The keys of a world file, but for those of its brains.

#include <array>

#include "authoring/schema_terms.hpp"
#include "combat/health.hpp"
#include "nav/levels/generate.hpp"
#include "senses/sense_spec.hpp"
#include "sim/content.hpp"
#include "sim/map_source.hpp"

namespace throng::authoring {
namespace {

using namespace terms;

constexpr content::Range any_side{nav::least_solid_m, nav::max_solid_m};
constexpr content::Range coordinate{-max_coordinate_m, max_coordinate_m};

std::vector<Key> joined(std::vector<Key> keys, const std::vector<Key>& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

std::vector<Key> declared_keys(std::span<const senses::SenseKey> declared) {
  std::vector<Key> keys;
  for (const senses::SenseKey& key : declared) {
    keys.push_back(
        {key.name,
         with(number(key.fallback, key.range), "type", key.is_whole ? "integer" : "number"),
         key.help});
  }
  return keys;
}

Json travel_cost() {
  return either({number({0.01F, 1000}), {{"const", "banned"}}});
}

std::vector<Key> section_keys() {
  return {{"version", {{"const", 1}}, "The version of this format"},
          {"include", some(text()),
           "Files with more of any section, of behaviour trees in XML, or of skills in CSV"},
          {"factions", named(ref("faction")), "The sides, by name. `players` always exists"},
          {"archetypes", named(ref("archetype")), "The kinds of NPC, by name"},
          {"brains", named(ref("brain")), "What NPCs do, by name"},
          {"spawns", some(ref("spawn")), "The NPCs that the world starts with"},
          {"pools", named(ref("pool")), "Groups of spawns that share a cap, by name"},
          {"skills",
           either({named(ref("skill")), {{"type", "string"}, {"pattern", R"(\.[cCtT][sS][vV]$)"}}}),
           "Skills by id, or a CSV file of them"},
          {"effects", named(ref("effect")), "Buffs and debuffs, by name"},
          {"stats", named(number({-1e12F, 1e12F})), "New stats, and everybody's first values"},
          {"vars", named(ref("variable")), "Variables that all share, as `world.NAME`"},
          {"squad_vars", named(ref("variable")), "Variables that each squad has, as `squad.NAME`"},
          {"signals", some(text()), "The events that only the game sends"},
          {"layers", named(either({ref("layer"), text()})),
           "Layers of influence, by name. An expression of others is a derived one"},
          {"points", some(ref("tactical_point")), "Tactical points"},
          {"squads", named(ref("squad")), "The kinds of squad that have a brain, by name"},
          {"formations", named(list(tuple(number({-1000, 1000}), 2), 0)),
           "Formations by name, each a list of slots as [metres right, metres ahead]"},
          {"areas", named(ref("area")), "Kinds of ground, by name"},
          {"links", some(ref("link")), "Jumps, ladders and teleports"},
          {"doors", named(ref("door")), "Doors, by name. A shut one blocks paths and sight"},
          {"obstacles", named(ref("obstacle")), "Shapes that block paths, by name"},
          {"waypoints", named(ref("waypoint")), "The graph for `navigation: waypoints`, by name"}};
}

std::vector<Record> file_records() {
  const sim::Content usual;
  return {
      {"world", "a world",
       joined({{"map", either({text(), ref("map")}),
                "The level or navmesh. A world needs one, and an included file has none"},
               {"seed", whole(usual.seed, 0, UINT64_MAX), "The seed of all randomness"},
               {"tick_rate", whole(usual.tick_rate, 1, 1000), "Ticks a second"},
               {"authority", choice(combat::authority_names), "Who owns health"},
               {"combat", ref("combat"), "The defaults of every archetype's"},
               {"paths", ref("paths"), "Settings for path searches"},
               {"plans", ref("plans"), "Settings for planners"},
               {"tactics", ref("tactics"), "Settings for layers and position queries"},
               {"activity", ref("activity"),
                "With it, NPCs that are far from every actor think less, and sleep"},
               {"instances", named(text()), "World files that instances can be made from, by name"},
               {"zones", ref("zones"), "How a cluster splits the world among its workers"},
               {"physics", ref("world_physics"), "Settings for physics"}},
              section_keys())},
      {"world_physics",
       "physics",
       {{"gravity", number(usual.physics.gravity_mps2, {0, 1000}), "In m/s²"}}},
      {"zones",
       "zones",
       {{"grid", tuple(whole(1, sim::max_zones), 2), "Equal zones: how many along x, and along z"},
        {"areas", named(ref("zone")), "Or the zones by name. They cover every point once"},
        {"mirror", number(usual.zoning.mirror_m, {1, 1000}),
         "Metres from a zone within which the entities of others are mirrored in it"},
        {"margin", number(usual.zoning.margin_m, {0.25F, 100}),
         "Metres past a border at which an entity is handed over"}},
       {"grid", "areas"}},
      {"zone",
       "a zone",
       {{"min_x", number(coordinate), "Where it begins. Without a bound, it has no end that way"},
        {"max_x", number(coordinate), "Where it ends"},
        {"min_z", number(coordinate), "Where it begins"},
        {"max_z", number(coordinate), "Where it ends"}}},
      {"included_file", "an included file", section_keys()},
      {"paths",
       "paths",
       {{"work_per_second", whole(usual.path_work_per_s, 1000, UINT32_MAX),
         "Steps that path searches may take in a simulated second"},
        {"grid_cell", number({0.05F, 100}),
         "Metres across a cell, for `navigation: grid`. By default 1, or a .map's own"}}},
      {"plans",
       "plans",
       {{"work_per_second", whole(usual.plan_work_per_s, 1000, UINT32_MAX),
         "Steps that planners may take in a simulated second"}}}};
}

std::vector<Record> map_records() {
  const sim::MapSource usual;
  constexpr std::array<std::string_view, 2> axes{"y", "z"};
  std::vector<Key> keys{
      {"file", text(), "A level, which is baked on first use, or a navmesh"},
      {"generate", ref("generate"), "A level that is made from a seed, in place of `file`"},
      {"scale", number(usual.transform.scale, {1e-6F, 1e6F}), "Metres in one unit of the level"},
      {"up", choice(axes), "The level's axis that points up"},
      {"height_scale", number(usual.transform.height_scale, {1e-3F, max_coordinate_m}),
       "For a height map: metres from black to white"}};
  for (const nav::BakeSettingSpec& spec : nav::bake_setting_specs) {
    const content::Range range{spec.least, spec.most};
    keys.push_back({spec.name,
                    spec.field == &nav::BakeSettings::radius_m
                        ? some(number(range))
                        : number(usual.settings.*spec.field, range),
                    spec.help});
  }
  std::vector<std::string_view> kinds;
  content::Range sizes{HUGE_VALF, 0};
  for (const nav::Generator& generator : nav::generators()) {
    kinds.push_back(generator.kind);
    sizes = {std::min(sizes.least, generator.least_size_m),
             std::max(sizes.most, generator.most_size_m)};
  }
  return {{"map", "map", keys, {"file", "generate"}},
          {"generate",
           "generate",
           {{"kind", one_word_of(kinds), "What to make", needed},
            {"size", number(sizes), "Its width in metres. Each kind has a range of its own"},
            {"seed", whole(usual.seed, 0, UINT64_MAX), "Which one to make"}}}};
}

std::vector<Key> shape_keys(bool needs_place) {
  return {{"at", ref("point"), "The middle of its base", needs_place},
          {"size", tuple(number(any_side), 3), "For a box: [width, height, depth]"},
          {"yaw", number(0, {-3600, 3600}), "For a box: the way that its depth runs, in degrees"},
          {"radius", number({any_side.least / 2, any_side.most / 2}), "For a cylinder"},
          {"height", number(nav::usual_cylinder_height_m, any_side), "For what is not a box"}};
}

std::vector<Record> navigation_records() {
  return {
      {"area",
       "an area",
       {{"cost", with(travel_cost(), "default", 1),
         "What a metre costs, where plain ground costs 1"},
        {"materials", some(text()), "The level's materials that are this area. A `*` is any text"},
        {"volumes", some(ref("volume")), "Shapes that are this area"},
        {"id", whole(0, 63), "Detour's number for the area, in an imported tile set"}}},
      {"volume",
       "a volume",
       joined(shape_keys(false),
              {{"outline", list(ref("point"), 3), "The corners of any other shape"}}),
       {"size", "radius", "outline"}},
      {"link",
       "a link",
       {{"kind", choice(std::span(nav::link_kind_names).subspan(1)), "How it is crossed"},
        {"from", ref("point"), "One end", needed},
        {"to", ref("point"), "The other end", needed},
        {"one_way", flag(false), "Whether it cannot be taken back"},
        {"duration", number({0, 1e6F}), "Seconds to cross. By default, from its kind and length"},
        {"cost", number({0, 1e6F}),
         "In metres of plain ground. By default, from its kind and length"}}},
      {"door",
       "a door",
       joined(shape_keys(needed), {{"open", flag(false), "Whether it starts open"}}),
       {"size", "radius"}},
      {"obstacle", "an obstacle", shape_keys(needed), {"size", "radius"}},
      {"waypoint",
       "the waypoint",
       {{"at", ref("point"), "Its place", needed},
        {"to", some(text()), "The waypoints that it is joined to"},
        {"one_way_to", some(text()), "Those that it leads to, with no way back"},
        {"weight", number(1, {0.01F, 100}),
         "A place belongs to the waypoint with the least distance divided by weight"}}}};
}

std::vector<Key> archetype_keys() {
  const motion::BodySpec body;
  return {
      {"extends", some(text()), "Archetypes whose keys it takes, unless it has its own"},
      {"brain", with(text(), "default", "idle"), "One of `brains`, or a stock brain"},
      {"vars", named(ref("variable")), "First values for its brain's variables"},
      {"faction", text(), "The side that it is on"},
      {"radius", number(body.radius_m, {0.01F, motion::max_radius_m}), "Of its body, in metres"},
      {"speed", number(body.speed_mps, {0, motion::max_speed_mps}),
       "Its top speed, in metres a second. At 0 it never moves"},
      {"acceleration", number(body.acceleration_mps2, {0.01F, 1e6F}), "In m/s²"},
      {"body", choice(motion::form_names),
       "How it moves. All but a walker are spheres off the mesh"},
      {"height", number(body.height_m, {0.01F, 1000}), "Of a walker, for what hits it"},
      {"run_above", number({0, motion::max_speed_mps}),
       "The speed at which its gait becomes a run. By default 70% of its top speed"},
      {"physics", ref("matter"), "What happens when it is pushed or hits something"},
      {"projectile", ref("projectile"), "For `body: projectile`"},
      {"footwork", ref("footwork"), "How it steps round a target"},
      {"hp", number(100, {0.001F, combat::max_hp}), "Its full health"},
      {"leash", number({1, max_coordinate_m}),
       "Metres from home past which it evades. By default 60 if it keeps a threat list, and else "
       "none"},
      {"combat", ref("combat"), "How it keeps threat, calls for help and gives up"},
      {"skills", some(text()), "Those that it casts, in place of its brain's"},
      {"stats", named(number({-1e12F, 1e12F})), "Its first values"},
      {"effects", some(text()), "Those that it has from its spawn, and after each reset"},
      {"immune", some(text()), "The tags of effects that do not take on it"},
      {"corpse", number(0, content::any_duration), "Seconds for which its corpse stays"},
      {"navigation", choice(nav::representation_names), "The graph on which it plans its way"},
      {"costs", named(travel_cost()), "What areas, `ground` and kinds of link cost it, by name"},
      {"avoid", named(number({0, 1e4F})),
       "By layer: what a metre costs it more, for each unit there"},
      {"always_awake", flag(false), "Whether it thinks at every tick, however far the actors are"},
      {"senses", ref("senses"), "How it notices enemies"},
      {"simulated_player", flag(false),
       "Whether clients see it as an actor, though its brain moves it"}};
}

std::vector<Record> motion_records() {
  const motion::BodySpec body;
  const motion::FootworkSpec steps;
  const Json move = one_word_of(motion::figure_names);
  const Json sizes = tuple(number({0.1F, 100}), 3);
  return {
      {"matter",
       "an archetype's physics",
       {{"mass", number({1e-4F, 1e9F}), "In kilograms: 70, or 0.1 for a projectile"},
        {"friction", number(body.static_friction, {0, 100}), "The static coefficient"},
        {"sliding_friction", number({0, 100}),
         "The kinetic one: by default three quarters of that, and never more than it"},
        {"restitution", number({0, 1}),
         "The share of its closing speed that it keeps: 0, or 1 for a projectile"},
        {"gravity", number({-10, 10}), "Its share of the world's: 1, or 0 for a projectile"},
        {"drag", number(0, {0, 100}), "The rate, per second, at which the air slows it"},
        {"circles", list(tuple(number({-motion::max_radius_m, motion::max_radius_m}), 3), 1),
         "Its shape for collisions, each as [left, ahead, radius]"}}},
      {"projectile",
       "projectile",
       {{"lifetime", number(body.projectile.lifetime_s, {0.001F, 1e6F}), "Seconds until it ends"},
        {"damage", number(body.projectile.damage, {0, 1e12F}), "Of each hit"},
        {"hits", choice(motion::prey_names),
         "Whom: those of other factions than its shooter's, that one's enemies, or all but its "
         "shooter"},
        {"on_hit", choice(motion::on_hit_names), "What it does at a body"},
        {"on_wall", choice(std::span(motion::on_hit_names).first(2)), "What it does at the level"},
        {"max_hits", whole(body.projectile.max_hits, 1, 65535), "It ends at the last"},
        {"max_bounces", whole(body.projectile.max_bounces, 0, 65535),
         "It ends at the next wall after so many"}}},
      {"footwork",
       "an archetype's footwork",
       {{"moves", either({some(move), with(some_named(number({0, 1e9F})), "propertyNames", move)}),
         "A list to take in order, or a map of weights. By default all, at random"},
        {"steps", sizes, "Metres in a short, a medium and a far step: [1, 2, 4]"},
        {"rings", sizes,
         "Metres from the target of a small, a medium and a wide circling: [3, 5, 8]"},
        {"pause", some(number({0, 1000})),
         "Seconds between moves, or the least and the most: [0.2, 0.6]"},
        {"nearest", number(steps.nearest_m, {0, 1000}),
         "Metres from the target that it steps no nearer than"},
        {"farthest", number(steps.farthest_m, {0, 1000}), "Beyond this it steps in"},
        {"walk", number(steps.walk_share, {0.01F, 10}), "The share of its speed at which it walks"},
        {"dodge", number(steps.dodge_share, {0.01F, 10}), "The same for a dodge"}}}};
}

std::vector<Record> creature_records() {
  return {
      {"faction",
       "a faction",
       {{"hostile", some(text()), "The factions that it takes for enemies. This is one-way"},
        {"friendly", some(text()),
         "Those that it helps and never fights, beside itself. This is one-way too"}}},
      {"pool",
       "a pool",
       {{"cap", whole(1, 0, sim::max_entities), "How many NPCs of its spawns live at once"}}},
      {"archetype", "an archetype",
       joined(archetype_keys(), declared_keys(senses::presence_keys()))},
      {"senses", "senses", declared_keys(senses::sense_keys())},
      {"spawn",
       "a spawn",
       {{"archetype", text(), "What it spawns", needed},
        {"count", whole(1, 0, sim::max_entities), "How many"},
        {"key", text(), "A name that commands can use. Not with `count`"},
        {"at", ref("point"), "Where. By default, all over the largest connected ground"},
        {"radius", number(0, content::any_distance), "Metres round `at` over which they spread"},
        {"yaw", number(content::any_number),
         "The way that they face, in degrees. Random by default"},
        {"respawn",
         either({number(content::any_duration), tuple(number(content::any_duration), 2)}),
         "Seconds from a death to a new NPC, or the least and the most. Never by default"},
        {"corpse", number(content::any_duration), "In place of the archetype's"},
        {"pool", text(), "The pool that it is in. Its count is then the most that it can have"},
        {"weight", number(1, {1e-6F, 1e9F}), "Its chance in that pool"},
        {"route", list(ref("point"), 0), "The points that `route(n)` gives, and a patroller walks"},
        {"squad", text(), "The squad that they join"},
        {"role", text(), "Their role in it. One whose role is `leader` leads"},
        {"vars", named(ref("variable")), "First values for their variables"}}}};
}

}  // namespace

std::vector<Record> world_records() {
  std::vector<Record> records;
  for (const auto part : {file_records, map_records, navigation_records, motion_records,
                          combat_records, tactics_records, creature_records}) {
    const std::vector<Record> more = part();
    records.insert(records.end(), more.begin(), more.end());
  }
  return records;
}

}  // namespace throng::authoring
