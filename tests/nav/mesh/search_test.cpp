// Paths on the mesh, judged by geometry and by the visibility graph, whose ways are the shortest.

#include "content/files.hpp"
#include "nav/baking/bake.hpp"
#include "nav/baking/map_file.hpp"

#include "nav/graphs/visibility_search.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/query.hpp"
#include "nav/paths/mesh_search.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::nav {
namespace {

Hierarchy chart(const Map& map, MeshRules rules = {}, std::vector<Solid> obstacles = {}) {
  return Hierarchy(std::make_shared<const Mesh>(std::make_shared<const Ground>(map, 0),
                                                std::move(rules), std::move(obstacles)));
}

Place anywhere_on(const Mesh& mesh, RandomStream& random) {
  return Query(mesh).random_place({}, 1e5F, mesh.largest_island(), 9999, random).value();
}

/// Infinitely long if there is none.
Path find(const Hierarchy& hierarchy, Vec3 from, Vec3 to) {
  const Query query(hierarchy.mesh());
  Path path;
  return MeshSearch().find(hierarchy, query.nearest(from, placement_reach).value(),
                           query.nearest(to, placement_reach).value(), path)
             ? path
             : Path{.length_m = HUGE_VAL};
}

double length_m(const Hierarchy& hierarchy, Vec3 from, Vec3 to) {
  return find(hierarchy, from, to).length_m;
}

/// Tiles of 8 m make many clusters of a small field.
const Map& field() {
  static const Map map = bake("field", test::yard(400, 400), {.cell_m = 0.5F, .tile_m = 8});
  return map;
}

}  // namespace

TEST_CASE("paths across a town are whole, and hardly longer than the shortest, alone or shared") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  std::vector<Solid> carts(GENERATE(0, 150));
  for (Solid& cart : carts) {
    cart = {SolidKind::box, at_height(random.in_disc(230), 0), {2, 2, 7}, random.between(0, 180)};
  }
  static const Map town = bake("town", generate_level("town", 1, 480), {.cell_m = 0.5F});
  const Hierarchy hierarchy = chart(town, {}, carts);
  const Mesh& mesh = hierarchy.mesh();
  VisibilitySearch shortest(mesh);
  MeshSearch alone;
  MeshSearch shared;
  std::array<double, 3> sums_m{};
  std::array<std::uint32_t, 2> work{};
  for (int goals = 0; goals < 5; ++goals) {
    const Place goal = anywhere_on(mesh, random);
    std::vector<Place> starts(60);
    std::generate(starts.begin(), starts.end(), [&] { return anywhere_on(mesh, random); });
    shared.aim_at(hierarchy, goal, starts);
    for (const Place& start : starts) {
      Way best;
      std::array<Path, 2> paths;
      REQUIRE(shortest.find(start, goal, best) == WayResult::found);
      REQUIRE((alone.find(hierarchy, start, goal, paths[0]) && shared.find(start, paths[1])));
      for (std::size_t which = 0; which < 2; ++which) {
        REQUIRE(paths[which].corridor.polygons.front() == start.polygon);
        REQUIRE(paths[which].corridor.polygons.back() == goal.polygon);
        REQUIRE(paths[which].length_m > best.cost - 0.05);
        REQUIRE(paths[which].length_m < 1.15 * best.cost + 1);
        sums_m[which] += paths[which].length_m;
      }
      sums_m[2] += best.cost;
      work[0] += alone.work();
    }
    work[1] += shared.work();
  }
  CHECK(sums_m[0] / sums_m[2] < 1.02);
  CHECK(sums_m[1] / sums_m[2] < 1.02);
  CHECK(work[1] < work[0]);
}

TEST_CASE("over open ground a path bends only at what is in its way") {
  const Hierarchy hierarchy = chart(field(), {}, {{SolidKind::box, {}, {120, 2, 1}}});
  // With the mesh's radius, the wall's ends are about here.
  const std::array<Vec3, 2> ends{{{-60.4F, 0, 0}, {60.4F, 0, 0}}};
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 200; ++round) {
    const Vec3 from{random.between(20, 50), 0, random.between(-190, -10)};
    const Vec3 to{random.between(-10, 50), 0, random.between(10, 190)};
    const Path path = find(hierarchy, from, to);
    const Vec3 end = ends.at(path.turns.at(1).point.x > 0 ? 1 : 0);
    REQUIRE(path.length_m == Approx(distance(from, end) + distance(end, to)).margin(1));
    REQUIRE(path.turns.size() <= 6);
    REQUIRE(length_m(hierarchy, from, {to.x * 3, 0, -to.z}) ==
            Approx(distance(from, {to.x * 3, 0, -to.z})));
  }
}

