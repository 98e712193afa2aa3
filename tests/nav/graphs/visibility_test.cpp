#include <array>
#include <numeric>

#include "content/files.hpp"
#include "nav/graphs/maps.hpp"
#include "nav/graphs/scenario_file.hpp"
#include "nav/graphs/visibility_search.hpp"
#include "nav/levels/cell_map.hpp"
#include "nav/levels/generate.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

/// Dijkstra's search from the first point, trying every pair of points.
template <typename Sees>
std::vector<double> lengths_from_first(const std::vector<Place>& points, const Sees& sees) {
  std::vector<double> best(points.size(), HUGE_VAL);
  std::vector<std::size_t> left(points.size());
  std::iota(left.begin(), left.end(), 0);
  best[0] = 0;
  while (!left.empty()) {
    const auto nearest = std::min_element(
        left.begin(), left.end(), [&](auto one, auto other) { return best[one] < best[other]; });
    const std::size_t from = *nearest;
    left.erase(nearest);
    for (const std::size_t to : left) {
      const double length = best[from] + distance(flat(points[from].point), flat(points[to].point));
      best[to] = length < best[to] && sees(points[from], points[to]) ? length : best[to];
    }
  }
  return best;
}

/// The cells round a lattice point that are blocked, as bits: 0 and 3 are diagonal, and 1 and 2.
unsigned blocked_round(const Cells& cells, int x, int y) {
  unsigned blocked = 0;
  for (int cell = 0; cell < 4; ++cell) {
    blocked |= cells.is_passable(x - cell % 2, y - cell / 2) ? 0 : 1U << cell;
  }
  return blocked;
}

/// Judged from the cells alone. Exact for points at multiples of a half.
bool is_clear(const Cells& cells, Vec2 from, Vec2 to) {
  const Vec2 low{std::min(from.x, to.x), std::min(from.z, to.z)};
  const Vec2 high{std::max(from.x, to.x), std::max(from.z, to.z)};
  const auto cuts = [&](Vec2 corner, Vec2 size) {
    const auto [least, most] =
        std::minmax({cross(to - from, corner - from), cross(to - from, corner + size - from),
                     cross(to - from, corner + Vec2{size.x, 0} - from),
                     cross(to - from, corner + Vec2{0, size.z} - from)});
    return least < 0 && most > 0 && corner.x < high.x && corner.z < high.z &&
           corner.x + size.x > low.x && corner.z + size.z > low.z;
  };
  for (int y = static_cast<int>(low.z) - 1; y <= static_cast<int>(high.z); ++y) {
    for (int x = static_cast<int>(low.x) - 1; x <= static_cast<int>(high.x); ++x) {
      const Vec2 corner{static_cast<float>(x), static_cast<float>(y)};
      const unsigned round = blocked_round(cells, x, y);
      const bool squeezes = (round == 0b1001 || round == 0b0110) &&
                            cross(to - from, corner - from) == 0 &&
                            dot(corner - from, corner - to) < 0;
      // Blocked neighbours are taken together, to shut the crack between them.
      if (squeezes || (!cells.is_passable(x, y) &&
                       (cuts(corner, {cells.is_passable(x + 1, y) ? 1.0F : 2.0F, 1}) ||
                        cuts(corner, {1, cells.is_passable(x, y + 1) ? 1.0F : 2.0F})))) {
        return false;
      }
    }
  }
  return true;
}

Place corner_of_cell(const Mesh& mesh, Cell cell) {
  const Vec3 corner{static_cast<float>(cell.x), 0, static_cast<float>(cell.z)};
  return {corner, place_on(mesh, corner + Vec3{0.1F, 0, 0.1F}).polygon};
}

/// Compares with a search of straight walks between all corners of all polygons.
void check_against_every_corner(const Mesh& mesh, int rounds) {
  const std::vector<PolyRef> ground = mesh.ground();
  RandomStream random = test_stream(1);
  VisibilitySearch search(mesh);
  StraightWalk walk;
  int bent = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Place> points(60);
    std::generate(points.begin(), points.end(),
                  [&] { return random_place_on(mesh, ground, random); });
    for (const PolyRef ref : ground) {
      for (const Portal& portal : mesh.portals(ref)) {
        points.push_back({at_height(portal.left, 0), ref});
      }
    }
    const std::vector<double> best = lengths_from_first(
        points,
        [&](const Place& from, const Place& to) { return walk.cost(mesh, from, to).has_value(); });
    for (std::size_t goal = 0; goal < 60; ++goal) {
      CAPTURE(round, goal);
      Way way;
      const bool found = search.find(points[0], points[goal], way) == WayResult::found;
      REQUIRE(found == (mesh.island(points[0].polygon) == mesh.island(points[goal].polygon)));
      if (found) {
        REQUIRE(way.cost == Approx(best[goal]).margin(0.02));
        REQUIRE((goal % 10 != 0 || stays_on_ground(mesh, way.points)));
        bent += way.points.size() > 2 ? 1 : 0;
      }
    }
  }
  CHECK(bent > 10 * rounds);
}

}  // namespace

