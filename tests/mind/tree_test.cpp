#include <fmt/core.h>

#include <map>

#include "mind/plain_tree.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("flat trees do what plain recursive ones do, on random trees") {
  constexpr int count = 250;
  RandomStream random(4, EntityId::none, Tick{}, Purpose::test);
  std::vector<PlainTree> trees;
  std::string brains;
  std::string archetypes;
  std::string spawns;
  int next_id = 0;
  for (int tree = 0; tree < count; ++tree) {
    const std::string root =
        trees.emplace_back(PlainTree::make_up(random, 2 + tree % 4, next_id)).yaml(brains);
    brains += fmt::format("  b{}: {{tree: {}}}\n", tree, root);
    archetypes += fmt::format("  a{0}: {{brain: b{0}}}\n", tree);
    spawns += fmt::format("  - {{archetype: a{}}}\n", tree);
  }
  Scenario scene(
      "vars: {t: 0}\nbrains:\n" + brains + "archetypes:\n" + archetypes + "spawns:\n" + spawns,
      yard(60, 60));
  std::size_t read = 0;
  std::map<char, int> endings;
  for (int now = 1; now <= 90; ++now) {
    scene.send({sim::SetVariable{.name = "t", .value = static_cast<float>(now)}});
    // What runs must also go on through reloads.
    if (now % 20 == 0) {
      scene.send({sim::Reload{.package = scene.world().package}});
    }
    scene.tick();
    std::vector<std::vector<std::string>> logs(count);
    for (; read < scene.events().size(); ++read) {
      const Event& event = scene.events()[read];
      if (event.kind == EventKind::reloaded) {
        continue;
      }
      logs.at(raw(event.entity) - 1).push_back(event.name);
      endings[event.name.back()] += event.name.front() == 'h' ? 1 : 0;
    }
    for (int tree = 0; tree < count; ++tree) {
      std::vector<std::string> expected;
      trees[tree].tick(now, expected);
      if (logs[tree] != expected) {
        std::string subtrees;
        const std::string root = trees[tree].yaml(subtrees);
        CAPTURE(now, root, subtrees);
        REQUIRE(logs[tree] == expected);
      }
    }
  }
  // Interruptions, successes and failures were all compared.
  CHECK(std::min({endings['0'], endings['1'], endings['2']}) > 1000);
}

TEST_CASE("a random node chooses by its weights") {
  Scenario scene(R"(
archetypes: {npc: {brain: dice}}
spawns: [{archetype: npc, count: 2000}]
brains:
  dice:
    tree:
      random:
        - {name: often, weight: 6, stand: {}}
        - {name: never, weight: -hp, stand: {}}
        - {name: seldom, stand: {}}
        - {name: sometimes, weight: 3, stand: {}}
)",
                 yard(90, 90));
  scene.run(0.2F);
  std::map<std::string, int> counts = scene.census();
  // Three standard deviations are at most 66.
  CHECK(counts["often"] == Approx(1200).margin(66));
  CHECK(counts["sometimes"] == Approx(600).margin(66));
  CHECK(counts["seldom"] == Approx(200).margin(41));
  CHECK(counts["never"] == 0);
}

}  // namespace throng::test
