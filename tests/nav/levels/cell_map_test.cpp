#include "nav/levels/cell_map.hpp"

#include <filesystem>
#include <set>

#include "content/files.hpp"
#include "core/random.hpp"
#include "nav/baking/bake.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/mesh/query.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
const std::vector<MaterialArea> swamp{{"bog", {"swamp"}}};

Level read_grid(const std::string& text, LevelTransform transform = {}) {
  return parse_level("l.map", text, transform);
}

Level noise(std::uint32_t seed) {
  RandomStream random(seed, EntityId::none, Tick{}, Purpose::test);
  const float blocked = square(random.between(0, 0.7F));
  const float wet = square(random.unit());
  Cells cells{70, 45};
  while (cells.letters.size() < std::size_t{70} * 45) {
    cells.letters += random.chance(blocked) ? '@' : random.chance(wet) ? 'S' : '.';
  }
  return level_of(cells);
}

/// For a radius of under half a cell: each cell keeps its middle, a strip towards each open
/// neighbour, and a corner where all four cells are open.
double eroded_area(const Cells& cells, double radius) {
  const double middle = 1 - 2 * radius;
  double area = 0;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const int right = cells.is_passable(x + 1, y) ? 1 : 0;
      const int below = cells.is_passable(x, y + 1) ? 1 : 0;
      const int corner = cells.is_passable(x + 1, y + 1) ? right * below : 0;
      if (cells.is_passable(x, y)) {
        area += middle * (middle + (right + below) * 2 * radius) + corner * 4 * radius * radius;
      }
    }
  }
  return area;
}

/// Each cell's 4-connected component, from 1; 0 if it is blocked.
std::vector<int> components_of(const Cells& cells) {
  std::vector<int> components(cells.letters.size());
  for (int start = 0; start < cells.width * cells.height; ++start) {
    std::vector<std::array<int, 2>> open{{start % cells.width, start / cells.width}};
    while (!open.empty()) {
      const auto [x, y] = open.back();
      open.pop_back();
      if (cells.is_passable(x, y) && components[y * cells.width + x] == 0) {
        components[y * cells.width + x] = start + 1;
        open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
      }
    }
  }
  return components;
}

/// The mesh must have just the eroded area, hold the centre of every open cell and of no other,
/// join what the cells join, and have no way that is a mere point or leads one way only.
void check_exact(const Level& level, const BakeSettings& settings) {
  const Cells& cells = level.cells.value();
  const Mesh mesh(bake("l", level, settings));
  CHECK(mesh.walkable_area() ==
        eroded_area(cells, mesh_radius(level, settings, settings.radius_m)));
  const std::vector<int> components = components_of(cells);
  std::vector<int> found(components.size());
  std::set<std::pair<int, Island>> pairs;
  std::set<Island> islands;
  int bad_portals = 0;
  int flat_polygons = 0;
  for (const PolyRef ref : mesh.ground()) {
    const Polygon& polygon = mesh.polygon(ref);
    Bounds box;
    for (std::size_t corner = 0; corner < polygon.corner_count; ++corner) {
      box.include(at_height(polygon.corners[corner], 0));
    }
    for (auto y = static_cast<int>(box.low.z); static_cast<float>(y) < box.high.z; ++y) {
      for (auto x = static_cast<int>(box.low.x); static_cast<float>(x) < box.high.x; ++x) {
        if (polygon.contains({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F})) {
          const int component = components[y * cells.width + x];
          found[y * cells.width + x] = component == 0 ? -1 : component;
          pairs.insert({component, mesh.island(ref)});
        }
      }
    }
    islands.insert(mesh.island(ref));
    flat_polygons += polygon.area() > 0 ? 0 : 1;
    for (const Portal& way : mesh.portals(ref)) {
      const auto back = mesh.portals(way.to);
      const bool returns =
          std::any_of(back.begin(), back.end(), [&](const Portal& each) { return each.to == ref; });
      bad_portals += returns && way.left != way.right ? 0 : 1;
    }
  }
  std::set<int> distinct(components.begin(), components.end());
  distinct.erase(0);
  CHECK((found == components));
  CHECK(islands.size() == distinct.size());
  CHECK(pairs.size() == distinct.size());
  CHECK(bad_portals == 0);
  CHECK(flat_polygons == 0);
}

}  // namespace

