// What `why` tells of each kind of decision, and that tracing changes nothing.

#include "debug/case.hpp"
#include "debug/portrait.hpp"
#include "debug/tracer.hpp"
#include "sim/busy_world.hpp"

namespace throng::test {
namespace {

using Decisions = google::protobuf::RepeatedPtrField<v1::Decision>;

/// The last whose summary holds the text.
v1::Decision told(const Decisions& decisions, const std::string& text) {
  std::string all;
  for (int place = decisions.size(); place-- > 0;) {
    const v1::Decision* decision = &decisions[place];
    if (decision->summary().find(text) != std::string::npos) {
      return *decision;
    }
    all += decision->summary() + "\n";
  }
  FAIL("no decision says '" << text << "' among:\n" << all);
  return {};
}

v1::Candidate candidate_in(const v1::Decision& decision, const std::string& name) {
  for (const v1::Candidate& candidate : decision.candidates()) {
    if (candidate.name().starts_with(name)) {
      return candidate;
    }
  }
  FAIL("no candidate is called '" << name << "' in " << decision.DebugString());
  return {};
}

constexpr const char* sentry_world = R"(
factions: {wild: {hostile: [players]}}
vars: {alarm: 0}
archetypes: {sentry: {faction: wild, brain: sentry}}
brains:
  sentry:
    states:
      watch:
        do: stand
        transitions:
          - {on: hit, to: cower}
          - {after: 500, to: cower}
          - {when: world.alarm > 2, to: hide}
          - {when: enemy.distance < 5, to: {cower: 75, hide: 25}}
          - {when: hp < 1, to: hide}
      cower: {do: stand}
      hide: {do: stand}
spawns: [{archetype: sentry, key: sam, at: [0, 0, 0]}]
)";

constexpr const char* brawl_world = R"(
factions: {wild: {hostile: [players]}}
skills:
  bite: {damage: 1, cooldown: 1}
  howl: {shape: none, priority: 2, cooldown: 100, when: hp_pct < 50}
  spit: {priority: 1, min_range: 6, max_range: 9, damage: 1, cooldown: 100}
archetypes:
  wolf:
    faction: wild
    brain: melee
    hp: 1000
    leash: 10
    vars: {aggro_radius: 5}
    skills: [bite, howl, spit]
spawns: [{archetype: wolf, key: rex, at: [0, 0, 0]}]
)";

}  // namespace

TEST_CASE("a transition is told with its place, values, roll, input and alternatives") {
  Case log(sentry_world, R"(
{"tick": 1, "setActor": {"key": "p1", "position": {"x": 15}}}
{"tick": 70, "setActor": {"key": "p1", "position": {"x": 3}}}
{"tick": 71, "setActor": {"key": "far", "position": {"x": 19}}})",
           120);
  const v1::Decision before = told(log.why("sam", 60).standing(), "stays in watch");
  CHECK(value_in(candidate_in(before, "to cower or hide").checks(0).values(), "enemy.distance") ==
        "15");

  const v1::Explanation why = log.why("sam", 120);
  const v1::Decision turn = told(why.decisions(), "goes from watch to " + why.state());
  CHECK(turn.tick() == 70);
  CHECK_THAT(turn.place(), contains(log.line_of("enemy.distance < 5")));
  REQUIRE(turn.candidates_size() == 5);
  CHECK(turn.candidates(0).verdict() == "no such event has come");
  CHECK(turn.candidates(1).verdict() == "3.5 s of 500 s have passed");
  CHECK(turn.candidates(2).checks(0).result() == "false");
  CHECK(value_in(turn.candidates(2).checks(0).values(), "world.alarm") == "0");
  CHECK(turn.candidates(3).is_chosen());
  CHECK(value_in(turn.candidates(3).checks(0).values(), "enemy") == "p1");
  CHECK(value_in(turn.candidates(3).checks(0).values(), "enemy.distance") == "3");
  CHECK_THAT(turn.candidates(4).verdict(), contains("not tried"));

  const std::string lead = "cower 75%, hide 25%; drew ";
  REQUIRE(turn.roll().starts_with(lead));
  CHECK((std::stof(turn.roll().substr(lead.size())) < 75 ? "cower" : "hide") == why.state());
  REQUIRE(turn.causes_size() == 1);
  CHECK(turn.causes(0).command() == R"({"tick":70,"setActor":{"key":"p1","position":{"x":3}}})");
}

TEST_CASE("the input behind an event or a variable is named") {
  const bool is_hit = GENERATE(true, false);
  Case log(sentry_world,
           is_hit ? R"({"tick": 30, "damage": {"target": {"key": "sam"}, "amount": 7}})"
                  : R"({"tick": 30, "setVariable": {"name": "alarm", "number": 3}})",
           40);
  const v1::Decision turn = told(log.why("sam", 40).decisions(), "goes from watch");
  REQUIRE(turn.causes_size() == 1);
  CHECK_THAT(turn.causes(0).command(), contains(is_hit ? "damage" : "setVariable"));
  CHECK(value_in(turn.values(), "event.hit") == (is_hit ? "came at tick 30 with the value 7" : ""));
}

