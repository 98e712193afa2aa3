#include <set>

#include "sim/busy_world.hpp"
#include "sim/content.hpp"
#include "sim/reload.hpp"
#include "sim/state.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {
namespace {

constexpr const char* crypt_text = R"yaml(
map: floor.obj
include: ../beasts.yaml
activity: {linger: 0.5}
signals: [gong]
layers: {din: {half_life: 0.2, sources: {from: noise}}}
doors: {gate: {at: [0, 0, 0], size: [1, 3, 40], open: true}}
squads: {band: {brain: watch}}
archetypes: {warden: {brain: warden, corpse: 1}}
brains:
  warden:
    states:
      rest: {transitions: [{after: 7, to: toll}, {when: event.gong, to: toll}]}
      toll: {do: {emit: toll}, transitions: [{when: done, to: rest}]}
  watch: {tree: [{wait: 9}, {emit: change}]}
spawns:
  - {archetype: warden, key: warden, at: [-5, 0, 0], respawn: 4}
  - {archetype: rat, count: 8, at: [5, 0, 0], radius: 4, squad: band}
)yaml";

struct Realm {
  ScratchFolder folder;

  sim::LoadedWorld load(const std::string& crypt = crypt_text,
                        const std::string& instances = "{crypt: deep/crypt.yaml}") const {
    folder.write("yard.obj", "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3\nf 1 3 4\n");
    folder.write("deep/floor.obj",
                 "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3\nf 1 3 4\n");
    folder.write("beasts.yaml", "archetypes: {rat: {brain: roamer}}");
    folder.write("deep/crypt.yaml", crypt);
    return sim::load_world(folder.write("world.yaml",
                                        "map: yard.obj\ninclude: beasts.yaml\nspawns: [{archetype: "
                                        "rat, count: 5}]\ninstances: " +
                                            instances),
                           {.threads = 1});
  }
};

sim::Command create(const std::string& name, std::optional<std::uint64_t> seed = {}) {
  return {sim::CreateInstance{"crypt", seed}, name};
}

sim::Command visit(const std::string& instance) {
  return {sim::SetActor{.actor = {.key = "p1"}, .position = Vec3{8, 0, 8}}, instance};
}

const sim::WorldReport& report_of(const Scenario& world, const std::string& instance) {
  return *world.simulation().report().find(instance);
}

std::vector<Vec3> places_in(const Scenario& world, const std::string& instance) {
  const std::span<const Vec3> places = report_of(world, instance).view->entities.position.values();
  return {places.begin(), places.end()};
}

sim::Command reload_to(const sim::LoadedWorld& world) {
  return {sim::Reload{.package = world.package}};
}

}  // namespace

TEST_CASE("instances share their content and mesh, and have their own seed, doors and entities") {
  Scenario world(Realm().load());
  for (const sim::Command& command : {create("b"), create("a"), visit("a"), visit("b")}) {
    world.send(command);
  }
  world.tick();
  const auto view = [&](const char* name) { return report_of(world, name).view; };
  CHECK(view("a")->content == view("b")->content);
  CHECK(view("a")->atlas == view("b")->atlas);
  CHECK(view("a")->bounds.high.x < 11);
  CHECK(view("a")->npcs == 9);
  CHECK(world.view().actors == 0);
  CHECK(places_in(world, "a") != places_in(world, "b"));

  world.send({sim::SetDoor{"gate", false}, "a"});
  world.run(1);
  CHECK_FALSE(view("a")->atlas->sight().is_clear({-3, 1, 0}, {3, 1, 0}));
  CHECK(view("b")->atlas->sight().is_clear({-3, 1, 0}, {3, 1, 0}));

  world.send({sim::ResetInstance(), "a"});
  world.tick();
  CHECK(view("a")->actors == 0);
  CHECK(view("a")->atlas == view("b")->atlas);
  CHECK(world.count(EventKind::instance_created) == 2);
  CHECK(world.events().back().kind == EventKind::instance_reset);
  CHECK(world.events().back().name == "a");
  CHECK(world.events().back().text == "crypt");
}

