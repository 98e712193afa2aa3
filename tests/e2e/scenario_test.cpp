// `throng test`: that each kind of expectation can both pass and fail, and what a run leaves
// behind.

#include <fmt/core.h>

#include <filesystem>

#include "content/files.hpp"
#include "e2e/program.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// Tom dozes, which is inside `calm`, until he is hurt. No hare is spawned.
constexpr const char* den_world = R"(map: yard.obj
factions: {wild: {}}
archetypes:
  bear: {faction: wild, brain: bear}
  hare: {brain: roamer}
  ox: {speed: 2}
brains:
  bear:
    states:
      calm: {states: {doze: {do: stand}}, transitions: [{when: hp < 100, to: angry}]}
      angry: {do: stand}
spawns:
  - {archetype: bear, key: tom, at: [5, 0, 5], yaw: 180}
  - {archetype: bear, count: 3, at: [-12, 0, -12], radius: 4}
  - {archetype: ox, key: ox, at: [-10, 0, 10]}
)";

/// In 6 s: p1 walks 4 m along X and 3 m along Z from 1 s on, Tom is hit at 2, 3 and 4 s, and the ox
/// follows p1 until it is killed at 5 s.
constexpr const char* den_inputs = R"(
      - {setActor: {key: p1, position: [1, 0, 2]}}
      - {at: 1, walk: {key: p1, to: [[5, 0, 2], [5, 0, -1]], speed: 2}}
      - {at: 2, every: 1, until: 4, damage: {source: p1, target: tom, amount: 25}}
      - {tick: 10, order: {npc: {key: ox}, follow: p1}}
      - {at: 5, damage: {source: tom, target: ox, amount: 100}}
      - {at: 5.5, spawn: {key: late, archetype: ox, position: {x: 15, z: 15}}}
)";

class Den {
 public:
  Den() {
    folder.write("yard.obj", yard_obj);
    folder.write("world.yaml", den_world);
  }

  Outcome run(const std::string& text, const Arguments& flags = {}) const {
    Arguments arguments{"test", folder.write("den.test.yaml", text), "--logs", folder.path("logs")};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run_throng(arguments);
  }

  /// The expectation is on line 5, at column 14.
  Outcome expect(const std::string& expectation, const std::string& inputs = den_inputs) const {
    return run(
        fmt::format("world: world.yaml\nscenarios:\n  one:\n    duration: 6\n    expect: [{}]\n    "
                    "inputs: {}\n",
                    expectation, inputs));
  }

  void check_passes(const std::string& expectation, const std::string& inputs = den_inputs) const {
    const Outcome outcome = expect(expectation, inputs);
    CAPTURE(expectation, outcome.out, outcome.err);
    CHECK(outcome.code == 0);
  }

  void check_fails(const std::string& expectation, const std::string& seen) const {
    const Outcome outcome = expect(expectation);
    CAPTURE(expectation, outcome.err);
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, contains("den.test.yaml:5:14: expected") && contains(seen));
  }

  void check_fault(const std::string& expectation, const std::string& cause,
                   const std::string& inputs = den_inputs) const {
    const Outcome outcome = expect(expectation, inputs);
    CAPTURE(expectation, inputs, outcome.out);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, contains("den.test.yaml:") && contains(cause));
  }

  ScratchFolder folder;
};

}  // namespace

TEST_CASE("a scenario's windows open and close at their ticks") {
  const Den den;
  den.check_passes("{by: 2, npc: tom, hp: 75}");
  den.check_fails("{by: 39 ticks, npc: tom, hp: 75}", "at 1.95 s (tick 39): tom: hp 100");
  den.check_passes("{after: 59 ticks, npc: tom, hp: 75}");
  den.check_fails("{after: 3, by: 5, npc: tom, hp: 75}", "at 5 s (tick 100): tom: hp 25");
  den.check_passes("{at: 3, npc: tom, hp: 50}, {tick: 59, npc: tom, hp: 75}, {npc: tom, hp: 25}");
  den.check_fails("{npc: tom, hp: 50}", "at 6 s (tick 120)");
  den.check_passes("{always: {npc: tom, hp: {min: 50}}, until: 3.95}, {always: {actor: p1, y: 0}}");
  den.check_fails("{always: {npc: tom, hp: {min: 50}}, until: 4}", "at 4 s (tick 80): tom: hp 25");
  den.check_passes("{never: {npc: tom, hp: {min: 75}}, after: 3}");
  den.check_fails("{never: {npc: tom, hp: {min: 75}}, after: 2.95}", "(tick 59): tom: hp 75");
}

