#include "sim/busy_world.hpp"

#include "core/random.hpp"
#include "support/scenario.hpp"

namespace throng::test {

// The golden hashes depend on every detail of this file.

sim::LoadedWorld busy_world() {
  return load_text(R"(
seed: 7
map: {generate: {kind: valley, size: 320, seed: 2}}
paths: {work_per_second: 60000}
areas: {marsh: {cost: 3, volumes: [{at: [-30, -20, 20], radius: 25, height: 60}]}}
links:
  - {kind: teleport, from: [-90, 0, 0], to: [100, 0, 0]}
  - {kind: ladder, from: [88, 0, 0], to: [92, 4, 0]}
doors: {gate: {at: [66, 0, 0], size: [1, 4, 10]}}
waypoints:
  village: {at: [-90, 0, 0], to: meadow}
  meadow: {at: [0, 0, 50], to: fort}
  fort: {at: [55, 0, 0]}
factions:
  wolves: {hostile: [players, herds]}
  herds: {hostile: [wolves]}
archetypes:
  rabbit: {brain: roamer, radius: 0.2}
  courier: {brain: roamer, navigation: waypoints}
  sentry: {brain: roamer, navigation: grid}
  giant: {brain: roamer, radius: 2.5, speed: 6, navigation: visibility, vars: {roam_radius: 60}}
  deer: {brain: prey, faction: herds, speed: 6, senses: {sight: 15, fov: 270, reaction: 0.2}}
  wolf: {brain: hunter, faction: wolves, speed: 5, leash: 25}
brains:
  prey:
    states:
      graze: {do: wander, transitions: [{when: enemy.distance < 10, to: run}]}
      run: {do: flee, transitions: [{when: done, to: graze}]}
  hunter:
    states:
      awake:
        transitions: [{when: hp_pct < 50, to: retreat}]
        states:
          prowl: {do: wander, transitions: [{when: enemy, after: 1, to: {hunt: influence(wolves), prowl: 2}}]}
          hunt: {do: chase, transitions: [{when: failed, to: prowl}]}
      retreat: {do: {move_to: {to: [104, 4, 0]}}}
spawns:
  - {archetype: rabbit, count: 500, respawn: 1}
  - {archetype: rabbit, count: 200, at: [100, 4, 0], radius: 20}
  - {archetype: rabbit, count: 80, at: [100, 0, 0]}
  - {archetype: courier, count: 40}
  - {archetype: sentry, count: 40, at: [-30, 0, 40], radius: 30}
  - {archetype: giant, count: 10, at: [0, 0, 60], radius: 40}
  - {archetype: deer, count: 300, at: [0, 0, 60], radius: 40, respawn: 2}
  - {archetype: wolf, count: 60, at: [0, 0, 50], radius: 40, respawn: 3}
)");
}

std::vector<sim::Command> busy_commands(std::uint64_t tick) {
  RandomStream random(1, EntityId::none, Tick{tick}, Purpose::test);
  const auto anyone = [&] { return sim::EntityRef{EntityId{1 + random.below(1300)}}; };
  const auto anywhere = [&] { return at_height(random.in_disc(170), 0); };
  const sim::EntityRef player{.key = "player"};
  const Vec3 walked = at_height(direction_of(static_cast<float>(tick)) * 10 + Vec2{0, 50}, 1);
  std::vector<sim::Command> commands{{sim::SetActor{.actor = player, .position = walked}},
                                     {sim::Order{anyone(), sim::MoveTo{anywhere()}}},
                                     {sim::Damage{player, anyone(), random.between(0, 160)}}};
  if (tick % 5 == 0) {
    commands.push_back({sim::Spawn{"key " + std::to_string(tick % 50), "wolf", anywhere()}});
    commands.push_back({sim::Despawn{{.key = "key " + std::to_string(tick % 35)}}});
    commands.push_back({sim::Order{anyone(), sim::Follow{anyone()}}});
  }
  if (tick % 25 == 1) {
    commands.push_back({sim::SetDoor{"gate", tick % 50 == 1}});
    commands.push_back({sim::SetObstacle{
        "cart " + std::to_string(tick % 100),
        {.position = Vec3{100, 0, 0} + at_height(random.in_disc(12), 0), .radius = 2}}});
  }
  for (int burst = tick % 100 == 50 ? 300 : 0; burst > 0; --burst) {
    commands.push_back({sim::Order{anyone(), sim::MoveTo{{-90, 0, 0}}}});
  }
  return commands;
}

}  // namespace throng::test
