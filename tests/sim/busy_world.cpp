#include "sim/busy_world.hpp"

#include "core/random.hpp"
#include "support/scenario.hpp"

namespace throng::test {

// The golden hashes depend on every detail of this file.

sim::LoadedWorld busy_world() {
  return load_text(R"yaml(
seed: 7
map: {generate: {kind: valley, size: 320, seed: 2}}
paths: {work_per_second: 60000}
plans: {work_per_second: 1000}
vars: {meals: 0, night: false}
squad_vars: {foe: nobody}
signals: [horn]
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
stats: {armor: 1}
effects:
  venom: {damage: 2 * stacks + target_stat.armor, every: 0.5, duration: 2, stacking: stack, tags: poison}
  hide: {add: {armor: 2}, multiply: {max_hp: 1.5}}
skills:
  sweep: {cooldown: 2, group: arms, shape: cone, active: 0.3, damage: "random_between(5, 9)", effects: venom, combo: spit}
  spit: {opener: false, max_range: 9, projectile: spark, effects: slow, miss: 0.3, sound: ptui}
  rush: {cooldown: 3, group: arms, group_cooldown: 1, min_range: 2, max_range: 9, motion: dash, stagger: 1, when: hp_pct > 20}
  brood: {cooldown: 9, delay: 1, shape: none, summon: whelp, summon_lifetime: 4}
pools: {lair: {cap: 25}}
activity: {near: 45, sleep: 110, linger: 1}
tactics: {work_per_second: 4000}
layers:
  guns: {reach: 18, momentum: 0.4, sources: {from: fire, archetype: archer, arc: 120, strength: hp_pct / 50}}
  blood: {falloff: smooth, half_life: 2, sources: [{from: deaths}, {from: hits, strength: 0.01}, {from: noise}]}
  peril: guns + blood - wolves / 4
points: [{at: [5, 0, 55], tags: den}, {at: [-5, 0, 55], tags: [den, cover]}]
squads: {pack: {formation: ring}, band: {brain: band}}
archetypes:
  troll: {brain: patroller, faction: wolves, leash: 8, corpse: 1, effects: hide, skills: [brood, rush, sweep]}
  archer: {brain: ranged, faction: herds, combat: {threat_half_life: 3}}
  whelp: {brain: melee}
  bandit: {brain: melee, faction: wolves, avoid: {peril: 2}}
  scout: {brain: scout, always_awake: true}
  rabbit: {brain: roamer, radius: 0.2}
  courier: {brain: roamer, navigation: waypoints}
  sentry: {brain: roamer, navigation: grid}
  giant: {brain: roamer, radius: 2.5, speed: 6, navigation: visibility, vars: {roam_radius: 60}}
  deer: {brain: prey, faction: herds, speed: 6, senses: {sight: 15, fov: 270, reaction: 0.2}}
  wolf: {brain: hunter, faction: wolves, speed: 5, leash: 25}
  jackal: {extends: wolf, brain: scavenger, senses: {hearing: 15, reaction: 0.3, attention: 3}}
  cook: {brain: cook, faction: herds, stealth: 0.5, always_awake: true}
  imp: {brain: imp, faction: wolves, speed: 6, footwork: {moves: [circle_small, serpentine, dodge_left]}}
  bat: {extends: imp, body: flyer}
  spark: {body: projectile, brain: spark, projectile: {on_hit: pierce, on_wall: bounce, lifetime: 2}}
  boulder: {body: prop, physics: {friction: 0.1, restitution: 0.5, circles: [[0, 0.5, 0.4], [0, -0.5, 0.4]]}}
brains:
  band:
    states:
      rove: {do: wander, transitions: [{when: in_combat, to: fray}]}
      fray: {do: [{form: line}, {succeed: {flank: {seconds: 2}}}, {parallel: [take_turns, focus_fire]}], transitions: [{after: 5, to: rout}]}
      rout: {do: retreat, transitions: [{after: 2, to: rove}]}
  scout:
    tree:
      timeout:
        seconds: 3
        do:
          random:
            - {take_position: {tag: cover, radius: 30}}
            - {take_position: {from: ground, radius: 8, score: "height_advantage(spot) - influence_at(peril, spot)"}}
            - [{stamp: blood}, {follow_gradient: {layer: peril, way: down}}]
  spark: {tree: [{seek: {target: quarry, by: turn, lead: 1}}, stand]}
  imp:
    tree:
      timeout:
        seconds: 2
        do:
          random:
            - [{shoot: {projectile: spark, spread: 30}}, {look_at: enemy}, footwork]
            - {dash: {windup: 0.2, impulse: 400}}
            - [leap, {push: {angle: 40}}]
            - {blend: [{seek: {by: blend, near_lag: 0.1}}, {avoid: {distance: 2}}, drift]}
            - {orbit: {around: [0, 0, 60], radius: 9}}
            - {patrol: [home, "home + [3, 0, 0]"]}
  scavenger:
    vars: {rest: {timer: 1}}
    tree:
      reactive_selector:
        - if: event.hit or event.horn
          sequence: [{send: {message: help, about: last_attacker, delay: 0.3}}, noise]
        - if: rest == 0 and enemy
          parallel:
            - timeout: {seconds: 3, do: {attack: {target: weakest, damage: "random_between(5, 40)"}}}
            - {set: {squad.foe: random}}
          on_failure: {set: {rest: 2}}
        - utility:
            options:
              answer: {score: "logistic(event.help.age, 3, -2)", do: {search: {at: event.help}}}
              join: {score: "pow(ramp(squad.foe.distance, 40, 0), 1.5)", do: {chase: squad.foe}}
              loaf: {score: 0.2 + allies_near(5) / 10, do: {run: {brain: roamer, with: {roam_radius: 5}}}}
  cook:
    vars: {has_wood: false, fed: false}
    planner:
      goals: {eat: {wants: [fed]}, fast: {wants: [not fed], when: world.night}}
      actions:
        gather: {gives: [has_wood], do: {random: [{wait: 1}, {move_to: "home + [3, 0, 0]"}]}}
        beg: {gives: [fed], cost: 1.5, do: {ask: {event: alms, timeout: 1}}}
        cook: {needs: [has_wood], gives: [fed, not has_wood], do: [{add: {world.meals: 1}}, {emit: eat}]}
        sleep: {gives: [not fed], do: {wait: 2}}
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
  - {archetype: jackal, count: 40, at: [10, 0, 60], radius: 30, respawn: 3, squad: pack}
  - {archetype: cook, count: 40, at: [-10, 0, 40], radius: 30, respawn: 1}
  - {archetype: imp, count: 30, at: [0, 0, 60], radius: 30}
  - {archetype: bat, count: 15, at: [0, 6, 60], radius: 30}
  - {archetype: boulder, count: 10, at: [0, 9, 60], radius: 30}
  - {archetype: troll, count: 25, at: [0, 0, 55], radius: 20, respawn: [0, 2], pool: lair, weight: 2}
  - {archetype: archer, count: 25, at: [0, 0, 55], radius: 20, respawn: 1, pool: lair}
  - {archetype: bandit, count: 6, at: [10, 0, 50], radius: 4, respawn: 2, squad: band/1}
  - {archetype: bandit, count: 6, at: [-20, 0, 70], radius: 4, respawn: 2, squad: band/2}
  - {archetype: scout, count: 12, at: [0, 0, 55], radius: 10}
)yaml");
}

std::vector<sim::Command> busy_commands(std::uint64_t tick, std::uint32_t npcs) {
  RandomStream random(1, EntityId::none, Tick{tick}, Purpose::test);
  const auto anyone = [&] { return sim::EntityRef{EntityId{1 + random.below(npcs)}}; };
  const auto anywhere = [&] { return at_height(random.in_disc(170), 0); };
  const sim::EntityRef player{.key = "player"};
  const Vec3 walked = at_height(direction_of(static_cast<float>(tick)) * 10 + Vec2{0, 50}, 1);
  std::vector<sim::Command> commands{{sim::SetActor{.actor = player, .position = walked}},
                                     {sim::Order{anyone(), sim::MoveTo{anywhere()}}},
                                     {sim::Damage{player, anyone(), random.between(0, 160)}}};
  if (tick % 5 == 0) {
    commands.push_back({sim::Spawn{"key " + std::to_string(tick % 50),
                                   tick % 2 == 0 ? "wolf" : "jackal",
                                   anywhere(),
                                   {},
                                   {},
                                   {},
                                   "squad " + std::to_string(tick % 50)}});
    commands.push_back({sim::Noise{.source = player, .loudness = 2}});
    commands.push_back({sim::SetStat{{.key = "key " + std::to_string(tick % 50)}, "armor", 2}});
    commands.push_back({sim::Signal{.name = "horn", .radius = 8, .source = player}});
    commands.push_back({sim::SetVariable{.name = "night", .value = tick % 100 < 50}});
    commands.push_back({sim::Answer{{EntityId{1271 + random.below(40)}}, {}, random.chance(0.5F)}});
    commands.push_back({sim::Despawn{{.key = "key " + std::to_string(tick % 35)}}});
    commands.push_back({sim::Order{anyone(), sim::Follow{anyone()}}});
    commands.push_back(
        {sim::Order{anyone(), sim::SteerBy{at_height(random.direction(), 0), {}, 2}}});
    commands.push_back(
        {sim::Push{anyone(), at_height(random.in_disc(900), 200), Vec3{600, 0, 0}, 0.5F}});
  }
  const sim::EntityRef fighter{EntityId{1366 + random.below(25)}};
  commands.push_back({sim::Heal{anyone(), player, 5}});
  if (tick % 7 == 0) {
    commands.push_back({sim::Taunt{fighter, player}});
    commands.push_back({sim::Order{{EntityId{1391 + random.below(12)}}, sim::Attack{anyone()}}});
    commands.push_back({sim::Order{anyone(), sim::Escort{player, anywhere()}}});
    commands.push_back({sim::Order{anyone(), sim::Hold{player, 1}}});
    commands.push_back({sim::Teleport{anyone(), anywhere()}});
    commands.push_back({sim::Stamp{"blood", walked, random.between(-2, 2)}});
    commands.push_back({sim::SetStat{anyone(), "armor", 3}});
    commands.push_back({sim::ApplyEffect{anyone(), tick % 2 == 0 ? "fear" : "root", player}});
    commands.push_back(
        {sim::SetRelation{"herds", "players", tick % 2 == 0 ? "hostile" : "neutral"}});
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