TEST_CASE("each check on an entity passes and fails as it should") {
  const Den den;
  den.check_passes("{at: 1, npc: tom, state: doze}, {at: 1, npc: tom, state: [angry, calm]}");
  den.check_fails("{at: 3, npc: tom, state: calm}", "tom: state angry");
  den.check_fails("{never: {npc: tom, state: calm}}", "tom: state doze");
  den.check_passes("{at: 2, npc: ox, target: p1, link: none}, {at: 0, npc: ox, target: none}");
  den.check_fails("{at: 2, npc: ox, target: [tom, none]}", "ox: target p1");
  den.check_fails("{at: 2, npc: ox, link: jump}", "ox: link none");
  den.check_passes("{at: 2, actor: p1, x: 3, y: 0, z: 2, speed: 2, yaw: 90}");
  den.check_passes("{at: 4, actor: p1, x: 5, z: 0, yaw: {min: 170, max: 190}}, {actor: p1, z: -1}");
  den.check_passes("{at: 1, npc: tom, yaw: -180}, {at: 2, actor: p1, yaw: 450}");
  den.check_fails("{at: 2, actor: p1, x: 3.1}", "p1: x 3");
  den.check_fails("{at: 2, actor: p1, y: {min: 1}}", "p1: y 0");
  den.check_fails("{at: 2, actor: p1, x: 3, z: {max: 1.9}}", "p1: x 3, z 2");
  den.check_fails("{at: 2, actor: p1, speed: {max: 1}}", "p1: speed 2");
  den.check_fails("{at: 2, actor: p1, yaw: {min: -80, max: 80}}", "p1: yaw 90");
  den.check_passes("{at: 3, npc: tom, near: p1, within: 3.1}, {at: 3, actor: p1, near: [5, 0, 3]}");
  den.check_fails("{at: 3, npc: tom, near: p1, within: 2.9}", "m from p1, at [5.00, ");
  den.check_passes("{at: 0, actor: p1, from: [4, 0, 6], distance: 5}");
  den.check_fails("{at: 3, npc: tom, from: p1, distance: {min: 4}}", "m from p1");
  den.check_fails("{at: 6, npc: tom, from: ox, distance: {min: 1}}", "no ox to measure from");
}

TEST_CASE("a check on one who is not there shows nothing") {
  const Den den;
  den.check_passes("{at: 5, npc: ox, alive: false}, {always: {npc: tom, alive: true}}");
  den.check_passes("{never: {npc: ox, alive: true}, after: 5}, {never: {npc: late, alive: false}}");
  den.check_fails("{by: 4.95, npc: ox, alive: false}", "ox is alive");
  den.check_fails("{by: 5, npc: late, alive: false}", "late does not exist yet");
  den.check_fails("{always: {npc: ox, hp: 100}}", "at 5 s (tick 100): ox is gone");
  den.check_fails("{never: {npc: ox, hp: 1}, after: 5}", "nobody to check");
  den.check_fails("{by: 6, archetype: hare, hp: 100}", "archetype hare has 0 alive");
  den.check_fails("{by: 6, archetype: hare, hp: 1, count: 0}", "archetype hare has 0 alive");
  den.check_fails("{never: {archetype: hare, hp: 1}}", "nobody to check");
}

TEST_CASE("a group is all of its members, or any under never, unless it is counted") {
  const Den den;
  den.check_passes("{at: 1, archetype: bear, state: calm}, {faction: players, count: 1}");
  den.check_fails("{at: 3, archetype: bear, state: calm}", "3 in 4 (75%)");
  den.check_fails("{never: {faction: wild, state: angry}}", "true of tom: state angry");
  den.check_passes("{never: {archetype: bear, state: angry, count: {min: 2}}}");
  den.check_passes("{archetype: bear, state: angry, percent: {min: 20, max: 30}, count: 1}");
  den.check_fails("{archetype: bear, state: angry, percent: {min: 26}}", "1 in 4 (25%)");
  den.check_passes("{at: 5, archetype: ox, count: 0}");
  den.check_fails("{archetype: bear, count: {max: 3}}", "archetype bear has 4 alive");
}

