/// The words of a brain's expressions that tell of a fight. `words.cpp` adds them to the rest.
#pragma once

#include <array>

#include "combat/threat.hpp"
#include "mind/agent.hpp"
#include "mind/words.hpp"

namespace throng::mind {

/// Without a route, it is a square round its home.
inline Value route_point(const Agent& agent, float number) {
  const std::span<const Vec3> route = agent.route();
  const auto place = static_cast<std::size_t>(clamp_to(number, {0, 1e9F}));
  if (!route.empty()) {
    return content::point_value(route[place % route.size()]);
  }
  constexpr std::array<Vec3, 4> corners{{{5, 0, 5}, {5, 0, -5}, {-5, 0, -5}, {-5, 0, 5}}};
  return content::point_value(agent.home() + corners[place % corners.size()]);
}

constexpr std::array combat_words{
    Word{{"victim", {}, content::Type::entity, "Whom its threat list has it attack"},
         [](const WordCall& call) { return content::entity_value(call.agent.victim()); },
         Varies::seldom,
         Reads::threat},
    Word{{"in_combat", {}, content::Type::truth, "From its pull until it evades"},
         [](const WordCall& call) {
           return content::truth_value(
               call.agent.world.entities.has(call.agent.row, flag::engaged));
         },
         Varies::seldom,
         Reads::threat},
    Word{{"combat_time", {}, content::Type::number, "Seconds since its pull; 0 out of combat"},
         [](const WordCall& call) {
           const Situation& world = call.agent.world;
           return Value{
               world.entities.has(call.agent.row, flag::engaged)
                   ? world.now.seconds_since(world.combat.fighters.engaged_at[call.agent.row])
                   : 0};
         },
         Varies::seldom,
         Reads::threat},
    Word{{"owner", {}, content::Type::entity, "For a summon or a pet: whose it is"},
         [](const WordCall& call) { return content::entity_value(call.agent.owner()); },
         Varies::seldom},
    Word{{"route(n)",
          {content::Type::number},
          content::Type::point,
          "That point of its spawn's `route`, counting from 0 and round again. With no route, the "
          "corners of a 10 m square round its home"},
         [](const WordCall& call) { return route_point(call.agent, call.arguments[0].x); },
         Varies::seldom,
         Reads::route},
    Word{{"entity.threat",
          {content::Type::entity},
          content::Type::number,
          "On the NPC's list; 0 if it is not"},
         [](const WordCall& call) {
           return Value{combat::threat_of(call.agent.world.combat, call.agent.row,
                                          row_of(call.arguments[0]))};
         },
         Varies::seldom,
         Reads::threat},
    Word{{"entity.casting",
          {content::Type::entity},
          content::Type::truth,
          "Whether it is an NPC in the middle of a skill"},
         [](const WordCall& call) {
           const Row row = row_of(call.arguments[0]);
           return content::truth_value(row != no_row &&
                                       call.agent.world.entities.has(row, flag::casting));
         },
         Varies::seldom}};

}  // namespace throng::mind
