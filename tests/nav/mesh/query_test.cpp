#include "nav/mesh/query.hpp"

#include <DetourNavMeshQuery.h>

#include "nav/baking/bake.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/funnel.hpp"
#include "support/catch.hpp"
#include "support/scenario.hpp"

namespace throng::nav {

TEST_CASE("our corners give the same length as Detour's straight path") {
  const Mesh mesh(bake("town", generate_level("town", 3, 200), {}));
  Query query(mesh);
  dtNavMeshQuery detour;
  detour.init(&mesh.detour(), 64);
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  std::vector<PolyRef> corridor;
  float worst_m = 0;
  for (int round = 0; round < 2000; ++round) {
    const Place from = query.random_place({}, 150, Island::any, 99, random).value();
    const Place to = query.random_place({}, 150, Island::any, 99, random).value();
    REQUIRE(query.search(from, to, corridor).complete);
    float difference_m = 0;
    Vec2 last = flat(from.point);
    REQUIRE(pull_string(mesh, corridor, last, flat(to.point), [&](const Corner& corner) {
      difference_m += distance(std::exchange(last, corner.point), corner.point);
      return true;
    }));
    std::vector<dtPolyRef> refs(corridor.size());
    std::transform(corridor.begin(), corridor.end(), refs.begin(), raw<PolyRef>);
    std::array<Vec3, 128> points;
    int count = 0;
    detour.findStraightPath(&from.point.x, &to.point.x, refs.data(), static_cast<int>(refs.size()),
                            &points[0].x, nullptr, nullptr, &count, points.size());
    for (int index = 1; index < count; ++index) {
      difference_m -= distance(flat(points[index - 1]), flat(points[index]));
    }
    worst_m = std::max(worst_m, std::abs(difference_m));
  }
  CHECK(worst_m < 0.02F);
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

TEST_CASE("a search that outgrows the small node pool is still complete") {
  // Posts make many polygons, and the wall makes the search look at nearly all of them.
  Level level = test::yard(130, 130, {{{0, -2}, 1, 126}});
  for (int row = -20; row <= 20; ++row) {
    for (int column = -20; column <= 20; ++column) {
      add_block(level,
                {{3.0F * static_cast<float>(column), 3.0F * static_cast<float>(row)}, 0.4F, 0.4F},
                0, 3);
    }
  }
  const Mesh mesh(bake("posts", level, {}));
  Query query(mesh);
  std::vector<PolyRef> corridor;
  const SearchResult result =
      query.search(query.nearest({-1.5F, 0, -62}, placement_reach).value(),
                   query.nearest({1.5F, 0, -62}, placement_reach).value(), corridor);
  CHECK(result.complete);
  CHECK(result.work > 2 * 2048);
}

}  // namespace throng::nav
