#include "nav/baking/bake.hpp"

#include <stb_image.h>

#include <filesystem>

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/bake_cache.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/cell_map.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/picture.hpp"
#include "nav/mesh/query.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::nav {

TEST_CASE("the town on hills has the town's streets, and no rooms under its houses") {
  const Mesh town(bake("town", generate_level("town", 1, 120), {}));
  const Mesh hills(bake("hills", generate_level("hills", 1, 120), {}));
  CHECK(hills.bounds().size().y > 5);
  CHECK(hills.area_of(hills.largest_island()) ==
        Approx(town.area_of(town.largest_island())).epsilon(0.03));
  CHECK(hills.area_of(hills.largest_island()) > 0.99 * hills.walkable_area());
}

TEST_CASE("a bake's bytes do not depend on the thread count") {
  const Level town = generate_level("town", 1, 160);
  const std::string alone = encode_map(bake("town", town, {}, {.threads = 1}));
  CHECK(alone == encode_map(bake("town", town, {}, {.threads = 2})));
  CHECK(alone == encode_map(bake("town", town, {}, {.threads = 8})));
}

TEST_CASE("flat ground bakes at its own height, less a rim, in one island across its tiles") {
  std::size_t reports = 0;
  const Mesh mesh(bake("yard", test::yard(90, 60), {},
                       {.on_progress = [&](std::size_t, std::size_t) { ++reports; }}));
  CHECK(reports == 6);
  // The rim is the radius, rounded up to two cells, and the cell at the drop.
  CHECK(mesh.walkable_area() == Approx(88.5 * 58.5).epsilon(0.001));
  CHECK(mesh.area_of(mesh.largest_island()) == Approx(mesh.walkable_area()));
  CHECK(mesh.bounds().high.y == Approx(0).margin(0.001));
}

TEST_CASE("the town has no ground inside its buildings or on their roofs") {
  const Mesh mesh(bake("town", generate_level("town", 1, 240), {}));
  // A crate that lies across a tile's border keeps its top.
  CHECK(mesh.area_of(mesh.largest_island()) == Approx(mesh.walkable_area()).margin(10));
  // Nine plots in ten lose a building of 13 m square on average, and its rim.
  CHECK(mesh.walkable_area() / square(240) == Approx(1 - 0.9 * square(14.2F / 24)).margin(0.04));
}

TEST_CASE("a bake with nothing walkable says why") {
  Level upside_down = test::yard(20, 20);
  for (Triangle& triangle : upside_down.triangles) {
    std::swap(triangle[0], triangle[1]);
  }
  Level on_edge = test::yard(20, 20);
  for (Vec3& vertex : on_edge.vertices) {
    vertex = {vertex.x, -vertex.z, vertex.y};
  }
  CHECK_THROWS_WITH(bake("l", upside_down, {}), contains("flip their winding"));
  CHECK_THROWS_WITH(bake("l", on_edge, {}), contains("another up axis"));
  CHECK_THROWS_WITH(bake("l", test::yard(0.5F, 0.5F), {}), contains("check the scale"));
}

TEST_CASE("a level or a setting beyond the limits is refused by name") {
  Level tower = test::yard(20, 20);
  add_block(tower, {}, 0, 900);
  CHECK_THROWS_WITH(bake("l", tower, {}), contains("900 m high"));
  CHECK_THROWS_WITH(bake("l", test::yard(90000, 90000), {}), contains("limit of 262144 tiles"));
  CHECK_THROWS_WITH(bake("l", tower, {.radius_m = NAN}), contains("radius is nan"));
  CHECK_THROWS_WITH(bake("l", tower, {.cell_m = 0.01F}), contains("3200 cells"));
}

TEST_CASE("a map holds a mesh for each size, each as it would be baked alone") {
  const Level level = test::yard(40, 20, {{{10, 0}, 1, 16}});
  const Map map = decode_map("m", encode_map(bake_sizes("l", level, {}, {2, 0.25F, 2})));
  REQUIRE(map.meshes.size() == 2);
  for (const std::size_t index : {0, 1}) {
    const Map alone = bake("l", level, {.radius_m = index == 0 ? 0.25F : 2});
    CHECK((map.meshes[index] == alone.meshes[0]));
    CHECK(map.origin == alone.origin);
    CHECK(map.tile_size_m == alone.tile_size_m);
  }
  CHECK_THROWS_AS(bake_sizes("l", level, {}, {0.25F, 15}), NothingWalkable);
}

TEST_CASE("bodies get the same ground just when they have the same mesh radius") {
  const Level level = GENERATE(test::yard(20, 20),
                               level_of(Cells{9, 9, 1.3F, std::string(std::size_t{9} * 9, '.')}));
  const auto area_for = [&](float radius_m) {
    return Mesh(bake("l", level, {.radius_m = radius_m})).walkable_area();
  };
  const std::array radii_m{0.0F, 0.3F, 0.301F, 0.5F, 0.64F, 0.649F, 0.65F, 1.3F, 1.31F};
  for (std::size_t index = 1; index < radii_m.size(); ++index) {
    const float radius_m = mesh_radius(level, {}, radii_m[index]);
    CAPTURE(radii_m[index], radius_m);
    CHECK(mesh_radius(level, {}, radius_m) == radius_m);
    CHECK(area_for(radius_m) == area_for(radii_m[index]));
    CHECK((radius_m == mesh_radius(level, {}, radii_m[index - 1])) ==
          (area_for(radii_m[index]) == area_for(radii_m[index - 1])));
  }
}

TEST_CASE("a cached bake is reused until its level or settings change, or it is damaged") {
  const test::ScratchFolder folder;
  const auto is_baked = [&](const Level& level, const BakeSettings& settings) {
    bool baked = false;
    const std::string bytes =
        bake_cached("l", level, settings, {1, [&](std::size_t, std::size_t) { baked = true; }},
                    folder.path("cache"));
    CHECK(bytes == encode_map(bake("l", level, settings)));
    return baked;
  };
  CHECK(is_baked(test::yard(20, 20), {}));
  CHECK_FALSE(is_baked(test::yard(20, 20), {}));
  content::write_file(std::filesystem::directory_iterator(folder.path("cache"))->path(),
                      "THRONGNM");
  CHECK(is_baked(test::yard(20, 20), {}));
  CHECK(is_baked(test::yard(20, 21), {}));
  CHECK(is_baked(test::yard(20, 20), {.radius_m = 1}));
}

TEST_CASE("the picture shows the main island in blue and a cut-off one in another colour") {
  const Level level = test::yard(40, 20, {{{10, 0}, 1, 20}});
  const std::string png = draw_png(level, Mesh(bake("l", level, {})));
  int width = 0;
  int height = 0;
  int channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &width, &height, &channels, 3),
      stbi_image_free);
  REQUIRE(pixels);
  CHECK(width == Approx(2 * height).margin(2));
  const auto is_blue = [&](int percent) {
    const stbi_uc* pixel =
        pixels.get() + std::ptrdiff_t{3} * (height / 3 * width + width * percent / 100);
    return pixel[2] > 2 * pixel[0];
  };
  CHECK(is_blue(30));
  CHECK_FALSE(is_blue(90));
}

}  // namespace throng::nav