TEST_CASE("events are matched by field, counted, and taken in order") {
  const Den den;
  den.check_passes("{at: 5, event: {kind: died, key: ox, source: tom, z: {min: -20}, tick: 100}}");
  den.check_fails("{by: 4.95, event: died}", "there was no event of that kind");
  den.check_fails("{event: {kind: died, source: p1}}", R"({"tick":100,"kind":"died")");
  den.check_fails("{event: {kind: died, source: none}}", "it came 0 times");
  den.check_fails("{event: {kind: died, x: {min: 19}}}", "it came 0 times");
  den.check_passes("{event: {kind: spawned, source: none}, count: 2}, {event: stuck, count: 0}");
  den.check_passes("{after: 1, event: {kind: [spawned, died]}, count: 2}");
  den.check_fails("{event: spawned, count: 1}", "at 5.5 s (tick 110): it came 2 times");
  den.check_fails("{event: spawned, count: {min: 3}}", "at 6 s (tick 120): it came 2 times");
  den.check_passes("{never: {event: {reason: stuck}}}, {never: {event: died}, until: 4.95}");
  den.check_fails("{never: {event: {reason: npc_gone}}}", R"("kind":"order_failed")");
  den.check_passes("{events: [{key: p1}, died, {id: late}]}, {never: {events: [died, {key: p1}]}}");
  den.check_fails("{events: [died, {key: p1}]}", "1 of its 2 events");
  den.check_fails("{events: [died, died]}", "1 of its 2 events");
  den.check_fails("{never: {events: [died, spawned]}}", "(tick 110)");
}

TEST_CASE("a refusal fails a scenario unless it is expected, and then its absence does") {
  const Den den;
  const std::string sound = "{npc: tom, alive: true}";
  den.check_passes("", "[{at: 1, spawn: {archetype: nope}, refused: no archetype}]");
  const auto check_breach = [&](const std::string& input, const std::string& seen) {
    const Outcome outcome = den.expect(sound, "[" + input + "]");
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, contains("den.test.yaml:6:14") && contains("(tick 20): " + seen));
  };
  check_breach("{at: 1, spawn: {archetype: nope}}", "it was refused: there is no archetype");
  check_breach("{at: 1, spawn: {archetype: nope}, refused: no ground}", "it was refused");
  check_breach("{at: 1, despawn: ox, refused: nobody}", "it was applied");
  check_breach("{at: 1, walk: {key: p9, to: [1, 0, 1]}}", "it was refused");
}

TEST_CASE("a walk ends when its actor dies, is put elsewhere or starts another") {
  const Den den;
  const std::string walk = "[{at: 1, walk: {key: p1, from: [0, 0, 0], to: [18, 0, 0]}}, ";
  den.check_passes("{at: 2, actor: p1, x: 4}, {actor: p1, x: 18}",
                   walk + "{at: 2, setActor: {key: p1, hp: 5}}]");
  den.check_passes(
      "{never: {actor: p1, alive: true}, after: 2}",
      walk + "{at: 1, setActor: {key: p1, hp: 5}}, " + "{at: 2, damage: {target: p1, amount: 5}}]");
  den.check_passes("{actor: p1, x: -3}",
                   walk + "{at: 2, setActor: {key: p1, position: [-3, 0, 0]}}]");
  den.check_passes("{actor: p1, x: 4, z: 2}", walk + "{at: 2, walk: {key: p1, to: [4, 0, 2]}}]");
  den.check_passes("{at: 1, npc: tom, hp: 80}, {npc: tom, hp: 70}",
                   "[{every: 1 tick, until: 1.5, damage: {target: tom, amount: 1}}]");
}

