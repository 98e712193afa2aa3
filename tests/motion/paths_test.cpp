#include <fmt/core.h>

#include <array>
#include "core/trig.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("10,000 NPCs ordered 80 m in one tick are all under way within half a second") {
  const int tick_rate = GENERATE(10, 20);
  Scenario scene(fmt::format(R"(
tick_rate: {}
map: {{generate: {{kind: town, size: 480}}}}
archetypes: {{man: {{}}}}
spawns: [{{archetype: man, count: 10000}}]
)",
                             tick_rate));
  for (const Seen& npc : scene.everyone()) {
    const float inward =
        yaw_of(flat(npc.position) * -1) + static_cast<float>(raw(npc.id) % 60) - 30;
    scene.order(npc.id, npc.position + at_height(direction_of(inward) * 80, 0));
  }
  std::vector<bool> moved(10000);
  scene.run(0.5F, [&] {
    for (const Seen& npc : scene.everyone()) {
      moved[raw(npc.id) - 1] = moved[raw(npc.id) - 1] || length(npc.velocity) > 0.2F;
    }
  });
  CHECK(scene.view().paths_waiting == 0);
  CHECK(scene.count(EventKind::order_failed) == 0);
  CHECK(std::count(moved.begin(), moved.end(), true) == 10000);
}

TEST_CASE(
    "under a tight budget, requests are served oldest first, and asking again gains nothing") {
  Scenario scene("paths: {work_per_second: 1000}\narchetypes: {man: {}}",
                 yard(60, 130, {{{0, 0}, 1, 120}}));
  for (int place = 0; place < 30; ++place) {
    scene.spawn(std::to_string(place), "man", {-20, 0, 4 * static_cast<float>(place) - 60});
  }
  const auto send = [&](int place) { scene.order(std::to_string(place), {20, 0, 0}); };
  for (int place = 10; place < 30; ++place) {
    send(place);
  }
  std::vector<int> started(30);
  int ticks = 0;
  scene.run(3, [&] {
    ++ticks;
    for (int place = 0; place < 30; ++place) {
      if (started[place] == 0 && length(scene[std::to_string(place)].velocity) > 0) {
        started[place] = ticks;
      }
      if (place < 10) {
        send(place);
      }
    }
  });
  std::rotate(started.begin(), started.begin() + 10, started.end());
  CHECK(started.front() == 1);
  CHECK(started.back() > 5);
  CHECK(std::is_sorted(started.begin(), started.end()));
}

TEST_CASE("500 paths of 500 m that are asked for in one tick are all answered within a second") {
  Scenario scene("map: {generate: {kind: town, size: 600}}\narchetypes: {man: {}}");
  for (int npc = 0; npc < 500; ++npc) {
    const Vec3 start = at_height(direction_of(0.72F * static_cast<float>(npc)) * 262, 0);
    scene.send({sim::Spawn{std::to_string(npc), "man", start, {}, 12}});
    scene.order(std::to_string(npc), start * -1);
  }
  const float answered_s = scene.run_until(1, [&] { return scene.view().paths_waiting == 0; });
  CHECK(answered_s <= 0.2F);
  CHECK(scene.view().path_searches == 500);
  scene.run(0.5F);
  const std::vector<Seen> all = scene.everyone();
  CHECK(std::all_of(all.begin(), all.end(),
                    [](const Seen& npc) { return length(npc.velocity) > 0.2F; }));
  CHECK(scene.count(EventKind::order_failed) == 0);
}

TEST_CASE("300 NPCs with one goal share one search, and all get there") {
  Scenario scene(R"(
map: {generate: {kind: town, size: 480}}
archetypes: {man: {speed: 8, acceleration: 20}}
spawns: [{archetype: man, count: 300}]
)");
  for (const Seen& npc : scene.everyone()) {
    scene.order(npc.id, {0, 0, 0});
  }
  scene.tick();
  CHECK(scene.view().path_searches == 1);
  CHECK(scene.run_until(60, [&] { return scene.count(EventKind::order_done) == 300; }) < 60);
}

TEST_CASE("a chaser mends its path round the town, and seldom searches") {
  Scenario scene(R"(
map: {generate: {kind: town, size: 200}}
archetypes: {hound: {speed: 4}}
)");
  scene.spawn("hound", "hound", {-12, 0, 0});
  scene.set_actor("hare", {0, 0, 0});
  scene.send({sim::Order{{.key = "hound"}, sim::Follow{{.key = "hare"}}}});
  // Round one block, along the sides of the streets, clear of the crates at their crossings.
  const std::array<Vec3, 5> corners{{{2, 0, 2}, {46, 0, 2}, {46, 0, 46}, {2, 0, 46}, {2, 0, 2}}};
  int ticks = 0;
  scene.run(43, [&] {
    const float along = 4 * static_cast<float>(++ticks) / 20 / 44;
    const auto side = static_cast<std::size_t>(along);
    scene.set_actor("hare", corners.at(side) + (corners.at(side + 1) - corners.at(side)) *
                                                   (along - static_cast<float>(side)));
  });
  CHECK(distance(scene["hound"].position, scene["hare"].position) < 14);
  CHECK(scene.view().path_searches < 20);
}

