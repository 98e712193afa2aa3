#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

void reload_to(Scenario& scene, const std::string& text) {
  REQUIRE(
      scene.attempt({sim::Reload{.files = {{"world.yaml", "map: level.obj\n" + text}}}}).empty());
}

}  // namespace

TEST_CASE("a reload retunes, ends and grants effects, and ends a cast whose skill is gone") {
  Scenario scene(R"(
effects: {big: {multiply: {max_hp: 2}}, chains: {control: root}, calm: {control: silence}}
skills: {chant: {windup: 9, shape: none}}
archetypes: {ox: {skills: chant, effects: big}}
spawns: [{archetype: ox, key: ox, at: [0, 0, 0]}]
)",
                 yard(20, 20));
  const sim::EntityRef ox{.key = "ox"};
  scene.send({sim::Damage{{}, ox, 100}});
  scene.send({sim::ApplyEffect{ox, "chains"}});
  scene.send({sim::Cast{ox, "chant"}});
  scene.tick();
  CHECK(scene.view().entities.flags[0] == (flag::rooted | flag::casting));
  reload_to(scene, R"(
effects: {calm: {control: silence}, big: {multiply: {max_hp: 4}}}
archetypes: {ox: {effects: [big, calm]}}
spawns: [{archetype: ox, key: ox, at: [0, 0, 0]}]
)");
  CHECK(scene["ox"].hp == 200);
  CHECK(scene.view().entities.flags[0] == flag::silenced);
  CHECK(scene.count(EventKind::cast_ended) == 1);
}

TEST_CASE("a reload grows and shrinks a pool to its new cap") {
  const auto with_cap = [](int cap) {
    return "archetypes: {rat: {}}\npools: {den: {cap: " + std::to_string(cap) +
           "}}\n"
           "spawns: [{archetype: rat, pool: den, count: 5, at: [0, 0, 0], radius: 5}, {archetype: "
           "rat, pool: den, count: 5}]";
  };
  Scenario scene(with_cap(3), yard(20, 20));
  for (const int cap : {8, 2, 2}) {
    reload_to(scene, with_cap(cap));
    CHECK(scene.view().npcs == static_cast<std::uint32_t>(cap));
  }
}

}  // namespace throng::test
