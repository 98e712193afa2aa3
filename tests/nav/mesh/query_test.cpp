#include "nav/mesh/query.hpp"

#include <DetourNavMeshQuery.h>

#include "nav/baking/bake.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/detour_mesh.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::nav {

TEST_CASE("a straight walk ends where Detour's ray does, and a slide where its move does") {
  const Map map = bake("town", generate_level("town", 3, 200), {});
  const Mesh mesh(map);
  const Query query(mesh);
  const DetourMesh tiles = make_detour_mesh(map);
  dtNavMeshQuery detour;
  detour.init(tiles.get(), 64);
  const dtQueryFilter filter;
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int walls_met = 0;
  int disagreements = 0;
  for (int round = 0; round < 4000; ++round) {
    const Place from = query.random_place({}, 150, Island::any, 99, random).value();
    const Vec3 extents{0.01F, 1, 0.01F};
    dtPolyRef start = 0;
    detour.findNearestPoly(&from.point.x, &extents.x, &filter, &start, nullptr);

    const Vec3 far = from.point + at_height(random.direction() * 20, 0);
    dtRaycastHit hit{};
    detour.raycast(start, &from.point.x, &far.x, &filter, 0, &hit);
    Trail trail;
    const float open = query.cast(from, flat(far), trail);
    walls_met += open < 1 ? 1 : 0;

    const Vec3 near = from.point + at_height(random.direction() * 1.5F, 0);
    Vec3 moved;
    std::array<dtPolyRef, 32> visited{};
    int count = 0;
    detour.moveAlongSurface(start, &from.point.x, &near.x, &filter, &moved.x, visited.data(),
                            &count, visited.size());
    disagreements += std::abs(open - std::min(hit.t, 1.0F)) > 0.001F ||
                             distance(query.slide(from, flat(near), trail), flat(moved)) > 0.01F
                         ? 1
                         : 0;
  }
  CHECK(walls_met > 1000);
  // Detour rounds a portal on a tile's border to 255ths of its edge, so a few graze differently.
  CHECK(disagreements <= 8);
}

TEST_CASE("a point far above a slope lands straight below itself, on the slope's own height") {
  Level level;
  add_ramp(level, {{}, 100, 100}, 0, 50);
  const Mesh mesh(bake("ramp", level, {}));
  const Query query(mesh);
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (int round = 0; round < 200; ++round) {
    const Vec2 spot = random.in_disc(45);
    const Place place = query.nearest(at_height(spot, 90), placement_reach).value();
    REQUIRE(flat(place.point) == spot);
    REQUIRE(place.point.y == Approx(25 + spot.z / 2).margin(0.3));
  }
}

TEST_CASE("of two floors, a point lands on the nearer, unless an island is named") {
  Level level = test::yard(30, 30);
  add_floor(level, {{}, 10, 10}, 3);
  const Mesh mesh(bake("floors", level, {}));
  const Query query(mesh);
  CHECK(query.nearest({0, 1, 0}, placement_reach)->point.y < 0.1F);
  CHECK(query.nearest({0, 2, 0}, placement_reach)->point.y > 2.9F);
  CHECK(query.nearest({0, 3, 0}, placement_reach, mesh.largest_island())->point.y < 0.1F);
  CHECK_FALSE(query.nearest({25, 0, 0}, placement_reach));
}

TEST_CASE("links are in the order of their edges, not that in which tiles were added") {
  const Mesh mesh(bake("field", test::yard(160, 160), {}));
  for (const PolyRef ref : mesh.ground()) {
    const Polygon& polygon = mesh.polygon(ref);
    std::vector<std::ptrdiff_t> edges;
    for (const Portal& portal : mesh.portals(ref)) {
      edges.push_back(std::find(polygon.corners.begin(), polygon.corners.end(), portal.right) -
                      polygon.corners.begin());
    }
    REQUIRE(edges.size() >= 2);
    REQUIRE(std::is_sorted(edges.begin(), edges.end()));
  }
}

}  // namespace throng::nav