TEST_CASE("a chaser under its target takes the stairs") {
  nav::Level level = yard(40, 20);
  nav::add_floor(level, {{10, 0}, 20, 20}, 2.4F);
  for (int step = 0; step < 12; ++step) {
    nav::add_block(level, {{-5.75F + 0.5F * static_cast<float>(step), 7}, 0.5F, 4}, 0,
                   0.2F * static_cast<float>(step + 1));
  }
  Scenario scene(R"(
factions: {wild: {hostile: [players]}}
archetypes: {wolf: {brain: hunt, faction: wild, senses: {hearing: 10, memory: 30}}}
brains: {hunt: {states: {hunt: {do: {chase: {distance: 0.5}}}}}}
)",
                 level);
  scene.spawn("wolf", "wolf", {10, 0, -5});
  scene.set_actor("player", {10, 2.4F, -5});
  scene.send({sim::Noise{.source = sim::EntityRef{.key = "player"}}});
  const std::vector<Vec3> track = scene.track("wolf", 20);
  CHECK(nearest_pass(track, {-3, 1.3F, 6}) < 1.5F);
  CHECK(track.back().y == Approx(2.4).margin(0.15));
  CHECK(distance(track.back(), {10, 2.4F, -5}) < 1.6F);
}

TEST_CASE("a target on a crate, or pressed against a wall, is reached") {
  nav::Level level = yard(40, 20, {{{15, 0}, 1, 20}});
  nav::add_block(level, {{0, 0}, 2, 2}, 0, 1.5F);
  nav::add_block(level, {{0, 7}, 3.8F, 3.8F}, 0, 1.5F);
  Scenario scene(R"(
factions: {wild: {hostile: [players]}}
archetypes: {wolf: {brain: hunt, faction: wild}}
brains: {hunt: {states: {hunt: {do: chase, transitions: [{when: done, to: bite}, {when: failed and enemy, to: quit}]}, bite: {}, quit: {}}}}
)",
                 level);
  scene.spawn("wolf", "wolf", {-12, 0, 0});
  scene.set_actor("player", GENERATE(Vec3{0, 1.5F, 0}, Vec3{0, 1.5F, 7}, Vec3{14.45F, 0, -6}));
  scene.run(12);
  CHECK(scene["wolf"].state == "bite");
  CHECK(distance(flat(scene["wolf"].position), flat(scene["player"].position)) < 3.2F);
}

TEST_CASE("a walker crosses many tiles of open ground in a straight line") {
  Scenario scene("archetypes: {man: {speed: 10}}", yard(320, 320));
  scene.spawn("man", "man", {-150, 0, -101});
  scene.order("man", {143, 0, 77});
  CHECK(length_of(scene.track("man", 60)) == Approx(std::hypot(293, 178)).epsilon(0.003));
  CHECK(scene.count(EventKind::order_done) == 1);
}

TEST_CASE("a walker follows a route of hundreds of polygons across a town") {
  Scenario scene(
      "map: {generate: {kind: town, size: 480}}\narchetypes: {man: {speed: 6, acceleration: 20}}");
  scene.spawn("man", "man", {-230, 0, -216});
  scene.order("man", {230, 0, 216});
  CHECK(length_of(scene.track("man", 200)) < 1.15F * std::hypot(460, 432));
  CHECK(scene.count(EventKind::order_done) == 1);
  CHECK(distance(scene["man"].position, {230, 0, 216}) < 0.3F);
}

TEST_CASE("a walker takes the ramp to the floor above, and keeps to its surface") {
  nav::Level level = yard(40, 20);
  nav::add_floor(level, {{10, 0}, 20, 20}, 4);
  nav::add_ramp(level, {{-6, 7}, 6, 12, 90}, 0, 4);
  Scenario scene("archetypes: {man: {}}", level);
  scene.spawn("man", "man", {10, 0, -5});
  scene.order("man", {10, 4, -5});
  float worst_m = 0;
  int ticks_on_ramp = 0;
  scene.run(25, [&] {
    const Vec3 at = scene["man"].position;
    const bool on_ramp = at.y > 0.8F && at.x < 0;
    const float floor_y = at.y > 2 ? 4.0F : 0.0F;
    ticks_on_ramp += on_ramp ? 1 : 0;
    if (on_ramp || at.x > 0) {
      worst_m = std::max(worst_m, std::abs(at.y - (on_ramp ? (at.x + 12) / 3 : floor_y)));
    }
  });
  CHECK(ticks_on_ramp > 40);
  CHECK(worst_m < 0.3F);
  CHECK(distance(scene["man"].position, {10, 4, -5}) < 0.3F);
}

TEST_CASE("sent beyond a wall with no way round, a walker goes up to it and reports unreachable") {
  Scenario scene("archetypes: {man: {}}", yard(40, 20, {{{0, 0}, 1, 20}}));
  scene.spawn("man", "man", {-15, 0, 0});
  scene.order("man", {10, 0, 0});
  scene.track("man", 20);
  CHECK(scene.events().back().kind == EventKind::order_failed);
  CHECK(scene.events().back().reason == Reason::no_path);
  CHECK(scene["man"].position.x == Approx(-1.2).margin(0.4));
}

TEST_CASE("a goal just behind a thin wall is not taken for reached") {
  Scenario scene("archetypes: {man: {}}", yard(40, 20, {{{0, 0}, 0.2F, 20}}));
  scene.spawn("man", "man", {-5, 0, 0});
  scene.order("man", {0.9F, 0, 0});
  scene.track("man", 20);
  CHECK(scene.events().back().reason == Reason::no_path);
}

TEST_CASE("a goal against a wall is reached, and one far off the map fails at once") {
  Scenario scene("archetypes: {man: {}}", yard(40, 20));
  scene.spawn("man", "man", {15, 0, 0});
  scene.order("man", {500, 0, 0});
  scene.tick();
  CHECK(scene.events().back().reason == Reason::no_path);
  scene.order("man", {20.3F, 0, 0});
  scene.run(4);
  CHECK(scene.events().back().kind == EventKind::order_done);
}

}  // namespace throng::test
