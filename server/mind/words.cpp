#include "mind/words.hpp"

#include <array>

#include "combat/formula.hpp"
#include "core/trig.hpp"
#include "mind/agent.hpp"
#include "mind/combat_words.hpp"
#include "mind/tactical_words.hpp"

namespace throng::mind {
namespace {

using content::entity_value;
using content::point_value;
using content::truth_value;
using content::Type;

Row subject_of(const WordCall& call) {
  return row_of(call.arguments[0]);
}

Value health(const Entities& entities, Row row) {
  return {row == no_row ? 0 : entities.hp[row]};
}

Value believed_position(const WordCall& call) {
  const Row row = subject_of(call);
  return row == no_row ? content::nowhere : point_value(call.agent.belief_of(row).position);
}

Value distance_to(const Agent& agent, Value point) {
  return {is_valid_point(point_of(point)) ? distance(agent.position(), point_of(point))
                                          : HUGE_VALF};
}

Value count_members(const WordCall& call, GroupId group) {
  std::size_t count = 0;
  for_members(call.agent, group, call.arguments[0].x, [&](Row) { ++count; });
  return content::index_value(count);
}

float draw(const WordCall& call, EntityId other = EntityId::none) {
  const Situation& world = call.agent.world;
  return RandomStream(world.now.seed + raw(other), world.entities.id[call.agent.row], call.epoch,
                      Purpose::expression, call.site)
      .unit();
}

Value has_status(const WordCall& call, Status status) {
  return truth_value(call.agent.machine != nullptr && call.agent.machine->status == status);
}

Value missile_party(const Agent& agent, const Column<EntityId>& ids, const Column<Row>& rows) {
  const Row missile = agent.world.kinetics.missile[agent.row];
  return entity_value(
      missile == no_row ? no_row : Mention{ids[missile], rows[missile]}.find(agent.world.entities));
}

EventRecord record_of(const WordCall& call) {
  return call.agent.recall<EventRecord>(call.agent.brain.events[index_of(call.arguments[0])].slot);
}

constexpr std::array<Type, 3> of_entity{Type::entity};
constexpr std::array<Type, 3> of_event{Type::event};

constexpr std::array plain_words{
    Word{{"self", {}, Type::entity, "The NPC itself; for a squad, its leader"},
         [](const WordCall& call) { return entity_value(call.agent.front()); }},
    Word{{"enemy",
          {},
          Type::entity,
          "Its victim; else the nearest enemy that it perceives, or the last that it lost and "
          "remembers"},
         [](const WordCall& call) { return entity_value(call.agent.enemy()); },
         Varies::seldom,
         Reads::enemies},
    Word{{"target", {}, Type::entity, "Whom its action is aimed at; in a skill, whom that is"},
         [](const WordCall& call) {
           if (call.agent.subject != no_row) {
             return entity_value(call.agent.subject);
           }
           const Situation& world = call.agent.world;
           return entity_value(
               Mention{world.targets[call.agent.row], world.minds.target_row[call.agent.row]}.find(
                   world.entities));
         },
         Varies::seldom},
    Word{{"shooter", {}, Type::entity, "For a projectile: who shot it"},
         [](const WordCall& call) {
           return missile_party(call.agent, call.agent.world.missiles.shooter,
                                call.agent.world.missiles.shooter_row);
         }},
    Word{{"quarry", {}, Type::entity, "For a projectile: whom it was shot at"},
         [](const WordCall& call) {
           return missile_party(call.agent, call.agent.world.missiles.quarry,
                                call.agent.world.missiles.quarry_row);
         }},
    Word{{"curve_time",
          {},
          Type::number,
          "In the `offset` of `follow_curve`: its seconds so far. `t` is short for it there"},
         [](const WordCall& call) { return Value{call.agent.curve_time_s}; }},
    Word{{"hp", {}, Type::number, "Its health"},
         [](const WordCall& call) { return health(call.agent.world.entities, call.agent.row); },
         Varies::seldom},
    Word{{"hp_pct", {}, Type::number, "The same, from 0 to 100"},
         [](const WordCall& call) {
           return Value{call.agent.world.entities.hp_percent(call.agent.row)};
         },
         Varies::seldom},
    Word{{"position", {}, Type::point, "Where it stands"},
         [](const WordCall& call) { return point_value(call.agent.position()); }},
    Word{{"home", {}, Type::point, "Where it spawned, or where its last move order ended"},
         [](const WordCall& call) { return point_value(call.agent.home()); },
         Varies::seldom},
    Word{{"home_distance", {}, Type::number, "Metres to its home"},
         [](const WordCall& call) {
           return Value{distance(call.agent.position(), call.agent.home())};
         }},
    Word{{"time", {}, Type::number, "Seconds since the main world began"},
         [](const WordCall& call) { return Value{call.agent.world.now.seconds_since(Tick{0})}; },
         Varies::with_time},
    Word{{"age", {}, Type::number, "Seconds since it spawned"},
         [](const WordCall& call) {
           const Situation& world = call.agent.world;
           return Value{world.now.seconds_since(world.minds.born[call.agent.row])};
         },
         Varies::with_time},
    Word{{"state_time", {}, Type::number, "Seconds since it entered its innermost state"},
         [](const WordCall& call) {
           const Agent& agent = call.agent;
           return Value{agent.world.now.seconds_since(agent.machine != nullptr
                                                          ? agent.machine->entered
                                                          : agent.world.minds.born[agent.row])};
         },
         Varies::with_time},
    Word{{"done", {}, Type::truth, "Whether what the state does has succeeded"},
         [](const WordCall& call) { return has_status(call, Status::done); },
         Varies::seldom},
    Word{{"failed", {}, Type::truth, "Whether it has failed"},
         [](const WordCall& call) { return has_status(call, Status::failed); },
         Varies::seldom},
    Word{{"enemies_near(range)",
          {Type::number},
          Type::number,
          "How many enemies it perceives within that"},
         [](const WordCall& call) { return count_members(call, GroupId::enemies); },
         Varies::seldom,
         Reads::enemies},
    Word{{"allies_near(range)",
          {Type::number},
          Type::number,
          "How many others of its faction are within that"},
         [](const WordCall& call) { return count_members(call, GroupId::allies); },
         Varies::freely,
         Reads::allies},
    Word{{"chance(share)",
          {Type::number},
          Type::truth,
          "True with that probability, from 0 to 1",
          true},
         [](const WordCall& call) { return truth_value(draw(call) < call.arguments[0].x); },
         Varies::seldom},
    Word{{"random_between(low, high)",
          {Type::number, Type::number},
          Type::number,
          "A random number",
          true},
         [](const WordCall& call) {
           const float low = call.arguments[0].x;
           return Value{low + (call.arguments[1].x - low) * draw(call)};
         },
         Varies::seldom},

    Word{{"entity.position", of_entity, Type::point, "Where the NPC believes it to be"},
         believed_position,
         Varies::seldom},
    Word{{"entity.distance", of_entity, Type::number, "Metres to there; infinite for nobody"},
         [](const WordCall& call) { return distance_to(call.agent, believed_position(call)); },
         Varies::seldom},
    Word{{"entity.bearing", of_entity, Type::number,
          "Degrees from straight ahead, to either side; 180 for nobody"},
         [](const WordCall& call) {
           const Agent& agent = call.agent;
           const Vec2 offset = flat(point_of(believed_position(call)) - agent.position());
           return Value{subject_of(call) == no_row
                            ? 180
                            : std::abs(wrap_degrees(yaw_of(offset) - agent.world.yaws[agent.row]))};
         },
         Varies::seldom},
    Word{{"entity.speed", of_entity, Type::number, "Metres a second"},
         [](const WordCall& call) {
           const Row row = subject_of(call);
           return Value{row == no_row ? 0 : length(call.agent.belief_of(row).velocity)};
         },
         Varies::seldom},
    Word{{"entity.visible", of_entity, Type::truth,
          "For an enemy, whether it is perceived now. For anyone else, whether nothing solid hides "
          "it"},
         [](const WordCall& call) {
           return truth_value(subject_of(call) != no_row && call.agent.perceives(subject_of(call)));
         },
         Varies::seldom},
    Word{{"entity.certainty", of_entity, Type::number,
          "1, or for a lost enemy a share that falls to 0 as it is forgotten"},
         [](const WordCall& call) {
           if (subject_of(call) == no_row) {
             return Value{0};
           }
           const senses::Awareness mind = call.agent.awareness();
           const Row contact = mind.known_contact(subject_of(call));
           return Value{contact == no_row ? 1 : mind.certainty(contact)};
         },
         Varies::seldom},
    Word{{"entity.hp", of_entity, Type::number, "Its health; 0 for nobody"},
         [](const WordCall& call) { return health(call.agent.world.entities, subject_of(call)); },
         Varies::seldom},
    Word{{"entity.hp_pct", of_entity, Type::number,
          "The same, from 0 to 100; 100 for an actor without health"},
         [](const WordCall& call) {
           return Value{call.agent.world.entities.hp_percent(subject_of(call))};
         },
         Varies::seldom},
    Word{{"entity.faction", of_entity, Type::faction, "As in `it.faction == players`"},
         [](const WordCall& call) {
           const Row row = subject_of(call);
           return content::index_value(
               raw(row == no_row ? FactionId::none : call.agent.world.entities.faction[row]));
         },
         Varies::seldom},
    Word{{"entity.lot", of_entity, Type::number,
          "A random number from 0 to 1, drawn for that entity", true},
         [](const WordCall& call) {
           const Row row = subject_of(call);
           return Value{row == no_row ? 0 : draw(call, call.agent.world.entities.id[row])};
         },
         Varies::seldom},
    Word{{"point.distance", {Type::point}, Type::number, "Metres to it; infinite for nowhere"},
         [](const WordCall& call) { return distance_to(call.agent, call.arguments[0]); }},

    Word{{"event.arrived", of_event, Type::truth, "Whether it has just come"},
         [](const WordCall& call) {
           return truth_value(call.agent.notice(std::uint64_t{1} << index_of(call.arguments[0])) !=
                              0);
         },
         Varies::seldom},
    Word{{"event.age", of_event, Type::number,
          "Seconds since it last came; infinite if it never has"},
         [](const WordCall& call) {
           const Tick at = record_of(call).at;
           return Value{at == Tick{0} ? HUGE_VALF : call.agent.world.now.seconds_since(at)};
         },
         Varies::with_time},
    Word{{"event.source", of_event, Type::entity, "Who caused it"},
         [](const WordCall& call) {
           return entity_value(call.agent.resolve(record_of(call).source));
         },
         Varies::seldom,
         Reads::enemies},
    Word{{"event.subject", of_event, Type::entity, "Whom it is about"},
         [](const WordCall& call) {
           return entity_value(call.agent.resolve(record_of(call).subject));
         },
         Varies::seldom,
         Reads::enemies},
    Word{{"event.position", of_event, Type::point, "Where its subject was, or else its source"},
         [](const WordCall& call) {
           const EventRecord record = record_of(call);
           return record.at == Tick{0} ? content::nowhere : point_value(record.position);
         },
         Varies::seldom},
    Word{{"event.value", of_event, Type::number, "The number that came with it"},
         [](const WordCall& call) { return Value{record_of(call).value}; },
         Varies::seldom},
};

template <typename T, std::size_t first_size, std::size_t second_size>
constexpr auto joined(const std::array<T, first_size>& first,
                      const std::array<T, second_size>& second) {
  std::array<T, first_size + second_size> all{};
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), all.begin()));
  return all;
}