TEST_CASE("an expectation that could not fail, or could not pass, is a fault of the file") {
  const Den den;
  den.check_fault("", "3:3: the scenario expects nothing");
  den.check_fault("{never: {npc: tim, hp: 1}}",
                  "5:28: there is no entity named 'tim'; did you mean");
  den.check_fault("{never: {npc: tom, state: angy}}", "did you mean 'angry'?");
  den.check_fault("{never: {npc: ox, state: angry}}", "no state named 'angry'");
  den.check_fault("{never: {actor: p1, state: angry}}", "no state named 'angry'");
  den.check_fault("{never: {npc: tom, state: []}}", "state is empty");
  den.check_fault("{never: {npc: tom, stat: angry}}", "did you mean 'state'?");
  den.check_fault("{never: {archetype: beer, hp: 1}}", "did you mean 'bear'?");
  den.check_fault("{never: {faction: mild, hp: 1}}", "did you mean 'wild'?");
  den.check_fault("{never: {npc: tom, target: p2}}", "no entity named 'p2'");
  den.check_fault("{never: {npc: tom, near: p2}}", "no entity named 'p2'");
  den.check_fault("{never: {event: dies}}", "did you mean 'died'?");
  den.check_fault("{never: {event: {kind: died, key: oxen}}}", "no entity named 'oxen'");
  den.check_fault("{never: {event: {kind: died, sorce: tom}}}", "did you mean 'source'?");
  den.check_fault("{never: {npc: tom, hp: 1}, after: 7}", "after the scenario ends");
  den.check_fault("{never: {npc: tom, hp: 1}, after: 3, until: 2}", "ends before");
  den.check_fault("{never: {npc: tom, hp: {min: 2, max: 1}}}", "can never be");
  den.check_fault("{npc: tom, hp: {min: 0}}", "always in this range");
  den.check_fault("{event: died, count: {min: 0}}", "always in this range");
  den.check_fault("{never: {archetype: bear, count: 2.5}}", "a count is a whole number");
  den.check_fault("{npc: tom, yaw: {min: 5}}", "goes round");
  den.check_fault("{at: 1, npc: tom}", "nothing is expected of tom");
  den.check_fault("{at: 1, archetype: bear, percent: 100}", "nothing is expected of archetype");
  den.check_fault("{at: 1, hp: 5}", "needs just one of");
  den.check_fault("{at: 1, by: 2, npc: tom, hp: 5}", "'at' is one tick");
  den.check_fault("{at: soon, npc: tom, hp: 5}", "seconds");
  den.check_fault("{always: {event: died}}", "does not last");
  den.check_fault("{never: {npc: gate, alive: true}}", "no entity had the key 'gate'",
                  "[{setDoor: {key: gate, position: [0, 0, 9], radius: 1}}]");
  CHECK_THAT(den.run("{world: world.yaml, scenarios: {a: {expect: [{never: {event: died}}]}}}").err,
             contains("give the scenario a duration"));
}

TEST_CASE("a faulty input is reported at its place") {
  const Den den;
  const auto check_input = [&](const std::string& input, const std::string& cause) {
    den.check_fault("{npc: tom, alive: true}", cause, "[" + input + "]");
  };
  check_input("{spawn: {archtype: ox}}", "6:23: in spawn, there is no key named 'archtype'; did");
  check_input("{spwan: {}}", "did you mean 'spawn'?");
  check_input("{at: 1}", "needs one command");
  check_input("{despawn: ox, spawn: {}}", "cannot go with");
  check_input("{spawn: {position: [1, 2]}}", "must be a point");
  check_input("{spawn: {position: [1, ~, 2]}}", "finite number");
  check_input("{spawn: {count: -1}}", "whole number");
  check_input("{spawn: {count: 99999999999}}", "6:22: not a command");
  check_input("{at: 7, despawn: ox}", "after the scenario ends");
  check_input("{every: 0, despawn: ox}", "less than a tick");
  check_input("{until: 2, despawn: ox}", "needs 'every'");
}

TEST_CASE("a world that is given as a scenario file is pointed to the right command") {
  const Den den;
  const Outcome outcome = run_throng({"test", den.folder.path("world.yaml")});
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, contains("use `throng check`"));
}

TEST_CASE("the faults of all files are listed together, and then nothing is run") {
  const Den den;
  den.folder.write("all/a.test.yaml", R"(world: ../world.yaml
scenarios:
  sound: {duration: 1, expect: [{npc: tom, hp: 100}]}
  two faults: {duration: 1, expect: [{npc: tim, hp: 100}, {event: dies}]}
  lost: {world: nowhere.yaml, duration: 1, expect: [{npc: tom, hp: 100}]}
  in place:
    world:
      map: ../yard.obj
      archetypes:
        ox: {sped: 2}
  included:
    world:
      map: ../yard.obj
      include: [missing.yaml]
)");
  den.folder.write("all/deep/b.test.json", R"({"scenarios": {"bare": {}}})");
  den.folder.write("all/c.test.yml", "scenarios: [");
  den.folder.write("all/other.yaml", "not: [read");
  const std::string junit = den.folder.path("junit.xml");
  const Outcome outcome = run_throng({"test", den.folder.path("all"), "--junit", junit});
  CHECK(outcome.code == 2);
  CHECK(outcome.out.empty());
  for (const char* place :
       {"a.test.yaml:4:44:", "a.test.yaml:4:67:", "a.test.yaml:5:17:", "a.test.yaml:10:14:",
        "a.test.yaml:14:17:", "b.test.json:1:16:", "c.test.yml:1:"}) {
    CHECK_THAT(outcome.err, contains(place));
  }
  CHECK_THAT(outcome.err, !contains("other.yaml"));
  CHECK_THAT(content::read_file(junit), contains(R"(errors="1")") && contains("tim"));

  std::filesystem::create_directory(den.folder.path("empty"));
  CHECK(run_throng({"test", den.folder.path("empty")}).code == 2);
  CHECK(run_throng({"test", den.folder.path("absent.test.yaml")}).code == 2);
  CHECK(den.run("").code == 2);
  CHECK(den.run("scenarios: {}").code == 2);
}

