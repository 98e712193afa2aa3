/// The keys of layers, tactical points, squads and the execution manager.
#include "authoring/schema_terms.hpp"
#include "combat/health.hpp"
#include "mind/activity.hpp"
#include "mind/library.hpp"
#include "tactics/playbook.hpp"

namespace throng::authoring {

std::vector<Record> tactics_records() {
  using namespace terms;
  const tactics::Playbook playbook;
  const tactics::Layer layer;
  const tactics::Source source;
  const mind::SquadKind squad;
  const mind::ActivitySpec activity;
  return {
      {"layer",
       "a layer",
       {{"sources", some(ref("source")), "What feeds it. With none, only stamps do"},
        {"reach", number(layer.spread.reach_m, tactics::any_reach),
         "Metres that its sources and stamps spread"},
        {"falloff", choice(tactics::falloff_names), "How they weaken towards their reach"},
        {"half_life", number(layer.half_life_s, {0.01F, content::any_duration.most}),
         "Seconds in which a trace halves"},
        {"momentum", number(layer.momentum, {0, 0.999F}),
         "The share of what presence and fire gave that is left after a second"},
        {"every", number(layer.every_s, {0, 60}), "Seconds between its rounds, at most"}}},
      {"source",
       "a source",
       {{"from", choice(tactics::cause_names), "What counts"},
        {"faction", some(text()), "Only those of these factions"},
        {"archetype", some(text()), "Only those of these archetypes"},
        {"strength", with(formula({0, combat::max_hp}), "default", 1),
         "A formula, as of a skill. `self` is the source"},
        {"reach", number(tactics::any_reach), "In place of the layer's"},
        {"falloff", one_word_of(tactics::falloff_names), "In place of the layer's"},
        {"arc", number(source.arc, {1, 360}),
         "For `fire`: the degrees that it covers, round the way that it faces"},
        {"eye_height", number(source.eye_height_m, {0, 100}),
         "For `fire`: metres above its feet"}}},
      {"tactical_point",
       "a tactical point",
       {{"at", ref("point"), "Its place", needed}, {"tags", some(text()), "Any names", needed}}},
      {"squad",
       "a kind of squad",
       {{"brain", with(text(), "default", "squad"), "One of `brains`"},
        {"vars", named(ref("variable")), "First values for that brain's variables"},
        {"formation", with(text(), "default", "wedge"),
         "`line`, `column`, `wedge`, `ring`, `none`, or one of `formations`"},
        {"spacing", number(squad.spacing_m, mind::any_spacing),
         "Metres between the slots of a stock formation"},
        {"assist", flag(squad.assists), "Whether all its members join a fight that one is in"}}},
      {"tactics",
       "tactics",
       {{"cell", number(playbook.cell_m, {0.5F, 32}),
         "Metres across a cell of the layers and the terrain analysis"},
        {"work_per_second", whole(playbook.query_work_per_s, 1000, UINT32_MAX),
         "Steps that position queries may take in a simulated second"}}},
      {"activity",
       "activity",
       {{"near", number(content::any_distance),
         "Metres from an actor within which an NPC thinks at every tick. By default 40, or `sleep` "
         "if that is less"},
        {"sleep", number(activity.sleep_m, {1, max_coordinate_m}),
         "Metres from every actor past which it sleeps"},
        {"interval", number(activity.interval_s, {0, 10}),
         "Seconds between the thoughts of one that is all but asleep"},
        {"linger", number(activity.linger_s, {0, 1e6F}),
         "Seconds for which one that was hit or commanded stays wide awake"}}}};
}

}  // namespace throng::authoring