TEST_CASE("within a tick, what befell an NPC before its turn is told before what it then decided") {
  Case log(brawl_world, R"(
{"tick": 1, "setActor": {"key": "mage", "position": {"x": 9}}}
{"tick": 30, "damage": {"source": {"key": "mage"}, "target": {"key": "rex"}, "amount": 7}})",
           31);
  const v1::Explanation why = log.why("rex", 31);
  std::vector<std::string> kinds;
  for (const v1::Decision& decision : why.decisions()) {
    if (decision.tick() == 30) {
      kinds.push_back(decision.kind());
    }
  }
  CAPTURE(kinds);
  REQUIRE(kinds.size() > 1);
  CHECK(kinds[0] == "pull");
}

TEST_CASE("what began a state is told however long ago it was, for two short seeks") {
  Case log(sentry_world, R"({"tick": 130, "setVariable": {"name": "alarm", "number": 3}})", 3000);
  const v1::Explanation why = log.why("sam", 2990, 1);
  CHECK(told(why.decisions(), "goes from watch to hide").tick() == 130);
  CHECK(log.playback->ticks_made() < 150);
}

TEST_CASE("a tree's branch is told with the conditions that failed before it") {
  Case log(R"(
vars: {fire: false}
archetypes: {monk: {brain: monk}}
brains:
  monk:
    vars: {thirst: 4}
    tree:
      reactive_selector:
        - {name: drink, sequence: [{condition: thirst > 5}, stand]}
        - {name: panic, sequence: [{condition: world.fire and chance(1)}, {random: [{wait: 900}, {wait: 800}]}]}
        - {name: pray, wait: 1000}
spawns: [{archetype: monk, key: mo, at: [0, 0, 0]}]
)",
           R"({"tick": 1500, "setVariable": {"name": "fire", "flag": true}})", 1510);
  const v1::Explanation calm = log.why("mo", 1400);
  CHECK(told(calm.decisions(), "begins pray").tick() == 1);
  CHECK(told(calm.standing(), "keeps to pray").candidates_size() == 3);

  const v1::Decision branch = told(log.why("mo", 1500).decisions(), "begins panic > wait");
  CHECK(value_in(candidate_in(branch, "drink").checks(0).values(), "thirst") == "4");
  const v1::Check check = candidate_in(branch, "panic > condition").checks(0);
  CHECK_THAT(check.place(), contains(log.line_of("name: panic")));
  CHECK_THAT(value_in(check.values(), "chance(1)"), contains("true (drew 0."));
  CHECK_THAT(branch.roll(), contains("50%"));
  CHECK(branch.causes(0).tick() == 1500);
}

TEST_CASE("a plan is told with its facts, goals and costs, and a choice with its scores") {
  Case log(
      R"(
archetypes: {cook: {brain: cook}, cat: {brain: cat}}
brains:
  cook:
    vars: {has_wood: false, is_fed: false, has_gold: false}
    planner:
      goals:
        dine: {wants: [is_fed], priority: 2}
        retire: {wants: [has_gold], priority: 9}
      actions:
        buy: {needs: [has_gold], gives: [has_wood], do: {wait: 1}}
        chop: {gives: [has_wood], cost: 3, do: {wait: 1}}
        eat: {needs: [has_wood], gives: [is_fed], do: {wait: 1}}
  cat:
    vars: {hunger: 0.2}
    utility:
      options:
        nap: {score: 0.5}
        hunt: {score: hunger}
spawns: [{archetype: cook, key: ada, at: [0, 0, 0]}, {archetype: cat, key: tom, at: [5, 0, 0]}]
)",
      R"({"tick": 9, "setVariable": {"npc": {"key": "tom"}, "name": "hunger", "number": 0.75}})",
      30);
  const v1::Explanation cook = log.why("ada", 30);
  CHECK_THAT(told(cook.decisions(), "finds no plan for retire").place(),
             contains(log.line_of("retire:")));
  const v1::Decision plan = told(cook.decisions(), "plans for dine: chop, eat");
  CHECK(value_in(plan.values(), "has_wood") == "false");
  CHECK(candidate_in(plan, "goal retire").verdict() == "it has no plan");
  CHECK(candidate_in(plan, "step buy").verdict() == "it costs 1, and first needs has_gold");
  CHECK(candidate_in(plan, "step chop").is_chosen());
  CHECK_THAT(told(cook.decisions(), "takes the step eat").place(), contains(log.line_of("eat:")));

  const v1::Decision choice = told(log.why("tom", 30).decisions(), "chooses hunt over nap");
  CHECK(candidate_in(choice, "nap").verdict() == "scores 0.5");
  CHECK(candidate_in(choice, "hunt").verdict() == "scores 0.75");
  CHECK(choice.causes(0).tick() == 9);
}

