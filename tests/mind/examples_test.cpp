// What the examples' scenario files cannot say: shares over thousands, and equal traces.

#include <fmt/core.h>

#include "core/random.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

#include <set>

namespace throng::test {
namespace {

sim::LoadedWorld load_example(const std::string& name) {
  return sim::load_world(source_path("navdata/examples/" + name),
                         {.cache_folder = sim::default_cache_folder()});
}

/// Ten bears round each of 200 players.
void meet_players(Scenario& scene) {
  for (int player = 0; player < 200; ++player) {
    const int row = player / 15;
    const Vec3 at{static_cast<float>(player % 15 - 7) * 22, 0, static_cast<float>(row - 7) * 22};
    scene.set_actor(fmt::format("p{}", player), at);
    scene.send({sim::Spawn{.archetype = "bear", .position = at, .count = 10, .radius = 8}});
  }
  scene.run(0.6F);
}

void hurt_bears(Scenario& scene, float amount) {
  for (const Seen& seen : scene.everyone()) {
    if (!seen.state.empty()) {
      scene.send({sim::Damage{.target = {seen.id}, .amount = amount}});
    }
  }
  scene.run(0.5F);
}

}  // namespace

TEST_CASE("2,000 bears attack, back off and flee in the shares that their brain gives") {
  const auto [hp_left, fleeing] =
      GENERATE(std::pair{31.0F, 0}, std::pair{25.0F, 60}, std::pair{5.0F, 90});
  Scenario scene(fmt::format("include: ['{}']", source_path("navdata/examples/bear/bestiary.yaml")),
                 yard(350, 350));
  meet_players(scene);
  CHECK(scene.census()["fight"] / 20.0 == Approx(80).margin(3));
  CHECK(scene.census()["back_off"] / 20.0 == Approx(20).margin(3));
  hurt_bears(scene, 3 * (100 - hp_left));
  const int fled = scene.census()["run_away"];
  CHECK(fled / 20.0 == Approx(fleeing).margin(3));
  scene.run(1);
  CHECK(scene.census()["run_away"] == fled);
}

TEST_CASE("the guard has the same trace in YAML and in XML") {
  Scenario yaml(load_example("guard/world.yaml"));
  Scenario xml(load_example("guard/world-xml.yaml"));
  std::set<std::string> states;
  for (int tick = 0; tick < 3000; ++tick) {
    for (Scenario* scene : {&yaml, &xml}) {
      if (tick % 600 > 300) {
        scene->set_actor(
            "thief",
            Vec3{50, 0, 41} + at_height(direction_of(2.5F * static_cast<float>(tick)) * 13, 0));
      } else {
        scene->set_actor("thief", {0, 0, 0});
      }
      if (tick % 600 == 150) {
        scene->send({sim::Noise{Vec3{55, 0, 30}, {}, 9}});
      }
      if (tick == 2700) {
        scene->send({sim::Damage{.target = {.key = "guard"}, .amount = 80}});
      }
      scene->tick();
    }
    REQUIRE(yaml.everyone() == xml.everyone());
    states.insert(yaml["guard"].state);
  }
  CHECK(yaml.events() == xml.events());
  CHECK(yaml.count(EventKind::emitted) > 2);
  CHECK(states == std::set<std::string>{"fight", "investigate", "patrol", "retreat", "search"});
}

TEST_CASE(
    "the network agrees with the utility brain on 95% of decisions that it was not trained on") {
  constexpr std::size_t pairs = 2000;
  Scenario scene(load_example("imitation/world.yaml"));
  RandomStream random(3, EntityId::none, Tick{}, Purpose::test);
  scene.set_actor("player", {0, 0, 0});
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    const Vec2 at = random.direction() * random.between(0, 30);
    const std::array situation{random.between(0, 99), random.unit(), random.unit()};
    for (const char* archetype : {"teacher", "pupil"}) {
      const std::string key = fmt::format("{} {}", archetype, pair);
      const sim::EntityRef npc{.key = key};
      scene.spawn(key, archetype, at_height(at, 0));
      scene.send({sim::Damage{.target = npc, .amount = situation[0]}});
      scene.send({sim::SetVariable{.npc = npc, .name = "hunger", .value = situation[1]}});
      scene.send({sim::SetVariable{.npc = npc, .name = "fatigue", .value = situation[2]}});
    }
  }
  scene.tick();
  const std::vector<Seen> all = scene.everyone();
  std::size_t agreed = 0;
  for (std::size_t teacher = all.size() - 2 * pairs; teacher < all.size(); teacher += 2) {
    agreed += all[teacher].state == all[teacher + 1].state ? 1 : 0;
  }
  CAPTURE(agreed);
  CHECK(agreed * 100 >= pairs * 95);
  for (const char* option : {"fight", "run", "eat", "sleep", "stroll"}) {
    CHECK(scene.census()[option] > 100);
  }
}

}  // namespace throng::test