constexpr auto all_words = joined(joined(plain_words, combat_words), tactical_words);

constexpr std::array<content::Group, 5> groups{{
    {"enemies", "Those that it perceives now"},
    {"remembered", "The enemies that it has lost and not yet forgotten"},
    {"allies", "The others of its faction, seen or not. It needs a range", true},
    {"threats", "Those on its threat list"},
    {"members", "Those of its squad, with itself"},
}};

constexpr std::array<content::Shorthand, 4> selectors{{
    {"nearest", "-it.distance", "The nearest"},
    {"weakest", "-it.hp", "The one with the least health"},
    {"random", "it.lot", "Any one, with equal chances"},
    {"most_threat", "it.threat", "The one with the most threat. Alone, it goes through `threats`",
     raw(GroupId::threats)},
}};

constexpr std::array<content::Shorthand, 1> shorthands{{
    {"last_attacker", "event.hit.source", "Whoever last hit it"},
}};

constexpr std::array<content::Shorthand, 4> events_of_every_world{{
    {"hit", "", "It was hurt. The source is the attacker, and the value is the damage"},
    {"noise", "", "It heard a noise. The value is the loudness"},
    {"sighted", "", "It began to perceive an enemy, which is the source"},
    {"lost", "", "It ceased to"},
}};

constexpr auto prefixes =
    joined(std::array<std::string_view, 3>{"world", "squad", "event"}, combat::figure_prefixes);