TEST_CASE("a path through a maze of thousands of polygons is whole") {
  std::vector<Solid> walls;
  walls.reserve(39);
  for (int wall = 0; wall < 39; ++wall) {
    walls.push_back({SolidKind::box,
                     {wall % 2 == 0 ? -10.0F : 10.0F, 0, 10 * static_cast<float>(wall) - 190},
                     {400, 2, 1}});
  }
  // 38 legs of 380 m across and 8 m on, two of half that, and 2 m or so round each wall's end.
  CHECK(length_m(chart(field(), {}, walls), {0, 0, -195}, {0, 0, 195}) ==
        Approx(39 * (std::hypot(380, 8) + 2)).epsilon(0.003));
}

TEST_CASE("a goal that is cut off is known for that with no search") {
  const Hierarchy hierarchy = chart(field(), {}, {{SolidKind::box, {}, {400, 2, 1}}});
  const Query query(hierarchy.mesh());
  MeshSearch search;
  Path path;
  CHECK_FALSE(search.find(hierarchy, *query.nearest({0, 0, -99}, placement_reach),
                          *query.nearest({0, 0, 99}, placement_reach), path));
  CHECK(search.work() == 1);
}

TEST_CASE("one-way links lead one way, through any number of islands") {
  MeshRules rules;
  std::vector<Solid> walls;
  for (const float z : {-100.0F, 0.0F, 100.0F}) {
    walls.push_back({SolidKind::box, {0, 0, z}, {400, 2, 1}});
    rules.links.push_back(Link::between(LinkKind::jump, {50, 0, z - 2}, {50, 0, z + 2}));
    rules.links.back().two_way = z == 0;
  }
  const Hierarchy hierarchy = chart(field(), rules, walls);
  CHECK(length_m(hierarchy, {50, 0, -150}, {50, 0, 150}) == Approx(300));
  CHECK(length_m(hierarchy, {50, 0, 50}, {50, 0, -50}) == Approx(100));
  CHECK(length_m(hierarchy, {50, 0, 150}, {50, 0, 50}) == HUGE_VAL);
  CHECK(length_m(hierarchy, {50, 0, 50}, {50, 0, -150}) == HUGE_VAL);
}

TEST_CASE("a teleport is taken when it saves a walk, even if it lies the other way") {
  MeshRules rules;
  rules.links.push_back(Link::between(LinkKind::teleport, {-180, 0, 0}, {180, 0, 0}));
  const Hierarchy hierarchy = chart(field(), rules);
  CHECK(length_m(hierarchy, {-150, 0, 0}, {140, 0, 0}) == Approx(30 + 40));
  CHECK(length_m(hierarchy, {-60, 0, 0}, {60, 0, 0}) == Approx(120));
}

TEST_CASE("a long path goes round dear ground, but through it if that is cheaper") {
  const auto across_m = [](float cost) {
    MeshRules rules;
    rules.volumes.push_back(Patch::round({SolidKind::box, {}, {100, 2, 100}}, 0, cost));
    return length_m(chart(field(), rules), {-170, 0, 0}, {170, 0, 0});
  };
  CHECK(across_m(1.05F) == Approx(340).margin(2));
  CHECK(across_m(3) == Approx(2 * 130 + 100).margin(2));
}

TEST_CASE("the dungeon's tile sets of 32 and 64 bits give the same paths, and a link is used") {
  const auto folder = test::public_data("navmeshes/");
  if (!folder) {
    return;
  }
  const auto load = [&](const std::string& name) {
    return chart(decode_map(name, content::read_file(*folder + name)));
  };
  const Hierarchy wide = load("dungeon_all_tiles_navmesh.bin");
  const Hierarchy narrow = load("dungeon_all_tiles_navmesh_32bit.bin");
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 300; ++round) {
    const Vec3 from = anywhere_on(wide.mesh(), random).point;
    const Vec3 to = anywhere_on(wide.mesh(), random).point;
    REQUIRE(length_m(wide, from, to) < 1000);
    REQUIRE(length_m(wide, from, to) == length_m(narrow, from, to));
  }

  const Hierarchy linked = load("offmeshcons.bin");
  REQUIRE(linked.mesh().passage_count() == 2);
  const Vec3 from = linked.mesh().start_of(Passage{0}).point;
  const Vec3 to = linked.mesh().end_of(Passage{0}).point;
  CHECK(length_m(linked, from, to) == Approx(distance(from, to)));
}

}  // namespace throng::nav