TEST_CASE("a grid reads the same with any line ends, and keeps its cells in a navmesh file") {
  const Level level = read_grid(GENERATE(header + ".G@\nSTW\n", header + ".G@ \nSTW\n\n",
                                         std::string("type octile\r\nwidth 3\r\nheight 2\r\nmap\r\n"
                                                     ".G@\r\nSTW")),
                                {.scale = 2});
  CHECK(level.cells == Cells{3, 2, 2, ".G@STW"});
  CHECK(level.materials == std::vector<std::string>{"floor", "swamp", "wall"});
  CHECK(level.bounds().high == Vec3{6, 3, 4});
  const Map map = decode_map("m", encode_map(bake("l", level, {.radius_m = 0})));
  CHECK((map.level == level));
  CHECK(Mesh(map).walkable_area() == 12);
  CHECK(Mesh(map).bounds().high == Vec3{4, 0, 4});
}

TEST_CASE("a bad grid is refused with its line") {
  CHECK_THROWS_WITH(read_grid(header + "...\n"),
                    contains("l.map:5:1: the file ends after 1 of its 2"));
  CHECK_THROWS_WITH(read_grid(header + "...\n..\n"), contains("l.map:6:1: this row has 2 cells"));
  CHECK_THROWS_WITH(read_grid(header + "...\n.x.\n"),
                    contains("l.map:6:2: this is no kind of cell"));
  CHECK_THROWS_WITH(read_grid(header + "...\n...\n..."),
                    contains("l.map:7:1: there are more rows"));
  CHECK_THROWS_WITH(read_grid("type octile\nheight -1\n"), contains("l.map:2:1: a size must be"));
  CHECK_THROWS_WITH(read_grid("type octile\nheight 1\nmap\n."), contains("l.map:3:1: 'map' must"));
  CHECK_THROWS_WITH(read_grid(header + "...\n...", {0.01F}), contains("at least 0.125 m"));
  CHECK_THROWS_AS(bake("l", read_grid(header + "@@@\n@@@"), {}), NothingWalkable);
}

TEST_CASE("random grids bake exactly, with or without a radius and areas") {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    for (const float radius_m : {0.0F, 0.4F, 0.499F}) {
      CAPTURE(seed, radius_m);
      check_exact(noise(seed), {.radius_m = radius_m});
      check_exact(noise(seed), {.radius_m = radius_m, .areas = swamp});
    }
  }
}

TEST_CASE("a large body passes only a gap that is wider than it") {
  const auto passes = [](int gap, float radius_m) {
    Cells cells{41, 12, 1, std::string(std::size_t{41} * 12, '.')};
    for (int y = gap; y < cells.height; ++y) {
      cells.letters[y * cells.width + 32] = '@';
    }
    const Mesh mesh(bake("l", level_of(cells), {.radius_m = radius_m}));
    Query query(mesh);
    return mesh.island(query.nearest({5, 0, 6}, placement_reach).value().polygon) ==
           mesh.island(query.nearest({37, 0, 6}, placement_reach).value().polygon);
  };
  for (const int gap : {1, 2, 3, 4}) {
    for (const float radius_m : {0.1F, 0.499F, 0.5F, 0.6F, 0.999F, 1.0F, 1.4F, 1.51F, 2.0F}) {
      CAPTURE(gap, radius_m);
      CHECK(passes(gap, radius_m) == (2 * radius_m < static_cast<float>(gap)));
    }
  }
}

TEST_CASE("the published grids bake exactly") {
  const auto folder = test::public_data("grids/");
  if (!folder) {
    return;
  }
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*folder)) {
    if (entry.path().extension() == ".map") {
      INFO(entry.path().string());
      const Level level = read_grid(content::read_file(entry.path()));
      check_exact(level, {.radius_m = 0});
      check_exact(level, {.areas = swamp});
      ++maps;
    }
  }
  CHECK(maps == 8);
}

}  // namespace throng::nav