TEST_CASE("ids are never used twice, whatever is made, reset and destroyed within a tick") {
  Scenario world(Realm().load());
  std::set<EntityId> ids;
  std::size_t count = 0;
  for (int round = 0; round < 6; ++round) {
    for (const sim::Command& command : {create("a"),
                                        visit("a"),
                                        {sim::DestroyInstance(), "a"},
                                        create("a"),
                                        {sim::ResetInstance(), "a"},
                                        visit("a")}) {
      world.send(command);
    }
    world.tick();
    const std::span<const EntityId> own = report_of(world, "a").view->entities.id.values();
    ids.insert(own.begin(), own.end());
    count += own.size();
    CHECK(world.attempt({sim::DestroyInstance(), "a"}).empty());
  }
  CHECK(count >= 60);
  CHECK(ids.size() == count);
  CHECK(raw(*ids.begin()) > 5);
  CHECK(world.simulation().report().worlds.size() == 1);
}

TEST_CASE("a kill in the tick that resets or destroys its instance is still reported") {
  Scenario world(Realm().load());
  world.send(create("a"));
  world.tick();
  world.send({sim::Kill{{.key = "warden"}}, "a"});
  world.send(
      GENERATE(sim::Command{sim::ResetInstance(), "a"}, sim::Command{sim::DestroyInstance(), "a"}));
  world.tick();
  std::vector<std::pair<std::string, EventKind>> heard;
  world.simulation().report().for_eventful([&](const sim::WorldReport& each) {
    heard.emplace_back(each.instance, each.events.back().kind);
  });
  REQUIRE(heard.size() == 2);
  CHECK(heard[0] == std::pair<std::string, EventKind>{"a", EventKind::died});
  CHECK(heard[1].first.empty());
}

TEST_CASE("what happens in one world changes nothing in another") {
  const auto run = [](bool is_busy) {
    Scenario world(Realm().load());
    for (const sim::Command& command : {create("a"), create("b"), visit("a"), visit("b")}) {
      world.send(command);
    }
    if (is_busy) {
      world.send({sim::Spawn{{}, "rat", Vec3{}, 30, 5}, "a"});
    }
    world.run(1);
    world.send({sim::Spawn{{}, "rat", Vec3{}, 3, 5}, "b"});
    world.run(3);
    return std::pair{places_in(world, ""), places_in(world, "b")};
  };
  CHECK(run(true) == run(false));
}

TEST_CASE("a bad command about an instance is refused with its reason") {
  Scenario world(Realm().load());
  CHECK(world.attempt(create("a")).empty());
  CHECK_THAT(world.attempt(create("a")), contains("already"));
  CHECK_THAT(world.attempt(create("")), contains("needs the new one's name"));
  CHECK_THAT(world.attempt(create(std::string(200, 'x'))), contains("128"));
  CHECK_THAT(world.attempt({sim::CreateInstance{"crept"}, "b"}), contains("crypt"));
  CHECK_THAT(world.attempt({sim::DestroyInstance()}), contains("main world"));
  CHECK_THAT(world.attempt({sim::ResetInstance(), "b"}), contains("no instance named 'b'"));
  CHECK_THAT(world.attempt({sim::Reload{}, "a"}), contains("leave the instance out"));
}

// The rejoin test's twin steps every instance at every tick, so it would part from one that
// overslept.
TEST_CASE("an instance with nobody in it is passed over, and misses none of its timers") {
  Scenario world(Realm().load());
  world.send(create("a"));
  world.send(visit("a"));
  world.run(1);
  int stepped = 0;
  std::map<std::string, int> heard;
  const auto pass = [&](float seconds) {
    world.run(seconds, [&] {
      stepped += report_of(world, "a").has_stepped ? 1 : 0;
      for (const Event& event : report_of(world, "a").events) {
        ++heard[event.kind == EventKind::spawned ? "spawned" : event.name];
      }
    });
  };
  for (sim::Command command : {sim::Command{sim::Despawn{{.key = "p1"}}},
                               {sim::Kill{{.key = "warden"}}},
                               {sim::Signal{"gong"}},
                               {sim::Noise{.position = Vec3{}}},
                               {sim::SetDoor{"gate", false}}}) {
    command.instance = "a";
    world.send(command);
    pass(10);
  }
  CHECK(heard["spawned"] == 1);
  CHECK(heard["toll"] >= 6);
  CHECK(stepped < 400);
  stepped = 0;
  pass(20);
  CHECK(stepped < 40);
}