TEST_CASE("only a failure leaves a log, which replays with no other file") {
  const Den den;
  den.folder.write("hares.yaml", "archetypes: {hare: {brain: roamer}}");
  const std::string text = R"(world: &base
  map: yard.obj
  include: [hares.yaml]
  brains:
    shy:
      states:
        "a \"calm\" é":
          transitions:
            - when: min(hp, 50) < 9   # in a flow map, this would need quotes
              to: "a \"calm\" é"
scenarios:
  passes: {duration: 1, expect: [{archetype: hare, count: 0}]}
  fails:
    seed: 9
    world:
      <<: *base
      spawns:
      - {archetype: hare, count: 5}
    inputs: [{walk: {key: p1, from: [0, 0, 0], to: [5, 0, 5]}}]
    expect: [{at: 2, archetype: hare, count: 4}]
)";
  const Outcome passing = den.run(text, {"--filter", "passes"});
  CAPTURE(passing.err);
  CHECK_THAT(passing.out, contains("1 passed, 0 failed"));
  CHECK_FALSE(std::filesystem::exists(den.folder.path("logs")));
  CHECK(den.run(text, {"--filter", "no such name"}).code == 2);
  const auto hash_with = [&](const std::string& flag, const std::string& value) {
    return Json(den.run(text, {"--json", flag, value}).out).text("scenarios/1/hash");
  };
  const std::string hash = hash_with("--threads", "3");
  CHECK(hash_with("--seed", "9") == hash);
  CHECK(hash_with("--seed", "1") != hash);
  CHECK_THAT(den.run(text).out, contains("log: " + den.folder.path("logs/den-fails.log")));

  const Outcome outcome = den.run(text, {"--json", "--threads", "1"});
  CHECK(outcome.code == 1);
  const Json result(outcome.out);
  CHECK_FALSE(result.flag("ok"));
  CHECK(result.count("passed") == 1);
  CHECK(result.count("scenarios/1/failures/0/line") == 20);
  CHECK(result.count("scenarios/1/failures/0/tick") == 40);
  for (const char* name : {"den.test.yaml", "hares.yaml", "yard.obj"}) {
    std::filesystem::remove(den.folder.path(name));
  }
  const Json replayed = run_for_json({"replay", "verify", result.text("scenarios/1/log")});
  CHECK(replayed.count("last_tick") == 40);
  CHECK(replayed.text("hash") == hash);
}

TEST_CASE("the JUnit report is XML whatever the names hold, and replaces no input") {
  const Den den;
  const std::string text = R"(world: world.yaml
scenarios:
  "<a> & \"b\"\n\x01\uFFFF é": {duration: 1, expect: [{npc: tom, hp: 100}]}
  "]]>": {duration: 1, expect: [{npc: tom, hp: 1}]}
  "../]]": {duration: 1, expect: [{npc: tom, hp: 2}]}
)";
  const std::string junit = den.folder.path("junit.xml");
  CHECK(den.run(text, {"--junit", junit}).code == 1);
  CHECK_THAT(content::read_file(junit),
             contains(R"(<testsuites tests="3" failures="2" errors="0")") &&
                 contains("name=\"&#60;a&#62; &#38; &#34;b&#34;&#10;\uFFFD\uFFFD é\"") &&
                 contains(R"(<failure message="expected {npc: tom, hp: 1}">)") &&
                 contains("logs/den.log") && contains("logs/den-2.log") && !contains("]]>"));
  CHECK(den.run(text, {"--junit", "/dev/full"}).code == 3);
  CHECK(den.run(text, {"--junit", den.folder.path("world.yaml")}).code == 2);
  CHECK(content::read_file(den.folder.path("world.yaml")) == den_world);
}

}  // namespace throng::test
