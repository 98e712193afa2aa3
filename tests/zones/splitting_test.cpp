// How a world file's `zones` divide the ground and the spawns.

#include <set>

#include "sim/content.hpp"
#include "support/catch.hpp"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

const std::string warren = R"yaml(
archetypes: {rabbit: {brain: still}}
brains: {still: {tree: stand}}
pools: {burrow: {cap: 5}}
spawns:
  - {archetype: rabbit, count: 100}
  - {archetype: rabbit, count: 9, at: [-50, 0, 0], radius: 5, pool: burrow}
)yaml";

std::uint32_t npcs_of(const Federation& world) {
  std::uint32_t total = 0;
  for (const auto& [zone, member] : world.members) {
    total += member.view().npcs;
  }
  return total;
}

void edit_all(Federation& world, const std::string& from, const std::string& to) {
  for (auto& [zone, member] : world.members) {
    member.pending.push_back(edit_of(member.simulation.original(), from, to));
  }
  world.tick();
  for (const auto& [zone, member] : world.members) {
    world.announce(zone, true);
  }
  world.run(1);
}

}  // namespace

TEST_CASE("the zones together begin with the NPCs of the whole world, each where it stands") {
  const sim::LoadedWorld loaded = load_text("zones: {grid: [3, 2]}\n" + warren, yard(200, 60));
  const Federation world(loaded);
  REQUIRE(world.members.size() == 6);
  std::map<EntityId, Vec3> places;
  for (const auto& [zone, member] : world.members) {
    const Entities& entities = member.view().entities;
    for (Row row = 0; row < entities.rows(); ++row) {
      const sim::Zoning& zoning = loaded.content->zoning;
      CHECK((raw(entities.id[row]) > 100 ||
             zoning[zoning.at(flat(entities.position[row]))].name == zone));
      CHECK(places.emplace(entities.id[row], entities.position[row]).second);
    }
  }
  CHECK(places.size() == 105);
  for (const Seen& whole : Scenario(loaded).everyone()) {
    CHECK((raw(whole.id) > 100 || places.at(whole.id) == whole.position));
  }
}

TEST_CASE("no two zones give out one id, in their instances either") {
  Federation world(two_zones(warren));
  std::set<EntityId> ids;
  for (auto& [zone, member] : world.members) {
    const sim::Spawn spawn{.archetype = "rabbit", .position = Vec3{}};
    member.pending = {{sim::CreateInstance{}, "cave"}, {spawn}, {spawn, "cave"}};
  }
  world.tick();
  for (const auto& [zone, member] : world.members) {
    ids.insert({member.results.at(1).entity, member.results.at(2).entity});
  }
  CHECK(ids.size() == 4);
  CHECK(raw(*ids.begin()) > 105);
}

TEST_CASE("a reload of all zones adds to a spawn or a pool once, and takes from each its share") {
  Federation world(two_zones(warren));
  edit_all(world, "count: 100", "count: 140");
  CHECK(npcs_of(world) == 145);
  edit_all(world, "cap: 5", "cap: 8");
  CHECK(npcs_of(world) == 148);
  edit_all(world, "count: 140", "count: 70");
  CHECK(npcs_of(world) == Approx(78.5).margin(0.5));
}

TEST_CASE("a zone refuses a reload that moves its borders") {
  Federation world(two_zones(warren));
  Federation::Member& west = world["west"];
  west.pending = {
      edit_of(west.simulation.original(), "0}, east: {min_x: 0", "5}, east: {min_x: 5")};
  world.tick();
  CHECK_THAT(west.results.at(0).refusal, contains("keeps the zones that it began with"));
}

TEST_CASE("zones that do not divide the world are an error") {
  const auto [zones, cause] = GENERATE(
      table<std::string, std::string>({{"{grid: [0, 2]}", "such as [2, 2]"},
                                       {"{grid: [100, 100]}", "at most 1024 zones"},
                                       {"{areas: {a: {max_x: 5}, b: {min_x: 0}}}", "overlap"},
                                       {"{areas: {a: {max_x: 0}, b: {min_x: 5}}}", "no zone"},
                                       {"{areas: {a.b: {}}}", "a zone's name"},
                                       {"{areas: {a: {min_x: 3, max_x: 3}}}", "is empty"},
                                       {"{grid: [2, 1], mirror: 2, margin: 5}", "margin"}}));
  CHECK_THROWS_WITH(load_text("zones: " + zones, yard(200, 60)), contains(cause));
}

}  // namespace throng::test