TEST_CASE("on random cell maps, the way by corners is the shortest that brute force finds") {
  int bent = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const Cells cells = random_cells(seed, 40, 20);
    const Mesh mesh = mesh_of(level_of(cells), 0);
    RandomStream random = test_stream(seed + 1000);
    std::vector<Place> points;
    while (points.size() < 30) {
      const Cell cell{static_cast<int>(random.below(40)), static_cast<int>(random.below(20))};
      if (cells.is_passable(cell.x, cell.z)) {
        const Place corner = corner_of_cell(mesh, cell);
        const bool on_corner = random.chance(0.5F) && blocked_round(cells, cell.x, cell.z) % 8 != 6;
        points.push_back(on_corner ? corner : place_on(mesh, corner.point + Vec3{0.5F, 0, 0.5F}));
      }
    }
    for (int index = 0; index < 40 * 20; ++index) {
      const Cell cell{index % 40, index / 40};
      if (std::has_single_bit(blocked_round(cells, cell.x, cell.z))) {
        points.push_back({{static_cast<float>(cell.x), 0, static_cast<float>(cell.z)}});
      }
    }
    const auto sees = [&](const Place& from, const Place& to) {
      return is_clear(cells, flat(from.point), flat(to.point));
    };
    const std::vector<double> best = lengths_from_first(points, sees);
    VisibilitySearch search(mesh);
    for (std::size_t goal = 0; goal < 30; ++goal) {
      CAPTURE(seed, goal);
      REQUIRE(StraightWalk().cost(mesh, points[0], points[goal]).has_value() ==
              sees(points[0], points[goal]));
      Way way;
      const WayResult result = search.find(points[0], points[goal], way);
      REQUIRE(result == (best[goal] < HUGE_VAL ? WayResult::found : WayResult::unreachable));
      REQUIRE((result != WayResult::found || way.cost == Approx(best[goal]).margin(1e-3)));
      for (std::size_t index = 1; index < way.points.size(); ++index) {
        REQUIRE(sees({way.points[index - 1]}, {way.points[index]}));
      }
      bent += way.points.size() > 2 ? 1 : 0;
    }
  }
  CHECK(bent > 500);
}

TEST_CASE("in a town, no way by any corners is shorter") {
  check_against_every_corner(mesh_of(generate_level("town", 2, 100)), 3);
}

TEST_CASE("among obstacles that overlap and line up, no way by any corners is shorter") {
  const Mesh yard = mesh_of(walled_yard(24, 24));
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    RandomStream random = test_stream(seed);
    const auto whole = [&](std::uint32_t count) { return static_cast<float>(random.below(count)); };
    std::vector<Solid> obstacles;
    while (obstacles.size() < 10) {
      obstacles.push_back({random.chance(0.2F) ? SolidKind::cylinder : SolidKind::box,
                           {whole(19) - 9, 0, whole(19) - 9},
                           {2, 2, 2},
                           45 * whole(4)});
    }
    CAPTURE(seed);
    check_against_every_corner(Mesh(yard, obstacles), 1);
  }
}

TEST_CASE("in a dungeon with floors, no way by any corners is shorter") {
  if (const auto path = test::public_data("levels/dungeon.obj")) {
    check_against_every_corner(mesh_of(parse_level(*path, content::read_file(*path), {})), 3);
  }
}

TEST_CASE("the way to the floor overhead goes by the ramp") {
  const Mesh mesh = mesh_of(deck_over_yard());
  Way way;
  REQUIRE(VisibilitySearch(mesh).find(place_on(mesh, {5, 0, 5}), place_on(mesh, {5, 4, 5}), way) ==
          WayResult::found);
  // Its foot is 19 m off, and it can be stepped onto from the side for its first 2.5 m.
  CHECK(way.cost == Approx(2 * 18).margin(3));
  CHECK(stays_on_ground(mesh, way.points));
}

TEST_CASE("a way by corners, and its work, do not depend on what the search has learnt") {
  // Cell maps are full of equal ways.
  const Mesh mesh = mesh_of(level_of(random_cells(5, 60, 60)), 0);
  const std::vector<PolyRef> ground = mesh.ground();
  RandomStream random = test_stream(1);
  VisibilitySearch used(mesh);
  for (int round = 0; round < 60; ++round) {
    const auto corner = [&] {
      const PolyRef ref = random_place_on(mesh, ground, random).polygon;
      return Place{at_height(mesh.polygon(ref).corners[0], 0), ref};
    };
    const std::array ends{corner(), corner()};
    Way first;
    Way again;
    REQUIRE(VisibilitySearch(mesh).find(ends[0], ends[1], first) ==
            used.find(ends[0], ends[1], again));
    REQUIRE(first.points == again.points);
    REQUIRE(first.work == again.work);
  }
  Way way;
  CHECK(used.find({}, random_place_on(mesh, ground, random), way) == WayResult::off_graph);
}

TEST_CASE("ways by corners have the published Euclidean lengths") {
  const std::optional<std::string> path = test::public_data("grids/AcrosstheCape");
  if (!path) {
    return;
  }
  const Mesh mesh = mesh_of(parse_level("cape.map", content::read_file(*path + ".map"), {}), 0);
  const auto rows = parse_scenarios("cape", content::read_file(*path + ".anyangle.scen"));
  REQUIRE(rows.size() == 201);
  VisibilitySearch search(mesh);
  for (const ScenarioRow& row : rows) {
    CAPTURE(row.line);
    Way way;
    search.find(corner_of_cell(mesh, row.start), corner_of_cell(mesh, row.goal), way);
    REQUIRE(std::abs(way.cost - row.length) < 0.01);
  }
}

}  // namespace throng::nav
