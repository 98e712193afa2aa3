// What is wrong in a world's tactics, or in a stamp, is named with its place.

#include "core/error.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("faults in layers, points, squads and activity are named with their line") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>(
      {{"layers: {a: b, b: a}", "made from itself"},
       {"layers: {a: danger}", "danger"},
       {"layers: {a: {sources: {from: smell}}}", "smell"},
       {"layers: {a: {sources: {arc: 90}}}", "'arc' is for a field of fire"},
       {"layers: {a: {sources: {faction: elves}}}", "elves"},
       {"layers: {front line: {}}", "only letters"},
       {"archetypes: {a: {avoid: {fire: 1}}}", "no layer named 'fire'"},
       {"brains: {a: {tree: {condition: influence(fire) > 0}}}", "no layer named 'fire'"},
       {"{layers: {a: {}, b: a}, brains: {c: {tree: {stamp: b}}}, map: level.obj}",
        "an expression of others"},
       {"brains: {a: {tree: {take_position: {tag: covr}}}}", "cover"},
       {"brains: {a: {tree: {take_position: {from: ring, tag: cover}}}}", "only tactical points"},
       {"points: [{at: [0, 0, 0]}]", "tags"},
       {"formations: {wedge: [[1, 1]]}", "a stock formation"},
       {"formations: {a: [1, 1]}", "a list of slots"},
       {"squads: {a: {formation: wege}}", "wedge"},
       {"squads: {a/b: {}}", "may not hold '/'"},
       {"{squads: {a: {brain: b}}, brains: {b: {tree: fight}}, map: level.obj}",
        "'fight' needs a body"},
       {"{archetypes: {a: {brain: b}}, brains: {b: {tree: flank}}, map: level.obj}",
        "an order that a squad gives"},
       {"activity: {near: 200}", "near"}}));
  CAPTURE(text);
  std::string message;
  try {
    load_text(text, yard(20, 20));
  } catch (const InputError& error) {
    message = error.what();
  }
  CAPTURE(message);
  CHECK(message.find("world.yaml:1:") != std::string::npos);
  CHECK(message.find(cause) != std::string::npos);
}

TEST_CASE("what would silently do nothing is warned of") {
  const std::vector<std::string> warnings = load_text(R"yaml(
squads: {watch: {}}
points: [{at: [90, 0, 0], tags: post}]
archetypes: {bat: {body: flyer, avoid: {players: 1}}}
spawns: [{archetype: bat, at: [0, 2, 0], squad: wach/1}]
)yaml",
                                                      yard(20, 20))
                                                .summary.warnings;
  REQUIRE(warnings.size() == 3);
  CHECK_THAT(warnings[0], contains("world.yaml:4:") && contains("'avoid' does nothing"));
  CHECK_THAT(warnings[1], contains("world.yaml:5:") && contains("did you mean 'watch'"));
  CHECK_THAT(warnings[2], contains("world.yaml:3:") && contains("no walkable ground"));
}

TEST_CASE("a bad stamp is refused with its reason") {
  Scenario world("layers: {mark: {}, twice: 2 * mark}", yard(20, 20));
  const auto refuses = [&](const sim::Stamp& stamp, const std::string& cause) {
    return world.attempt({stamp}).find(cause) != std::string::npos;
  };
  CHECK(refuses({"marc", Vec3{}}, "mark"));
  CHECK(refuses({"twice", Vec3{}}, "an expression of others"));
  CHECK(refuses({"mark"}, "needs a position"));
  CHECK(refuses({"mark", Vec3{90, 0, 0}}, "no walkable ground"));
  CHECK(refuses({"mark", Vec3{}, NAN}, "strength"));
  CHECK(refuses({"mark", Vec3{}, 1, 251}, "reach"));
  CHECK(world.simulation().look_at_layer("", "mark").points.empty());
}

}  // namespace throng::test
