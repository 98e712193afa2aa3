// Other people's levels, as their tools exported them.

#include "content/files.hpp"
#include "nav/baking/bake.hpp"
#include "nav/baking/diagnosis.hpp"
#include "nav/mesh/query.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

Level read(const std::string& path, LevelTransform transform = {}) {
  return parse_level(path, content::read_file(path), transform);
}

double area_of(const std::string& path, float scale = 1) {
  return Mesh(bake(path, read(path, {scale}), {})).walkable_area();
}

}  // namespace

TEST_CASE("every public level bakes at a scale that suits a person, and raises no doubt") {
  const auto folder = test::public_data("levels/");
  if (!folder) {
    return;
  }
  // The town is shrunk only to keep the test quick.
  const std::vector<std::pair<std::string, float>> levels{{"nav_test.obj", 1},
                                                          {"undulating.obj", 1},
                                                          {"recast4j_house.obj", 1},
                                                          {"godot_level_mesh.obj", 4},
                                                          {"redeclipse_dutility.obj", 0.05F},
                                                          {"redeclipse_institute.obj", 0.05F},
                                                          {"tesseract_steelribs.obj", 0.05F},
                                                          {"truck_town/town_model.gltf", 0.05F}};
  for (const auto& level : levels) {
    CAPTURE(level.first);
    CHECK(area_of(*folder + level.first, level.second) > 200);
    CHECK_FALSE(doubt_orientation(read(*folder + level.first), {}));
  }
}

TEST_CASE("one level in two formats bakes to the same area") {
  if (const auto folder = test::public_data("levels/")) {
    CHECK(area_of(*folder + "dungeon.gltf") ==
          Approx(area_of(*folder + "dungeon.obj")).epsilon(0.01));
    CHECK(area_of(*folder + "tower-big.meshopt.glb", 4) ==
          Approx(area_of(*folder + "tower-big.glb", 4)).epsilon(0.01));
  }
}

TEST_CASE("the bridges join the tops of their mirrored, two-sided blocks") {
  if (const auto path = test::public_data("levels/bridges.glb")) {
    const Mesh mesh(bake("l", read(*path, {2}), {}));
    Query query(mesh);
    // By the file's nodes, the blocks' tops are at y = 1, and the outer ones at x = -7 and 7.
    const Place west = query.nearest({-14, 2, 6}, {1, 0.5F}).value();
    const Place east = query.nearest({14, 2, 6}, {1, 0.5F}).value();
    CHECK(mesh.island(west.polygon) == mesh.island(east.polygon));
  }
}

TEST_CASE("a real level that is too small, on its side or upside down is told so") {
  if (const auto folder = test::public_data("levels/")) {
    CHECK_THROWS_WITH(area_of(*folder + "godot_level_mesh.obj"), contains("check the scale"));
    CHECK_THROWS_WITH(area_of(*folder + "tower-big.glb"), contains("check the scale"));
    CHECK_THAT(doubt_orientation(read(*folder + "undulating.obj", {1, UpAxis::z}), {}).value_or(""),
               contains("another up axis"));
    Level upside_down = read(*folder + "undulating.obj");
    for (Triangle& triangle : upside_down.triangles) {
      std::swap(triangle[0], triangle[1]);
    }
    CHECK_THROWS_WITH(bake("l", upside_down, {}), contains("flip their winding"));
  }
}

}  // namespace throng::nav
