#include "nav/graphs/maps.hpp"
#include "nav/graphs/waypoint_search.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

Waypoints read(const std::string& text) {
  const content::Node section = content::parse_document("w.yaml", text);
  content::Diagnostics faults;
  Waypoints waypoints = read_waypoints(&section, faults);
  faults.throw_if_errors();
  return waypoints;
}

/// The name of the waypoint that owns the ground nearest to `point`.
std::string owner(const Mesh& mesh, const std::string& text, Vec3 point) {
  const Waypoints waypoints = read(text);
  const WaypointGraph graph(waypoints, Query(mesh));
  return waypoints.nodes[WaypointSearch().node_of(graph, place_on(mesh, point)).value()].name;
}

Waypoints scatter(std::uint32_t count, RandomStream& random) {
  Waypoints waypoints;
  while (waypoints.nodes.size() < count) {
    waypoints.nodes.push_back({"", at_height(random.in_disc(28), 0), random.between(0.5F, 3)});
  }
  return waypoints;
}

}  // namespace

TEST_CASE("waypoints are read with their edges, and one written from both ends counts once") {
  const Waypoints waypoints =
      read(R"(gate: {at: [0, 0, 5], to: [well], one_way_to: ditch, weight: 1.5}
well: {at: [1, 2, 3], to: gate}
ditch: {at: [9, 0, 9]})");
  REQUIRE(waypoints.nodes.size() == 3);
  CHECK(waypoints.nodes[0].weight == 1.5F);
  CHECK(waypoints.nodes[1].point == Vec3{1, 2, 3});
  CHECK(waypoints.nodes[2].at.to_string() == "w.yaml:3:1");
  REQUIRE(waypoints.edges.size() == 2);
  CHECK_FALSE(waypoints.edges[0].one_way);
  CHECK(waypoints.edges[1].one_way);
  CHECK(waypoints.edges[1].to == 2);
  CHECK(waypoints.edges[1].at.to_string() == "w.yaml:1:47");
  content::Diagnostics faults;
  CHECK(read_waypoints(nullptr, faults).nodes.empty());
}

TEST_CASE("a fault in a waypoint is reported where it is written") {
  const auto refuses = [](const std::string& body, const std::string& where,
                          const std::string& cause) {
    CHECK_THROWS_WITH(read("well: {at: [0, 0, 0], to: gate}\ngate: " + body),
                      contains("w.yaml:2:" + where) && contains(cause));
  };
  refuses("{to: well}", "7", "needs the key 'at'");
  refuses("{at: [0, 0, 0], to: [wel]}", "28", "no waypoint named 'wel'");
  refuses("{at: [0, 0, 0], to: [[well]]}", "28", "a name");
  refuses("{at: [0, 0, 0], to: gate}", "27", "leads to itself");
  refuses("{at: [0, 0, 0], one_way_to: well}", "35", "already joined in another way");
  refuses("{at: [0, 0, 0], weight: 0}", "31", "from 0.01 to 100");
  refuses("{at: [0, 0, 0], wieght: 2}", "23", "'weight'");
}

TEST_CASE("among thousands of waypoints, the least distance over weight wins, with little work") {
  const Mesh mesh = mesh_of(walled_yard(60, 60));
  RandomStream random = test_stream(1);
  const Waypoints waypoints = scatter(3000, random);
  const WaypointGraph graph(waypoints, Query(mesh));
  StraightWalk walk;
  std::uint32_t work = 0;
  for (int round = 0; round < 300; ++round) {
    const Place place = place_on(mesh, at_height(random.in_disc(29), 0));
    const auto score = [&](const Waypoint& node) {
      return distance(flat(node.point), flat(place.point)) / node.weight;
    };
    const auto best = std::min_element(
        waypoints.nodes.begin(), waypoints.nodes.end(),
        [&](const Waypoint& one, const Waypoint& other) { return score(one) < score(other); });
    REQUIRE(graph.domains().owner(mesh, place, walk, work).value() ==
            best - waypoints.nodes.begin());
  }
  CHECK(work < 300 * 60);
}

TEST_CASE("a waypoint on another floor loses, however near or heavy, but one up a slope wins") {
  const Mesh mesh = mesh_of(deck_over_yard());
  const std::string floors = "deck: {at: [8, 4, 8], weight: 50}\nyard: {at: [-18, 0, -18]}";
  CHECK(owner(mesh, floors, {8, 0, 8}) == "yard");
  CHECK(owner(mesh, floors, {17, 0, -10}) == "yard");
  CHECK(owner(mesh, "deck: {at: [-8, 4, 8]}\nyard: {at: [8, 0, 8]}", {8, 4, 8}) == "deck");
  CHECK(owner(mesh, "top: {at: [0, 4, 1]}\nyard: {at: [-18, 0, -18]}", {0, 0, -13}) == "top");
  CHECK(owner(mesh, "a: {at: [-8, 4, 8]}\nb: {at: [8, 4, 8]}", {7, 0, 8}) == "b");
}

