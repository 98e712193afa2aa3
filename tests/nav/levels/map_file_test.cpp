#include "nav/baking/map_file.hpp"

#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/baking/bake.hpp"
#include "nav/levels/generate.hpp"
#include "nav/mesh/query.hpp"
#include "nav/paths/mesh_search.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

Map small_town() {
  return bake("town", generate_level("town", 1, 48), {.radius_m = 0.6F});
}

/// Asks a mesh each kind of question, so that a sanitizer sees any fault that loading let through.
void exercise(const Mesh& whole) {
  const Hierarchy hierarchy(
      std::make_shared<const Mesh>(whole, std::vector<Solid>{{SolidKind::box, {}, {9, 2, 9}, 30}}));
  const Query query(hierarchy.mesh());
  const auto from = query.nearest({-22, 0, -22}, placement_reach);
  const auto to = query.nearest({22, 0, 22}, placement_reach);
  if (from && to) {
    Trail trail;
    Path path;
    query.cast(*from, flat(to->point), trail);
    query.slide(*from, flat(to->point), trail);
    MeshSearch().find(hierarchy, *from, *to, path);
  }
}

}  // namespace

TEST_CASE("Throng's format keeps everything, and a tile set keeps the tiles") {
  const Map map = small_town();
  const Map own = decode_map("m", encode_map(map));
  CHECK(own.meshes[0].tiles == map.meshes[0].tiles);
  CHECK(own.level.vertices == map.level.vertices);
  CHECK(own.level.triangles == map.level.triangles);
  CHECK(own.settings.value().radius_m == 0.6F);
  const Map set = decode_map("m", encode_tile_set(map));
  CHECK(set.meshes[0].tiles == map.meshes[0].tiles);
  CHECK(set.origin == map.origin);
  CHECK(set.meshes[0].radius_m == 0.6F);
  CHECK_FALSE(set.settings);
}

TEST_CASE("a navmesh file that is cut short anywhere is refused") {
  const Map map = small_town();
  for (const std::string& whole : {encode_map(map), encode_tile_set(map)}) {
    for (std::size_t size = 0; size < whole.size(); size += 1 + size / 16) {
      CAPTURE(size);
      REQUIRE_THROWS_AS(decode_map("m", whole.substr(0, size)), InputError);
    }
  }
}

TEST_CASE("a tile set with a changed byte is refused, or else is safe to use") {
  const std::string whole = encode_tile_set(small_town());
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = static_cast<char>(random.chance(0.5F) ? 0xFF : random.below(256));
    try {
      exercise(Mesh(decode_map("m", damaged)));
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 500);
}

TEST_CASE("other tools' tile sets load with their published counts, whatever their ref width") {
  const auto folder = test::public_data("navmeshes/");
  if (!folder) {
    return;
  }
  const auto counts = [&](const std::string& name) {
    const Mesh mesh(decode_map(name, content::read_file(*folder + name)));
    return std::array{mesh.tile_count(), mesh.polygon_count()};
  };
  using Counts = std::array<std::size_t, 2>;
  CHECK(counts("all_tiles_navmesh.bin") == Counts{66, 271});
  CHECK(counts("dungeon_all_tiles_navmesh.bin") == Counts{41, 143});
  CHECK(counts("dungeon_all_tiles_navmesh_32bit.bin") == Counts{41, 143});
  CHECK(counts("offmeshcons.bin") == Counts{4, 121});
  CHECK(counts("solo_dungeon.bin") == Counts{1, 100});
  CHECK_THROWS_WITH(counts("dungeon_all_tiles_tilecache.bin"), contains("tile cache"));
}

}  // namespace throng::nav
