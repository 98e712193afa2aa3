// The files of `throng test`.

#include "core/error.hpp"
#include "fuzz/targets.hpp"
#include "replay/small_world.hpp"
#include "scenario/play.hpp"
#include "scenario/suite.hpp"
#include "wire/events.hpp"

namespace throng::fuzz {
namespace {

/// The fuzzer gives only the scenarios, since it would spend its time in baking the maps that it
/// made up.
void take_scenarios(std::string_view bytes) {
  constexpr Tick longest{40};
  static const test::ScratchFolder folder;
  static const std::string world = test::write_small_world(folder, 3);
  if (bytes.find("world") != std::string_view::npos ||
      bytes.find("count") != std::string_view::npos) {
    throw InputError("it may name a world, or spawn a horde");
  }
  const std::vector paths{
      folder.write("a.test.yaml", "world: world.yaml\nscenarios:\n" + std::string(bytes))};
  scenario::Suite suite =
      scenario::read_suite(paths, "", {.threads = 1, .cache_folder = folder.path("cache")});
  if (!suite.errors.empty()) {
    throw InputError(suite.errors.front());
  }
  const auto write_event = [](Tick /*tick*/, const std::string& /*instance*/, const Event& event) {
    return R"({"kind": ")" + wire::name_of(event.kind) + R"(", "x": 1})";
  };
  for (const scenario::Scenario& each : suite.scenarios) {
    if (each.end <= longest) {
      explain(play(each, {1, write_event, folder.path("failed.log")}), "");
    }
  }
}

std::vector<std::string> scenario_seeds() {
  return {R"(  a:
    inputs:
      - {at: 0, setActor: {key: p1, position: [1, 0, 2]}}
      - {at: 0.02, walk: {key: p1, to: [[9, 0, 2], [1, 0, 1]], speed: 4}}
      - {at: 2 ticks, every: 0.02, until: 0.08, damage: {source: p1, target: ox, amount: 25}}
      - {tick: 3, spawn: {archetype: nope}, refused: no archetype}
    expect:
      - {by: 0.1, event: {kind: died, key: ox, source: p1, x: {min: 1}}}
      - {after: 0.01, by: 0.1, events: [hit, {kind: [died, stuck]}]}
)",
          R"(  b: &b
    seed: 3
    duration: 0.1
    inputs: [{order: {npc: ox, moveTo: [1, 0, 1]}}]
    expect:
      - {at: 0.05, npc: ox, target: none, near: [15, 0, 15], within: 2, gait: [walk, run]}
      - {never: {npc: ox, that: hp < 1, link: jump}, after: 0.01, until: 0.08}
      - {always: {npc: ox, hp: {min: 1}, from: [0, 0, 0], distance: 3, yaw: {min: 170, max: 190}}}
      - {archetype: rabbit, speed: 0, percent: {min: 77, max: 83}}
  c: {<<: *b, expect: [{npc: ox, alive: false}]}
)"};
}

}  // namespace

std::vector<Target> scenario_targets() {
  return {{"scenarios", take_scenarios, scenario_seeds}};
}

}  // namespace throng::fuzz
