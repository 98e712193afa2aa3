// The examples whose claims are over many seeds.

#include "content/files.hpp"
#include "sim/simulation.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

constexpr std::uint64_t example_seeds = 20;

/// With one piece of its text replaced.
sim::LoadedWorld load_example(const std::string& name, const std::string& level,
                              const std::string& old = "", const std::string& fresh = "") {
  const ScratchFolder folder;
  std::string text = content::read_file(source_path("navdata/examples/tactics/" + name));
  text.replace(text.find(old), old.size(), fresh);
  folder.write(level, content::read_file(source_path("navdata/examples/tactics/" + level)));
  return sim::load_world(folder.write(name, text), {.cache_folder = sim::default_cache_folder()});
}

float damage_taken(const sim::LoadedWorld& world) {
  float damage = 0;
  for (std::uint64_t seed = 1; seed <= example_seeds; ++seed) {
    sim::Simulation simulation(world.content, {.seed = seed});
    for (int tick = 0; tick < 45 * 20; ++tick) {
      for (const Event& event : simulation.step().worlds[0].events) {
        damage += event.kind == EventKind::hit ? event.value : 0;
      }
    }
    const sim::View& view = *simulation.report().worlds[0].view;
    const std::span<const Vec3> places = view.entities.position.values();
    CHECK(std::count_if(places.begin(), places.end(), [](Vec3 place) { return place.z > 35; }) ==
          view.npcs - 2);
  }
  return damage;
}

int wins_of_red(const sim::LoadedWorld& world) {
  int wins = 0;
  for (std::uint64_t seed = 1; seed <= example_seeds; ++seed) {
    sim::Simulation simulation(world.content, {.seed = seed});
    for (int tick = 0; tick < 70 * 20; ++tick) {
      simulation.step();
    }
    const sim::View& view = *simulation.report().worlds[0].view;
    const std::span<const FactionId> sides = view.entities.faction.values();
    const auto reds = std::count_if(sides.begin(), sides.end(),
                                    [&](FactionId side) { return view.names->of(side) == "red"; });
    wins += reds > 0 && reds == view.npcs ? 1 : 0;
  }
  return wins;
}

}  // namespace

TEST_CASE("marines on tactical paths take at most half the damage of those on the shortest") {
  const float tactical = damage_taken(load_example("landing.yaml", "beach.obj"));
  const float shortest =
      damage_taken(load_example("landing.yaml", "beach.obj", ", avoid: {fire: 20}"));
  CAPTURE(tactical, shortest);
  CHECK(tactical > 0);
  CHECK(tactical <= shortest / 2);
}

TEST_CASE(
    "in the demo, patrols and packs are on the move, and the front line of the siege shifts") {
  sim::Simulation demo(sim::load_demo({.cache_folder = sim::default_cache_folder()}).content, {});
  const auto front_x_after = [&](int seconds) {
    for (int tick = 0; tick < 20 * seconds; ++tick) {
      demo.step();
    }
    const sim::LayerView front = demo.look_at_layer("", "front");
    REQUIRE(!front.values.empty());
    return front
        .points[std::max_element(front.values.begin(), front.values.end()) - front.values.begin()]
        .x;
  };
  const float early_x = front_x_after(15);
  CHECK(std::abs(front_x_after(75) - early_x) > 5);
  const sim::View& view = *demo.report().worlds[0].view;
  std::map<std::string_view, int> walking;
  std::map<std::string_view, int> fighting;
  for (Row row = 0; row < view.entities.rows(); ++row) {
    const std::string_view name = view.names->of(view.entities.archetype[row]);
    const bool is_engaged = view.entities.has(row, flag::engaged);
    fighting[name] += is_engaged ? 1 : 0;
    walking[name] += !is_engaged && view.entities.gait(row) != GaitKind::still ? 1 : 0;
  }
  CHECK(walking["soldier"] >= 6);
  CHECK(walking["warg"] + fighting["warg"] >= 6);
  CHECK(fighting["raider"] >= 10);
}

TEST_CASE("archers on the hill beat equal archers below in at least 16 of 20 seeds") {
  CHECK(wins_of_red(load_example("high_ground.yaml", "hill.obj")) >= 16);
  // It is the hill that wins, and not the waiting: the same fight on level ground.
  CHECK(wins_of_red(load_example("high_ground.yaml", "beach.obj", "hill.obj", "beach.obj")) < 16);
}

}  // namespace throng::test
