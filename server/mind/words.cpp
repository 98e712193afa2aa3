#include "mind/words.hpp"

#include <array>
#include <limits>

namespace throng::mind {
namespace {

using content::nobody;
using content::Type;

double truth(bool holds) {
  return holds ? 1 : 0;
}

double health(const Agent& agent, double who) {
  return who == nobody ? 0 : agent.world.entities.hp[static_cast<Row>(who)];
}

double health_percent(const Agent& agent, double who) {
  if (who == nobody) {
    return 0;
  }
  const float full = agent.world.entities.max_hp[static_cast<Row>(who)];
  return full > 0 ? 100 * health(agent, who) / full : 100;
}

constexpr std::array all{
    Word{{"enemy", Type::none, Type::entity},
         "The nearest hostile entity that it has noticed. As a condition: whether there is one",
         [](const Agent& agent, double) -> double {
           const Situation& world = agent.world;
           const Row row =
               senses::known_enemy(world.percepts, agent.row, world.entities, world.now.tick);
           return row == no_row ? nobody : row;
         }},
    Word{{"distance", Type::entity, Type::number},
         "Metres to an entity; infinite if there is none",
         [](const Agent& agent, double who) -> double {
           return who == nobody ? std::numeric_limits<double>::infinity()
                                : distance(agent.position(),
                                           agent.world.entities.position[static_cast<Row>(who)]);
         }},
    Word{{"visible", Type::entity, Type::truth},
         "Whether no wall, floor or shut door hides an entity from it",
         [](const Agent& agent, double who) {
           const Vec3 eye = agent.position() + Vec3{0, agent.temperament().senses.eye_height_m, 0};
           return truth(who != nobody &&
                        senses::can_see(agent.world.atlas->sight(), eye,
                                        agent.world.entities.position[static_cast<Row>(who)]));
         }},
    Word{{"hp", Type::entity, Type::number}, "An entity's health; 0 if there is none", health},
    Word{{"hp_pct", Type::entity, Type::number}, "The same, from 0 to 100", health_percent},
    Word{{"hp", Type::none, Type::number},
         "Its own health",
         [](const Agent& agent, double) { return health(agent, agent.row); }},
    Word{{"hp_pct", Type::none, Type::number},
         "The same, from 0 to 100",
         [](const Agent& agent, double) { return health_percent(agent, agent.row); }},
    Word{{"home_distance", Type::none, Type::number},
         "Metres to its home",
         [](const Agent& agent, double) -> double {
           return distance(agent.position(), agent.home());
         }},
    Word{{"state_time", Type::none, Type::number},
         "Seconds since it entered its innermost state",
         [](const Agent& agent, double) -> double {
           const Situation& world = agent.world;
           const State& state = world.library[world.states[agent.row]];
           return world.now.seconds_since(world.minds.entered[agent.row][state.depth]);
         }},
    Word{{"done", Type::none, Type::truth},
         "Whether the state's action has achieved its aim",
         [](const Agent& agent, double) {
           return truth(agent.world.minds.status[agent.row] == Status::done);
         }},
    Word{{"failed", Type::none, Type::truth},
         "Whether the state's action cannot achieve it",
         [](const Agent& agent, double) {
           return truth(agent.world.minds.status[agent.row] == Status::failed);
         }},
    Word{{"influence", Type::faction, Type::number},
         "A faction's influence where it stands",
         [](const Agent& agent, double faction) -> double {
           return tactics::influence_at(agent.world.influence,
                                        FactionId{static_cast<std::uint16_t>(faction)},
                                        flat(agent.position()));
         }},
};

}  // namespace

double Agent::word(std::uint32_t index, double argument) const {
  return all[index].read(*this, argument);
}

std::span<const Word> words() {
  return all;
}

std::span<const content::Signature> word_signatures() {
  static const auto signatures = [] {
    std::array<content::Signature, all.size()> list{};
    std::transform(all.begin(), all.end(), list.begin(),
                   [](const Word& word) { return word.signature; });
    return list;
  }();
  return signatures;
}

void note_reads(const content::Expression& expression, Brain& brain) {
  for (std::size_t index = 0; index < expression.size(); ++index) {
    const content::Instruction& instruction = expression[index];
    if (instruction.op != content::Op::word && instruction.op != content::Op::word_of) {
      continue;
    }
    const std::string_view name = all[instruction.index].signature.name;
    brain.reads_enemy = brain.reads_enemy || name == "enemy";
    if (name == "influence") {
      // A faction is always a constant, just before the call.
      brain.reads_influence |=
          senses::only(FactionId{static_cast<std::uint16_t>(expression[index - 1].constant)});
    }
  }
}

}  // namespace throng::mind
