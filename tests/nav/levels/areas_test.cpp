#include "nav/baking/areas.hpp"

#include <DetourNavMesh.h>

#include "core/bytes.hpp"
#include "nav/baking/bake.hpp"
#include "nav/baking/bake_cache.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/obj.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::nav {
namespace {

/// Square metres of one of Detour's areas, read from the tiles' own bytes.
float area_of(const Map& map, int area) {
  float total = 0;
  for (const std::string& tile : map.meshes[0].tiles) {
    ByteReader reader(tile, "a tile");
    const auto header = reader.value<dtMeshHeader>("");
    const auto vertices = reader.values<Vec3>(header.vertCount, "");
    for (const dtPoly& polygon : reader.values<dtPoly>(header.polyCount, "")) {
      const auto corner = [&](int index) {
        return flat(vertices[polygon.verts[index]] - vertices[polygon.verts[0]]);
      };
      for (int index = 2; index < polygon.vertCount && polygon.getArea() == area; ++index) {
        total += cross(corner(index - 1), corner(index)) / 2;
      }
    }
  }
  return total;
}

/// A road of 80 square metres across a tile's border, and a pond of 9, both laid on the ground.
Level park(float lift_m) {
  Level level = test::yard(50, 30);
  std::size_t first = level.triangles.size();
  add_floor(level, {{5, 0}, 20, 4}, lift_m);
  level.paint(first, "Old Road.001");
  first = level.triangles.size();
  add_floor(level, {{-15, 8}, 3, 3}, lift_m);
  level.paint(first, "pond");
  add_block(level, {{-15, -8}, 2, 2}, 0, 3);
  return level;
}

}  // namespace

TEST_CASE("a pattern matches a whole name in any case, and a star matches any text") {
  CHECK(matches_material("water", "WATER"));
  CHECK(matches_material("*road*", "Old Road.001"));
  CHECK(matches_material("a*ab", "aaab"));
  CHECK(matches_material("water**", "water"));
  CHECK_FALSE(matches_material("water", "water.001"));
  CHECK_FALSE(matches_material("*water", "waters"));
  CHECK_FALSE(matches_material("waters", "water"));
}

TEST_CASE("materials survive OBJ and the navmesh file, as do the areas") {
  const Level level = parse_level("l", to_obj(park(0)), {});
  CHECK(level.material_of(1).empty());
  CHECK(level.material_of(2) == "Old Road.001");
  CHECK(level.material_of(5) == "pond");
  CHECK(level.material_of(6).empty());
  const std::vector<MaterialArea> areas{{"water", {"pond", "river"}}};
  const Map map = decode_map("m", encode_map(bake("l", level, {.areas = areas})));
  CHECK((map.level == level));
  CHECK((map.settings.value().areas == areas));
}

TEST_CASE("a material that lies on plain ground is baked as its area, and the last area wins") {
  const Level level = park(GENERATE(0.0F, 0.02F, 0.3F));
  const Map map = bake("l", level, {.areas = {{"road", {"*"}}, {"water", {"POND"}}}});
  // An outline may stray by a voxel, and is half a voxel out on average.
  CHECK(area_of(map, 1) == Approx(80).margin(48 * 0.125));
  CHECK(area_of(map, 2) == Approx(9).margin(12 * 0.125));
  CHECK(area_of(map, 0) + area_of(map, 1) + area_of(map, 2) ==
        Approx(area_of(bake("l", level, {}), 0)).epsilon(0.005));
}

TEST_CASE("the highest area that Detour allows is baked, and one more is refused") {
  BakeSettings settings{.areas = {max_areas, {"water", {"pond"}}}};
  CHECK(area_of(bake("l", park(0), settings), 62) > 8);
  settings.areas.emplace_back();
  CHECK_THROWS_WITH(bake("l", park(0), settings), contains("the bake has 63 areas"));
}

TEST_CASE("a grid's swamp is baked as exactly its cells") {
  const Level level = parse_level("l", "type octile\nheight 3\nwidth 4\nmap\nS.@.\n.SS.\n..S.", {});
  const Map map = bake("l", level, {.radius_m = 0, .areas = {{"bog", {"swamp"}}}});
  CHECK(area_of(map, 1) == 4);
  CHECK(area_of(map, 0) == 7);
}

TEST_CASE("a cached bake is not reused for other areas") {
  const test::ScratchFolder folder;
  const auto wet = [&](const std::string& material) {
    return area_of(decode_map("m", bake_cached("l", park(0), {.areas = {{"water", {material}}}}, {},
                                               folder.path("cache"))),
                   1);
  };
  CHECK(wet("pond") < 20);
  CHECK(wet("*road*") > 70);
}

}  // namespace throng::nav