TEST_CASE("a player under the floor is remarked on, and one who jumps or is far away is not") {
  Case log(brawl_world, R"(
{"tick": 1, "setActor": {"key": "mole", "position": {"x": 2, "y": -10}}}
{"tick": 1, "setActor": {"key": "hare", "position": {"x": 15, "y": 2}}}
{"tick": 1, "setActor": {"key": "far", "position": {"x": 22, "y": -10, "z": 22}}})",
           5);
  const v1::Explanation why = log.why("rex", 5);
  CHECK(told(why.standing(), "mole is 10 m under the ground").kind() == "remark");
  CHECK(std::count_if(why.standing().begin(), why.standing().end(),
                      [](const v1::Decision& each) { return each.kind() == "remark"; }) == 1);
}

TEST_CASE("a fight is told: the pull, each skill, a change of victim, and the leash") {
  Case log(brawl_world, R"(
{"tick": 1, "setActor": {"key": "tank", "position": {"x": 8}}}
{"tick": 1, "setActor": {"key": "mage", "position": {"x": -18}}}
{"tick": 20, "setActor": {"key": "tank", "position": {"x": 1.5}}}
{"tick": 40, "damage": {"source": {"key": "tank"}, "target": {"key": "rex"}, "amount": 100}}
{"tick": 60, "damage": {"source": {"key": "mage"}, "target": {"key": "rex"}, "amount": 120}}
{"tick": 80, "damage": {"source": {"key": "mage"}, "target": {"key": "rex"}, "amount": 20}})",
           190);
  const v1::Decision calm = told(log.why("rex", 15).standing(), "attacks nobody");
  CHECK(value_in(calm.values(), "aggro") == "5 m");
  CHECK(candidate_in(calm, "tank").verdict() == "it is 8 m away");

  const v1::Explanation early = log.why("rex", 70);
  CHECK(value_in(told(early.decisions(), "attacks tank").values(), "distance") == "1.5 m");
  const v1::Decision bite = told(early.decisions(), "casts bite at tank");
  CHECK_THAT(bite.place(), contains(log.line_of("bite:")));
  CHECK(candidate_in(bite, "howl").checks(0).result() == "false");
  CHECK_THAT(candidate_in(bite, "spit").verdict(), contains("is under its 6 m"));
  CHECK(candidate_in(told(early.standing(), "keeps to tank"), "mage").verdict() ==
        "threat 120; at range it takes over 130 (130% of 100)");

  const v1::Explanation late = log.why("rex", 190);
  const v1::Decision turn = told(late.decisions(), "turns from tank to mage: threat");
  CHECK(turn.tick() == 80);
  CHECK_THAT(turn.causes().rbegin()->command(), contains(R"("amount":20)"));
  const v1::Decision evade = told(late.decisions(), "evades");
  CHECK_THAT(evade.place(), contains(log.line_of("leash: 10")));
  CHECK(value_in(evade.values(), "leash") == "10 m");
  CHECK(std::stof(value_in(evade.values(), "distance")) == Approx(10.15).margin(0.15));
}

TEST_CASE("one that has died is told of up to its death") {
  Case log(brawl_world, R"(
{"tick": 1, "setActor": {"key": "tank", "position": {"x": 2}}}
{"tick": 30, "damage": {"source": {"key": "tank"}, "target": {"key": "rex"}, "amount": 5000}})",
           200);
  const v1::Explanation why = log.why("rex", 200);
  CHECK(why.state() == "gone");
  CHECK(told(why.decisions(), "is killed by tank").causes().rbegin()->tick() == 30);
  CHECK_THROWS_WITH(log.why("tank", 20), contains("moved by the game"));
  CHECK_THROWS_WITH(log.why("nobody", 20), contains("no living entity has the key 'nobody'"));
}

TEST_CASE("the order that an NPC obeys is told, however old, with its command") {
  Case log(sentry_world, R"(
{"tick": 5, "order": {"npc": {"key": "sam"}, "moveTo": {"x": 9}}}
{"tick": 10, "order": {"npc": {"key": "sam"}, "hold": {}}})",
           1000);
  const v1::Explanation why = log.why("sam", 1000, 1);
  const v1::Decision order = told(why.decisions(), "is ordered");
  CHECK(order.summary() == "is ordered: hold");
  CHECK_THAT(order.causes(0).command(), contains(R"({"tick":10,"order")"));
  CHECK(told(why.standing(), "obeys an order").tick() == 1000);
}

