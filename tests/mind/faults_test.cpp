// What `throng check` says of brains.

#include <fmt/core.h>

#include <sstream>

#include "content/files.hpp"
#include "core/error.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

/// The errors, or else the warnings, a line each.
std::string faults_of_file(const std::string& path) {
  try {
    std::string warnings;
    for (const std::string& warning : sim::load_brains(path).summary.warnings) {
      warnings += warning + "\n";
    }
    return warnings;
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string faults_of(const std::string& text) {
  const ScratchFolder folder;
  return faults_of_file(folder.write("w.yaml", text + "\nmap: level.obj"));
}

}  // namespace

TEST_CASE("a default that is written out, as Groot2 writes it, gets in nothing's way") {
  CHECK(faults_of("brains: {b: {tree: [{seek: {target: enemy, to: home, by: direct, lag: 0.50}}, "
                  "{leap: {height: 2, angle: 20}}]}}")
            .empty());
}

TEST_CASE("a designer's slip is answered with what to write instead") {
  const auto [state, remedy] = GENERATE(table<std::string, std::string>({
      {"transitions: [{when: ! enemy, to: s}]", "write 'not'"},
      {"transitions: [{when: !enemy, to: s}]", "write 'not'"},
      {"transitions: [{when: hp = 3, to: s}]", "write '=='"},
      {"transitions: [{when: hit, to: s}]", "'on: hit'"},
      {"transitions: [{on: done, to: s}]", "'when: done'"},
      {"transitions: [{when: distance(self, home) > 3, to: s}]", "quote the expression"},
      {"transitions: [{to: s}, {to: t}]", "'t' is unreachable"},
      {"do: {attack: {target: enemy, damage: 10-15}}", "random_between(10, 15)"},
      {"do: {wait: 0.5 - 3}", "random_between(0.5, 3)"},
      {"do: {wander: {pause: 2-4 + hp}}", "random_between(2, 4)"},
      {"do: {wait: 4-2}", "random_between(2, 4)"},
      {"do: {wait: hp + 2-4}", "random_between(2, 4)"},
      {"do: {utility: {options: {x: {score: , do: stand}}}}", "the score is empty"},
      {"do: {dash: {to: home, damage: 10}}", "give either damage or to"},
      {"do: {wait: (2 - 4) * hp}", "random_between(2, 4)"},
      {"transitions: [{when: hp < 5-10, to: t}]", "random_between(5, 10)"},
      {"transitions: [{when: chance(30), to: t}]", "a share is from 0 to 1"},
      {"transitions: [{on: [], to: t}]", "'on' names no event"},
      {"transitions: [{on: , to: t}]", "'on' names no event"},
      {"do: {seek: {turn_rate: 1}}", "turn_rate needs 'by: turn'"},
      {"do: {seek: {by: turn, near: 1}}", "near needs 'by: blend'"},
      {"do: {seek: {target: nearest, to: home}}", "give either to or target"},
      {"do: {leap: {height: 9, angle: 20}}", "give either angle or height"},
      {"do: {repeat: {times: 2.5, do: stand}}", "times must be a whole number"},
      {R"(enter: {emit: {event: say, text: "'Hi ' + mood"}})", "this is text"},
      {"transitions: [{after: 1-3, to: t}]", "random_between(1, 3)"},
      {"do: {tree: wander}", "remove 'tree:'"},
      {"enter: {set: {fresh: 1}}", "declared under 'vars'"},
      {"enter: {set: {mood: enemy}}", "start it as nobody"},
      {"enter: {set: {mood: \"hp_pc < 50 ? 'a' : 'b'\"}}", "'hp_pct'"},
      {"enter: {emit: {event: say, text: world.moto}}", "no variable named 'world.moto'"},
  }));
  CHECK_THAT(faults_of("brains: {b: {vars: {mood: calm}, states: {s: {" + state + "}, t: {}}}}"),
             contains(remedy));
}

TEST_CASE("prose with a question or a colon is text, and no faulty expression") {
  CHECK(faults_of(R"(
brains: {b: {tree: [{emit: "Who goes there? Say: 'friend'!"}, {emit: "! Halt"}, {emit: world.}]}}
)")
            .empty());
}

TEST_CASE("each fault in a brain is reported at its place, with its cause") {
  using Case = std::pair<std::string, std::string>;
  const auto [brain, expected] = GENERATE(
      Case{"{tree: {sequense: [stand]}}",
           "1:21: there is no action named 'sequense'; did you mean 'sequence'?"},
      Case{"{tree: {wander: {radus: 1}}}",
           "1:30: in wander, there is no key named 'radus'; did you mean"},
      Case{"{tree: {wander: {}, radius: 1}}", "1:33: 'radius' cannot stand beside 'wander'"},
      Case{"{tree: {sequence: []}}", "1:21: sequence needs something to do"},
      Case{"{tree: {if_then_else: [stand]}}", "1:21: if_then_else takes 2 to 3 children, not 1"},
      Case{"{tree: {timeout: {do: stand}}}", "1:30: timeout needs the key 'seconds'"},
      Case{"{tree: {timeout: {seconds: 1}}}", "1:30: timeout needs the key 'do'"},
      Case{"{tree: {stand: {}, weight: 2}}", "1:32: 'weight' cannot stand beside 'stand'"},
      Case{"{tree: roamer}", "1:20: 'roamer' is a brain and not an action; write {run: roamer}"},
      Case{"{tree: {run: romer}}", "1:26: there is no brain named 'romer'; did you mean 'roamer'?"},
      Case{"{tree: stand, states: {s: }}", "1:13: a brain needs exactly one of the keys"},
      Case{"{vars: {angry: False}, tree: stand}", "'False' would be a text; write true or false"},
      Case{"{tree: {set: {hp: 1}}}", "1:27: there is no variable named 'hp'"},
      Case{"{vars: {x: 1}, tree: {set: {x: enemy}}}",
           "1:44: this is an entity, but a number is needed"},
      Case{"{vars: {x: true}, tree: {add: {x: 1}}}",
           "1:44: 'x' is a condition, so it cannot be added to"},
      Case{"{vars: {x: 1O}, tree: stand}", "1:24: x must be a finite number, not '1O'"},
      Case{"{vars: {x-y: 1}, tree: stand}", "1:21: an expression could not name a variable 'x-y'"},
      Case{"{vars: {roam_radius: true}, tree: {run: roamer}}",
           "'roam_radius' is a number here, but a condition"},
      Case{"{tree: {condition: world.night}}", "1:32: there is no variable named 'world.night'"},
      Case{"{states: {s: {enter: wander}}}", "1:34: 'wander' can take time"},
      Case{"{states: {s: {history: deep}}}",
           "1:23: only a state with states inside it can have history"},
      Case{"{states: {s: {result: success, do: stand}}}",
           "1:23: a state with a result ends its machine"},
      Case{"{states: {s: {transitions: [{on: sigthed, to: s}]}}}",
           "1:46: there is no event named 'sigthed'; did you mean 'sighted'?"},
      Case{"{tree: {send: hit}}", "1:27: 'hit' is an event of the server's own"},
      Case{"{planner: {goals: {g: {wants: [hp]}}, actions: {a: {gives: [hp]}}}}",
           "1:44: this is a number, but a condition"},
      Case{"{utility: {options: {}}}", "1:33: there must be from 1 to 256 options"},
      Case{"{network: {weights: w.yaml, inputs: hp, options: {a: }}}", "1:33: "},
      Case{"{network: {weights: gone.bin, inputs: hp, options: {a: }}}",
           "gone.bin: cannot read the file"});
  CHECK_THAT(faults_of("brains: {b: " + brain + "}"), contains(expected));
}

TEST_CASE("all faults are reported at once, each once, in the order of their lines") {
  std::istringstream lines(faults_of(R"(brains:
  a: {tree: [{run: shared}, {run: shared}, sprint]}
  shared: {tree: {wait: soon}}
archetypes:
  base: {speed: fast}
  heir: {extends: base, brain: a, senses: {sihgt: 3}}
spawns: [{archetype: heir, vars: {x: 1}}])"));
  std::string places;
  for (std::string line; std::getline(lines, line);) {
    places += line.substr(line.find("w.yaml:") + 7, 2);
  }
  CHECK(places == "2:3:5:6:7:");
}

TEST_CASE("what can never happen is warned of") {
  CHECK_THAT(faults_of(R"(brains:
  b:
    states:
      start: {transitions: [{to: {inner: 1, weightless: 0}}]}
      outer: {states: {first: {}, inner: {}}}
      weightless: {}
      island: {transitions: [{to: beyond}], states: {inside: {}}}
      beyond: {})"),
             contains("5:24: warning: the state 'first' is unreachable") &&
                 contains("'weightless'") && contains("'island'") && contains("'beyond'") &&
                 !contains("'inside'") && !contains("'outer'"));
  CHECK_THAT(faults_of(R"(brains:
  b:
    vars: {key: false, in: false, warm: false, rich: false, ladder: false, up: false}
    planner:
      goals: {enter: {wants: [in]}, thaw: {wants: [warm]}, earn: {wants: [rich]}, climb: {wants: [up]}}
      actions:
        unlock: {needs: [key], gives: [in]}
        sit: {needs: [hp > 5], gives: [warm], do: {set: {ladder: true}}}
        mount: {needs: [ladder], gives: [up]})"),
             contains("5:15: warning: no plan can reach the goal 'enter'") && contains("'earn'") &&
                 !contains("'thaw'") && !contains("'climb'"));
  CHECK_THAT(
      faults_of("brains: {b: {tree: [{send: help}, {run: {brain: roamer, with: {radius: 1}}}]}}"),
      contains("no brain heeds the message 'help'") && contains("'roamer' does not use 'radius'"));
}

TEST_CASE("a cycle of subtrees or of extends is an error") {
  CHECK_THAT(faults_of("brains: {a: {tree: {run: b}}, b: {states: {s: {do: {run: a}}}}}"),
             contains("1:58: a brain may not run itself, as here: a runs b runs a"));
  CHECK_THAT(faults_of("brains: {a: {tree: [stand, {run: a}]}}"), contains("a runs a"));
  CHECK_THAT(faults_of("archetypes: {a: {extends: c}, b: {extends: a}, c: {extends: [b]}}"),
             contains("1:44: 'a' ends up extending itself"));
  CHECK_THAT(faults_of("archetypes: {a: {extends: a}}"), contains("'a' ends up extending itself"));
}

TEST_CASE("subtrees and parameters that double at each level are refused, and soon") {
  std::string nodes = "brains:\n  b40: {tree: stand}\n";
  std::string arguments =
      "brains:\n  b40: {tree: {wait: x}}\n  top: {tree: {run: {brain: b0, with: {x: hp}}}}\n";
  std::string heirs = "archetypes:\n  a400: {}\n";
  for (int level = 0; level < 40; ++level) {
    nodes += fmt::format("  b{0}: {{tree: [{{run: b{1}}}, {{run: b{1}}}]}}\n", level, level + 1);
    arguments += fmt::format("  b{}: {{tree: {{run: {{brain: b{}, with: {{x: x + x}}}}}}}}\n",
                             level, level + 1);
  }
  for (int level = 0; level < 400; ++level) {
    heirs += fmt::format("  a{0}: {{extends: [a{1}, a{1}]}}\n", level, level + 1);
  }
  CHECK_THAT(faults_of(nodes), contains("passes a limit: 16384 nodes"));
  CHECK_THAT(faults_of(arguments), contains("the expression is too long"));
  CHECK_THAT(faults_of(heirs), contains("at most 64 deep"));
}

TEST_CASE("loops that take no time go round once a tick") {
  Scenario scene(R"(
archetypes: {npc: {brain: busy}}
spawns: [{archetype: npc, count: 2, at: [0, 0, 0]}]
brains:
  busy:
    tree:
      parallel:
        - forever: {repeat: {retry: {fail: {emit: round}}}}
        - forever: {machine: {states: {a: {transitions: [{to: b}]}, b: {result: failure, enter: {emit: round}}}}}
        - machine: {states: {echo: {enter: {send: word}, transitions: [{on: word, to: echo, do: {emit: round}}]}}}
)",
                 yard(10, 10));
  scene.run(1);
  CHECK(scene.count(EventKind::emitted) == 2 * (20 + 20 + 19));
}

TEST_CASE("the public trees parse, and each of their unknown leaves is named at its line") {
  using Case = std::pair<std::string, std::vector<std::string>>;
  const auto [name, leaves] =
      GENERATE(Case{"lights.xml", {"CallSetLedAnimationService", "TickAfterTimeout"}},
               Case{"LightsBT.btproj", {"CallSetLedAnimationService"}},
               Case{"tree_naive.xml", {"SetLocations", "GoToPose", "LookForObject"}},
               Case{"odometry_calibration.xml", {"DriveOnHeading", "Spin"}});
  const auto path = public_data("trees/" + name);
  if (!path) {
    return;
  }
  const std::string faults = faults_of_file(*path);
  const std::string file = name.ends_with(".xml") ? name : "lights.xml";
  std::istringstream lines(content::read_file(*public_data("trees/" + file)));
  int number = 0;
  int found = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    for (const std::string& leaf : leaves) {
      if (const std::size_t column = line.find("<" + leaf); column != std::string::npos) {
        ++found;
        CHECK_THAT(faults, contains(fmt::format("{}:{}:{}: there is no action named '{}'", file,
                                                number, column + 1, leaf)));
      }
    }
  }
  CHECK(found >= 8);
}

}  // namespace throng::test
