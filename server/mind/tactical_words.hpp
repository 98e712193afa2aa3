/// The words of a brain's expressions that tell of layers, terrain and squads. `words.cpp` adds
/// them to the rest.
#pragma once

#include <array>

#include "mind/agent.hpp"
#include "mind/words.hpp"
#include "tactics/candidates.hpp"

namespace throng::mind {

inline tactics::LayerId layer_of(const WordCall& call) {
  return static_cast<tactics::LayerId>(index_of(call.arguments[0]));
}

template <int sign>
Value best_place(const WordCall& call) {
  return content::point_value(call.agent.world.influence.best(
      layer_of(call), call.agent.position(),
      clamp_to(call.arguments[1].x, tactics::any_query_radius), sign));
}

template <std::size_t word>
constexpr Word terrain_word{
    nav::terrain_words[word],
    [](const WordCall& call) {
      return Value{call.agent.world.influence.terrain().read(word, call.arguments)};
    },
    Varies::seldom};

constexpr std::array tactical_words{
    Word{{"influence(layer)",
          {content::Type::layer},
          content::Type::number,
          "A layer's value where it stands. A faction's name is the presence of its members"},
         [](const WordCall& call) {
           return Value{call.agent.world.influence.at(layer_of(call), call.agent.position())};
         }},
    Word{{"influence_at(layer, point)",
          {content::Type::layer, content::Type::point},
          content::Type::number,
          "The same somewhere else"},
         [](const WordCall& call) {
           return Value{call.agent.world.influence.at(layer_of(call), point_of(call.arguments[1]))};
         }},
    Word{{"gradient(layer)",
          {content::Type::layer},
          content::Type::point,
          "Its rise over a metre along X and Z, where the NPC stands"},
         [](const WordCall& call) {
           return content::point_value(at_height(
               call.agent.world.influence.gradient(layer_of(call), call.agent.position()), 0));
         }},
    Word{{"peak(layer, radius)",
          {content::Type::layer, content::Type::number},
          content::Type::point,
          "Where it is highest, within a walk of that many metres, up to 100"},
         best_place<1>},
    Word{{"trough(layer, radius)",
          {content::Type::layer, content::Type::number},
          content::Type::point,
          "The same for the lowest"},
         best_place<-1>},
    terrain_word<0>,
    terrain_word<1>,
    terrain_word<2>,
    terrain_word<3>,
    Word{{"in_sight(a, b)",
          {content::Type::point, content::Type::point},
          content::Type::truth,
          "Whether two who stood at those points could see each other"},
         [](const WordCall& call) {
           const Vec3 one = point_of(call.arguments[0]);
           const Vec3 other = point_of(call.arguments[1]);
           return content::truth_value(is_valid_point(one) && is_valid_point(other) &&
                                       senses::can_see(call.agent.world.atlas->sight(),
                                                       one + Vec3{0, nav::usual_eye_height_m, 0},
                                                       other));
         }},
    Word{{"spot", {}, content::Type::point, "In `take_position`: the candidate"},
         [](const WordCall& call) { return content::point_value(call.agent.spot); }},
    Word{{"station", {}, content::Type::point, "The place that it has taken; else nowhere"},
         [](const WordCall& call) {
           return content::point_value(call.agent.world.stations.point[call.agent.row]);
         }},
    Word{{"leader", {}, content::Type::entity, "Its squad's"},
         [](const WordCall& call) {
           return content::entity_value(call.agent.world.boards.leader[call.agent.squad()]);
         }},
    Word{{"squad_size", {}, content::Type::number, "How many members its squad has; 0 with none"},
         [](const WordCall& call) {
           return content::index_value(call.agent.world.boards.members[call.agent.squad()]);
         }},
    Word{{"role", {}, content::Type::text, "Its role in its squad"},
         [](const WordCall& call) {
           return content::index_value(call.agent.world.duties.role[call.agent.row]);
         },
         Varies::seldom},
    Word{{"entity.role", {content::Type::entity}, content::Type::text, "The same for another"},
         [](const WordCall& call) {
           const Row row = row_of(call.arguments[0]);
           return content::index_value(row == no_row ? 0 : call.agent.world.duties.role[row]);
         },
         Varies::seldom},
    Word{{"on_duty", {}, content::Type::truth, "Whether its squad has somewhere for it to be"},
         [](const WordCall& call) {
           return content::truth_value(call.agent.world.duties.errand[call.agent.row] !=
                                       Errand::none);
         },
         Varies::seldom},
    Word{{"has_route",
          {},
          content::Type::truth,
          "Whether its spawn has a `route`; for a squad, any member's"},
         [](const WordCall& call) { return content::truth_value(!call.agent.route().empty()); }}};

}  // namespace throng::mind