TEST_CASE("a choice, a plan and a branch inside a state are traced back past newer decisions") {
  Case log(R"(
archetypes: {monk: {brain: monk}}
brains:
  monk:
    vars: {is_done: false}
    states:
      day:
        do:
          utility:
            options:
              work:
                score: 1
                do:
                  planner:
                    goals: {finish: {wants: [is_done]}}
                    actions: {toil: {gives: [is_done], do: [{wait: 10}, {name: slog, wait: 900}]}}
spawns: [{archetype: monk, key: mo, at: [0, 0, 0]}]
)",
           "", 1500);
  const v1::Explanation why = log.why("mo", 1500, 1);
  for (const char* text : {"starts in day", "chooses work", "plans for finish",
                           "takes the step toil", "begins slog"}) {
    CHECK(told(why.decisions(), text).tick() < 210);
  }
}

TEST_CASE("an input that cannot have reached the NPC is not named") {
  Case log(R"(
signals: [bell]
squad_vars: {alarm: 0}
archetypes: {guard: {brain: guard}}
brains:
  guard:
    states:
      calm: {do: stand, transitions: [{when: squad.alarm > 0, to: alert}]}
      alert: {do: stand, transitions: [{on: bell, to: {alert: 1}}, {on: bell, to: gone}]}
      gone: {do: stand}
spawns:
  - {archetype: guard, key: a, squad: red, at: [0, 0, 0]}
  - {archetype: guard, key: b, squad: blue, at: [15, 0, 0]}
)",
           R"(
{"tick": 10, "setVariable": {"squad": "red", "name": "alarm", "number": 1}}
{"tick": 10, "setVariable": {"squad": "blue", "name": "alarm", "number": 0}}
{"tick": 20, "signal": {"name": "bell", "radius": 3, "position": {"x": 1}}}
{"tick": 20, "signal": {"name": "bell", "radius": 1, "position": {"x": 15}}})",
           30);
  const v1::Explanation why = log.why("a", 30);
  for (const auto& [summary, command] :
       {std::pair{"to alert", "red"}, {"to gone", R"("radius":3)"}}) {
    const v1::Decision turn = told(why.decisions(), summary);
    REQUIRE(turn.causes_size() == 1);
    CHECK_THAT(turn.causes(0).command(), contains(command));
  }
}

TEST_CASE("sleep is told, and so is a roll that left the state as it was") {
  Case log(R"(
activity: {}
archetypes: {owl: {brain: owl}}
brains:
  owl:
    states:
      perch: {do: stand, transitions: [{when: hp > 0, to: {perch: 1, fly: 0}}]}
      fly: {do: stand}
spawns: [{archetype: owl, key: hoot, at: [0, 0, 0]}]
)",
           R"(
{"tick": 1, "setActor": {"key": "p1", "position": {"x": 5}}}
{"tick": 40, "despawn": {"key": "p1"}})",
           500);
  const v1::Explanation why = log.why("hoot", 500);
  CHECK_THAT(told(why.decisions(), "rolls, and stays in perch").roll(),
             contains("perch 100%, fly 0%"));
  CHECK(told(why.decisions(), "falls asleep").tick() >= 40);
  CHECK(told(why.standing(), "it sleeps").tick() == 500);
  CHECK(told(why.standing(), "stays in perch").tick() < 500);
}

TEST_CASE("watching and portraying the NPCs of a busy world changes no hash") {
  const sim::LoadedWorld world = busy_world();
  sim::Simulation plain(world.content, {});
  sim::Simulation watched(world.content, {.threads = 2});
  std::set<std::string> kinds;
  std::size_t squad_decisions = 0;
  for (std::uint64_t tick = 1; tick <= 600; ++tick) {
    const sim::World& own = watched.examine("");
    const Entities& entities = own.state().entities;
    v1::Portrait portrait;
    for (auto row = static_cast<Row>(tick % 20); row < entities.rows(); row += 20) {
      if (is_shown(entities.kind[row])) {
        debug::portray(own, row, portrait = {});
      }
    }
    debug::Tracer tracer("", entities.id[static_cast<Row>(tick * 7 % entities.rows())]);
    tracer.prepare(watched);
    watched.set_witness(&tracer);
    const std::vector<sim::Command> commands = busy_commands(tick);
    REQUIRE(watched.step(commands).hash == plain.step(commands).hash);
    watched.set_witness(nullptr);
    tracer.note_events(watched);
    for (const debug::Traced& traced : tracer.standing()) {
      kinds.insert(traced.decision.kind());
      squad_decisions += traced.is_of_squad ? 1 : 0;
    }
  }
  CHECK(kinds.contains("transition"));
  CHECK(kinds.contains("branch"));
  CHECK(kinds.contains("target"));
  CHECK(squad_decisions > 0);
}

}  // namespace throng::test