TEST_CASE("a waypoint on a place's own island beats a nearer one that is walled off") {
  const Mesh mesh = mesh_of(walled_yard(40, 20, {{{}, 1, 22}}));
  const std::string beyond = "beyond: {at: [2, 0, 0]}\n";
  CHECK(owner(mesh, beyond + "own: {at: [-18, 0, 0]}", {-2, 0, 0}) == "own");
  CHECK(owner(mesh, beyond, {-2, 0, 0}) == "beyond");
  const WaypointGraph graph(read(beyond), Query(mesh));
  const Place west = place_on(mesh, {-2, 0, 0});
  Way way;
  CHECK(WaypointSearch().find(graph, west, place_on(mesh, {-9, 0, 0}), way) ==
        WayResult::off_graph);
  CHECK(WaypointSearch().find(graph, west, place_on(mesh, {9, 0, 0}), way) ==
        WayResult::unreachable);
  CHECK(WaypointSearch().find(WaypointGraph({}, Query(mesh)), west, west, way) ==
        WayResult::off_graph);
}

TEST_CASE("an edge through a gap is closed to a large body, which takes the long way round") {
  const Level level = walled_yard(40, 40, {{{0, -10.9F}, 1, 20}, {{0, 5.9F}, 1, 10}});
  const Waypoints waypoints = read(R"(west: {at: [-8, 0, 0], to: [east, north_west]}
east: {at: [8, 0, 0]}
north_west: {at: [-8, 0, 15], to: north_east}
north_east: {at: [8, 0, 15], to: [east, lost]}
lost: {at: [90, 0, 0]})");
  for (const bool is_large : {false, true}) {
    const Mesh mesh = mesh_of(level, is_large ? 1.25F : 0.25F);
    const WaypointGraph graph(waypoints, Query(mesh));
    CHECK(std::vector(graph.groundless_nodes().begin(), graph.groundless_nodes().end()) ==
          std::vector{4U});
    CHECK(std::vector(graph.closed_edges().begin(), graph.closed_edges().end()) ==
          std::vector(is_large ? 1 : 0, 0U));
    const Place from = place_on(mesh, {-10, 0, 0});
    Way way;
    REQUIRE(WaypointSearch().find(graph, from, place_on(mesh, {11, 0, 0}), way) ==
            WayResult::found);
    CHECK(way.points.size() == (is_large ? 6 : 4));
    CHECK(way.points.front() == from.point);
    CHECK(way.cost == Approx(is_large ? 51 : 21));
  }
}

TEST_CASE("over random one-way and two-way edges, ways are as short as brute force finds") {
  const Mesh mesh = mesh_of(walled_yard(60, 60));
  RandomStream random = test_stream(2);
  Waypoints waypoints = scatter(60, random);
  while (waypoints.edges.size() < 110) {
    waypoints.edges.push_back({random.below(60), random.below(60), random.chance(0.6F)});
  }
  const WaypointGraph graph(waypoints, Query(mesh));
  WaypointSearch search;
  int unreachable = 0;
  for (std::uint32_t from = 0; from < 60; ++from) {
    std::vector<double> best(60, HUGE_VAL);
    best[from] = 0;
    for (int pass = 0; pass < 60; ++pass) {
      for (const WaypointEdge& edge : waypoints.edges) {
        const double length =
            distance(waypoints.nodes[edge.from].point, waypoints.nodes[edge.to].point);
        best[edge.to] = std::min(best[edge.to], best[edge.from] + length);
        best[edge.from] =
            std::min(best[edge.from], edge.one_way ? HUGE_VAL : best[edge.to] + length);
      }
    }
    for (std::uint32_t to = 0; to < 60; ++to) {
      Way way;
      const WayResult result = search.find(graph, graph.place(from), graph.place(to), way);
      REQUIRE(result == (best[to] < HUGE_VAL ? WayResult::found : WayResult::unreachable));
      REQUIRE((result != WayResult::found || way.cost == Approx(best[to])));
      unreachable += result == WayResult::found ? 0 : 1;
    }
  }
  CHECK((unreachable > 100 && unreachable < 3000));
}

}  // namespace throng::nav