TEST_CASE("the busy world can be rejoined while it runs as an instance too") {
  replay::RejoiningSimulation simulation(busy_world().content);
  simulation.step(std::vector<sim::Command>{{sim::CreateInstance(), "copy"}});
  std::size_t events = 0;
  for (std::uint64_t tick = 2; tick <= 40; ++tick) {
    std::vector<sim::Command> commands = busy_commands(tick);
    for (sim::Command& command : commands) {
      command.instance = "copy";
    }
    events += simulation.step(commands).find("copy")->events.size();
  }
  CHECK(events > 100);
}

TEST_CASE("a reload reaches the instances whose files have changed, and keeps the world of any") {
  const Realm realm;
  Scenario world(realm.load());
  world.send(create("a"));
  world.send({sim::CreateInstance(), "copy"});
  world.run(2);
  const auto is_reloaded = [&](const char* name) {
    const std::vector<Event>& events = report_of(world, name).events;
    return !events.empty() && events.front().kind == EventKind::reloaded;
  };
  CHECK(world
            .attempt(
                {sim::Reload{.files = {{"deep/crypt.yaml", std::string(crypt_text) +
                                                               "  - {archetype: rat, count: 2}"}}}})
            .empty());
  CHECK(is_reloaded("a"));
  CHECK_FALSE(is_reloaded("copy"));
  CHECK(report_of(world, "a").view->npcs == 11);
  CHECK_THAT(world.attempt(reload_to(realm.load(crypt_text, "{}"))),
             contains("the instance 'a' is made from it"));
  CHECK(world.attempt({sim::DestroyInstance(), "a"}).empty());
  CHECK(world.attempt(reload_to(realm.load(crypt_text, "{}"))).empty());
  CHECK(is_reloaded("copy"));
}

TEST_CASE("a fault in an instance's world is placed, and so is what does not fit the main one") {
  const Realm realm;
  CHECK_THROWS_WITH(realm.load("map: floor.obj\nspwans: []"), contains("deep/crypt.yaml:2:1"));
  CHECK_THROWS_WITH(realm.load("map: floor.obj\ntick_rate: 30"),
                    contains("world.yaml:4") && contains("tick_rate: 20"));
  CHECK_THROWS_WITH(realm.load(crypt_text, "{self: world.yaml}"), contains("of its own"));
  CHECK_THROWS_WITH(realm.load(crypt_text, "{lost: lost.yaml}"),
                    contains("world.yaml:4") && contains("lost.yaml"));
  CHECK_THAT(realm.load("map: floor.obj").summary.warnings.at(0), contains("never idle"));
  const sim::LoadedWorld stored = sim::load_package(*realm.load().package);
  CHECK(stored.content->instances.at("crypt")->spawners.size() == 2);
}

TEST_CASE("instances are refused before their ids could be another zone's") {
  const auto content = load_text("zones: {grid: [2, 1]}", yard(200, 100)).content;
  const sim::SimulationOptions options{.zone = content->zoning.zones.at(0).name};
  sim::Keyframe keyframe = sim::Simulation(content, options).capture();
  sim::Host host;
  host.last_id.set(
      0, EntityId{raw(sim::last_id_for_new_instances(sim::ZoneId{0})) - sim::ids_per_block});
  keyframe.tables = {host.capture()};

  sim::Simulation simulation(content, options, keyframe);
  const sim::TickReport& report = simulation.step(std::vector<sim::Command>{
      {sim::CreateInstance{}, "last"},
      {sim::CreateInstance{}, "over"},
      {sim::ResetInstance{}, "last"},
      {sim::SetActor{.actor = {.key = "p1"}, .position = Vec3{}}, "last"}});
  CHECK(report.results[0].refusal.empty());
  CHECK_THAT(report.results[1].refusal, contains("are used up"));
  CHECK_THAT(report.results[2].refusal, contains("are used up"));
  CHECK(raw(report.results[3].entity) > sim::id_base(sim::ZoneId{0}) + sim::main_world_ids);
  CHECK(raw(report.results[3].entity) < sim::id_base(sim::ZoneId{1}));
}

}  // namespace throng::test
