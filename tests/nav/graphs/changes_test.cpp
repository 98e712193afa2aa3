/// All three graphs on meshes with area costs and obstacles.

#include <array>

#include "nav/baking/bake.hpp"
#include "nav/graphs/grid_search.hpp"
#include "nav/graphs/maps.hpp"
#include "nav/graphs/visibility_search.hpp"
#include "nav/graphs/waypoint_search.hpp"
#include "support/catch.hpp"

namespace throng::nav {

TEST_CASE("grids and waypoints go round a dear swamp and through a cheap one; corners ignore it") {
  const float cost = GENERATE(0.5F, 10.0F);
  MeshRules rules;
  rules.volumes.push_back(Patch::round({SolidKind::box, {0, -1, 0}, {10, 3, 10}}, 0, cost));
  const Mesh mesh(std::make_shared<const Ground>(bake("yard", walled_yard(40, 40), {}), 0), rules);
  const Place from = place_on(mesh, {-10.5F, 0, 0.5F});
  const Place to = place_on(mesh, {10.5F, 0, 0.5F});
  Way way;

  REQUIRE(GridSearch().find(Grid(mesh), mesh, from, to, way) == WayResult::found);
  CHECK(way.cost == Approx(cost < 1 ? 11 + 10 * cost : 11 + 10 * std::sqrt(2.0)));

  const Waypoints waypoints{{{"west", from.point}, {"east", to.point}, {"north", {0, 0, 14.5F}}},
                            {{0, 1}, {0, 2}, {2, 1}}};
  REQUIRE(WaypointSearch().find(WaypointGraph(waypoints, Query(mesh)), from, to, way) ==
          WayResult::found);
  CHECK(way.cost == Approx(cost < 1 ? 11 + 10 * cost : 35).margin(0.01));

  REQUIRE(VisibilitySearch(mesh).find(from, to, way) == WayResult::found);
  CHECK(way.cost == Approx(21));
}

TEST_CASE("a door shuts the way on every graph, and opens it again") {
  const Mesh open = mesh_of(walled_yard(40, 20, {{{0, -6.5F}, 1, 9}, {{0, 6.5F}, 1, 9}}));
  const Mesh shut(open, {{SolidKind::box, {}, {0.2F, 3, 5}}});
  const Mesh reopened(shut, {});
  const Waypoints waypoints{{{"west", {-5, 0, 0}}, {"east", {5, 0, 0}}}, {{0, 1}}};
  Grid grid(open);
  for (const Mesh* mesh : {&shut, &reopened}) {
    const WayResult expected = mesh == &shut ? WayResult::unreachable : WayResult::found;
    const Place from = place_on(*mesh, {-9, 0, 8});
    const Place to = place_on(*mesh, {9, 0, 8});
    const WaypointGraph graph(waypoints, Query(*mesh));
    grid = Grid(grid, *mesh, std::array{Bounds{{-6, 0, -10}, {6, 0, 10}}});
    Way way;
    CHECK(GridSearch().find(grid, *mesh, from, to, way) == expected);
    CHECK(VisibilitySearch(*mesh).find(from, to, way) == expected);
    CHECK(WaypointSearch().find(graph, from, to, way) == expected);
    CHECK(graph.closed_edges().size() == (mesh == &shut ? 1 : 0));
  }
}

}  // namespace throng::nav
