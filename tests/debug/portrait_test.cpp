// What `inspect` and `find` read of an NPC.

#include "debug/case.hpp"
#include "debug/search.hpp"

namespace throng::test {
namespace {

using Names = std::vector<std::string>;

Names active_nodes(const v1::Portrait& portrait) {
  Names names;
  for (const v1::BrainNode& node : portrait.nodes()) {
    if (node.is_active()) {
      names.push_back(node.kind() + (node.name().empty() ? "" : " " + node.name()));
    }
  }
  return names;
}

std::vector<std::uint64_t> ticks_found(Case& log, const std::string& condition,
                                       std::uint64_t from = 0) {
  std::vector<std::uint64_t> ticks;
  debug::search(*log.playback, {condition, {}, "", Tick{from}, log.archive->last_tick()},
                [&](const debug::Match& match) {
                  ticks.push_back(raw(match.tick));
                  return true;
                });
  return ticks;
}

}  // namespace

TEST_CASE("a portrait shows where an NPC stands in brains that nest") {
  Case log(R"(
vars: {season: spring}
archetypes: {elf: {brain: elf}}
brains:
  elf:
    vars: {has_wood: false, is_warm: false, spot: [1, 0, 2]}
    states:
      day:
        states:
          rest: {do: stand, transitions: [{after: 1, to: work}]}
          work:
            do:
              parallel:
                - [{wait: 0.5}, {name: hum, wait: 100}]
                - planner:
                    goals: {warm: {wants: [is_warm]}}
                    actions:
                      chop: {gives: [has_wood], do: {wait: 0.2}}
                      burn: {needs: [has_wood], gives: [is_warm], do: {move_to: [15, 0, 0]}}
spawns: [{archetype: elf, key: el, at: [0, 0, 0]}]
)",
           "", 50);
  CHECK(active_nodes(log.portrait("el", 10)) ==
        Names{"machine", "state day", "state rest", "stand"});
  const v1::Portrait busy = log.portrait("el", 50);
  CHECK(active_nodes(busy) == Names{"machine", "state day", "state work", "parallel", "sequence",
                                    "wait hum", "planner", "goal warm", "step burn", "move_to"});
  CHECK(Names(busy.state_path().begin(), busy.state_path().end()) == Names{"day", "work", "burn"});
  REQUIRE(busy.plans_size() == 1);
  CHECK(busy.plans(0).steps_size() == 2);
  CHECK(busy.plans(0).done() == 1);
  CHECK(value_in(busy.blackboard(), "has_wood") == "true");
  CHECK(value_in(busy.blackboard(), "spot") == "[1, 0, 2]");
  CHECK(value_in(busy.blackboard(), "world.season") == "'spring'");
  REQUIRE(busy.walk().path_size() == 2);
  CHECK(busy.walk().path(0).x() == busy.position().x());
  CHECK(busy.walk().path(1).x() == Approx(15));
}

TEST_CASE("a portrait shows senses, threat, effects, cooldowns and the way round an obstacle") {
  Case log(R"(
factions: {wild: {hostile: [players]}}
obstacles: {wall: {at: [5, 0, 0], size: [1, 2, 8]}}
effects: {rage: {duration: 10, stacking: stack, max_stacks: 5}}
skills: {roar: {shape: none, cooldown: 20}}
archetypes: {ogre: {faction: wild, brain: melee, hp: 500, skills: [roar], senses: {sight: 25, fov: 270}}}
spawns: [{archetype: ogre, key: og, at: [0, 0, 0], yaw: 90}]
)",
           R"(
{"tick": 1, "setActor": {"key": "a", "position": {"x": 12}}}
{"tick": 1, "setActor": {"key": "b", "position": {"x": 14}}}
{"tick": 1, "damage": {"source": {"key": "b"}, "target": {"key": "og"}, "amount": 5}}
{"tick": 1, "damage": {"source": {"key": "a"}, "target": {"key": "og"}, "amount": 50}}
{"tick": 1, "applyEffect": {"target": {"key": "og"}, "effect": "rage", "stacks": 2}})",
           41);
  const v1::Portrait ogre = log.portrait("og", 41);

  CHECK(ogre.senses().fov() == 270);
  CHECK(ogre.senses().contacts_size() == 2);
  REQUIRE(ogre.threat_size() == 2);
  CHECK(ogre.threat(0).who().name() == "a");
  CHECK(ogre.threat(0).amount() == 50);
  CHECK(ogre.threat(0).is_victim());
  CHECK(ogre.effects(0).stacks() == 2);
  CHECK(ogre.effects(0).seconds_left() == Approx(8));
  CHECK(ogre.cooldowns(0).name() == "roar");
  CHECK(ogre.cooldowns(0).seconds_left() == Approx(18).margin(0.2));
  REQUIRE(ogre.walk().path_size() >= 3);
  CHECK(std::abs(ogre.walk().path(1).z()) > 4);
  CHECK(log.portrait("a", 41).nodes().empty());
}

TEST_CASE("a search finds each time that a condition becomes true, and no other") {
  Case log(R"(
archetypes: {ox: {hp: 100, brain: ox}, stone: {}}
brains:
  ox:
    vars: {mood: 0}
    states:
      graze: {do: stand, transitions: [{when: hp < 50, to: sulk}]}
      sulk: {do: stand, transitions: [{when: hp >= 50, to: graze}]}
spawns: [{archetype: ox, key: ox, at: [0, 0, 0]}, {archetype: stone, at: [9, 0, 0]}]
)",
           R"(
{"tick": 10, "setHealth": {"target": {"key": "ox"}, "hp": 20}}
{"tick": 60, "setHealth": {"target": {"key": "ox"}, "hp": 90}}
{"tick": 100, "setHealth": {"target": {"key": "ox"}, "hp": 10}})",
           100);
  using Ticks = std::vector<std::uint64_t>;
  CHECK(ticks_found(log, "hp < 50") == Ticks{10, 100});
  CHECK(ticks_found(log, "hp < 50", 10) == Ticks{10, 100});
  CHECK(ticks_found(log, "hp < 50", 11) == Ticks{100});
  CHECK(ticks_found(log, "state == 'graze' and mood == 0") == Ticks{0, 60});
  CHECK(ticks_found(log, "archetype == 'stone' and not evading") == Ticks{0});
  CHECK_THROWS_WITH(ticks_found(log, "state == 'sulking'"), contains("did you mean 'sulk'"));
  CHECK_THROWS_WITH(ticks_found(log, "hp < moood"), contains("--where:1:6"));
}

TEST_CASE("a search matches a state that holds others, and an event in its own tick") {
  Case log(R"(
archetypes: {ox: {hp: 100, brain: ox}}
brains:
  ox:
    states:
      calm:
        states:
          chew: {do: stand, transitions: [{after: 1, to: doze}]}
          doze: {do: stand}
        transitions: [{on: hit, to: sulk}]
      sulk: {do: stand}
spawns: [{archetype: ox, key: ox, at: [0, 0, 0]}]
)",
           R"({"tick": 50, "damage": {"target": {"key": "ox"}, "amount": 1}})", 60);
  using Ticks = std::vector<std::uint64_t>;
  CHECK(ticks_found(log, "state == 'calm' and state != 'chew'") == Ticks{20});
  CHECK(ticks_found(log, "state != 'calm'") == Ticks{50});
  CHECK(ticks_found(log, "event.hit") == Ticks{50});
}

}  // namespace throng::test