constexpr auto signatures = [] {
  std::array<content::Signature, all_words.size()> list{};
  for (std::size_t index = 0; index < list.size(); ++index) {
    list[index] = all_words[index].signature;
  }
  return list;
}();

}  // namespace

std::span<const Word> words() {
  return all_words;
}

float draw_of(const WordCall& call) {
  return draw(call);
}

const content::Lexicon& lexicon() {
  static constexpr content::Lexicon all{signatures, groups,   selectors,
                                        shorthands, prefixes, events_of_every_world};
  return all;
}

std::span<const content::Shorthand> stock_events() {
  return events_of_every_world;
}

void note_reads(const Expression& expression, Brain& brain) {
  using content::Op;
  constexpr std::array<Reads, groups.size()> by_group{Reads::enemies, Reads::enemies, Reads::allies,
                                                      Reads::threat, Reads::nothing};
  for (const content::Instruction& at : expression.code) {
    Reads reads = at.op == Op::word ? all_words[at.index].reads : Reads::nothing;
    if (at.op == Op::best || at.op == Op::count) {
      reads = by_group.at(at.detail);
    }
    brain.fights = brain.fights || reads == Reads::threat;
    brain.patrols = brain.patrols || reads == Reads::route;
    brain.reads_enemies = brain.reads_enemies || reads == Reads::enemies;
    brain.reads_allies = brain.reads_allies || reads == Reads::allies;
  }
}

}  // namespace throng::mind
