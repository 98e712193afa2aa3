// Damaged copies of every format. Under a sanitizer these also show that nothing is read astray.

#include "core/error.hpp"
#include "core/random.hpp"
#include "nav/baking/bake.hpp"
#include "nav/baking/map_file.hpp"
#include "nav/levels/samples.hpp"
#include "nav/mesh/mesh.hpp"
#include "support/catch.hpp"

namespace throng::nav {
namespace {

const std::string obj = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl a\nf 1 2 3\nf -4 -2 -1\n";
const std::string grid = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.SS.\nT...";
const std::string terrain = test::png(3, 2, 16, 1, {0, 1, 2, 3, 4, 5});

std::string embedded_gltf() {
  const test::GltfSample sample = test::gltf_floor();
  return sample.gltf("data:application/octet-stream;base64," + test::base64(sample.buffer));
}

/// Whether `use` throws an error that begins with the file's name.
template <typename Use>
bool is_refused(Use use) {
  try {
    use();
    return false;
  } catch (const InputError& error) {
    CAPTURE(error.what());
    REQUIRE(std::string_view(error.what()).starts_with("file:"));
    return true;
  }
}

/// A level that is let through must be sound enough for our own file to take it.
bool is_level_refused(const std::string& bytes) {
  Level level;
  if (is_refused([&] { level = parse_level("file", bytes, {}); })) {
    return true;
  }
  static const Map sound = bake("l", parse_level("l", grid, {}), {});
  Map map = sound;
  map.level = level;
  REQUIRE_NOTHROW(decode_map("m", encode_map(map)));
  return false;
}

char changed(char byte, RandomStream& random) {
  const bool is_digit = byte >= '0' && byte <= '9';
  return static_cast<char>(is_digit ? '0' + (byte - '0' + 1 + random.below(9)) % 10
                                    : byte ^ (1 + random.below(255)));
}

/// Puts the checksum right, so that what lies behind it is tested.
std::string resealed(std::string file) {
  return file.replace(12, 8, test::packed<std::uint64_t>({hash_bytes(file.substr(20))}));
}

}  // namespace

TEST_CASE("a level that says how long it is, is refused if it is cut short anywhere") {
  for (const std::string& whole :
       {grid, terrain, embedded_gltf(), test::gltf_floor().glb(), test::meshopt_floor().glb()}) {
    REQUIRE_FALSE(is_level_refused(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CAPTURE(whole.substr(0, 4), size);
      REQUIRE(is_level_refused(whole.substr(0, size)));
    }
  }
}

TEST_CASE("a level with a changed byte is refused by name, or else is sound") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  for (const std::string& whole : {obj, grid, terrain, embedded_gltf(), test::gltf_floor().glb(),
                                   test::meshopt_floor().glb()}) {
    std::size_t refused = 0;
    for (std::size_t round = 0; round < 4 * whole.size(); ++round) {
      std::string damaged = whole;
      damaged[round / 4] = changed(damaged[round / 4], random);
      CAPTURE(whole.substr(0, 4), round);
      refused += is_level_refused(damaged) ? 1 : 0;
    }
    CHECK(refused >= (whole == terrain ? 4 : 2) * whole.size());
  }
}

TEST_CASE("a navmesh with a changed byte under a right checksum is refused, or else is sound") {
  const std::string whole = encode_map(
      bake_sizes("l", parse_level("l", grid, {}), {.areas = {{"bog", {"swamp"}}}}, {0, 0.4F}));
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  int refused = 0;
  for (std::size_t at = 20; at < whole.size(); ++at) {
    std::string damaged = whole;
    damaged[at] = changed(damaged[at], random);
    CAPTURE(at);
    refused += is_refused([&] { const Mesh mesh(decode_map("file", resealed(damaged))); }) ? 1 : 0;
    REQUIRE(is_refused([&] { decode_map("file", resealed(whole.substr(0, at))); }));
  }
  CHECK(refused > 500);
}

TEST_CASE(
    "a polygon with no vertices, or with one that does not exist, is refused with its place") {
  const std::string whole = encode_tile_set(bake("l", parse_level("l", obj, {}), {}));
  // The set's header and the tile's own take 148 bytes, and each of the four vertices takes 12.
  constexpr std::size_t polygon = 148 + 4 * 12;
  const auto with = [&](std::size_t at, char byte) {
    return decode_map("m", std::string(whole).replace(at, 1, 1, byte));
  };
  CHECK_THROWS_WITH(with(polygon + 30, 0), contains("m: tile 0, polygon 0: it has too few"));
  CHECK_THROWS_WITH(with(polygon + 4, 99), contains("polygon 0: it uses a vertex that does not"));
}

TEST_CASE("a format that is not read is refused by name") {
  const auto parse = [](const std::string& bytes) { return parse_level("l", bytes, {}); };
  CHECK_THROWS_WITH(parse("Kaydara FBX Binary  "), contains("l: this is an FBX file"));
  CHECK_THROWS_WITH(parse("BLENDER-v306"), contains("export the level as glTF, GLB or OBJ"));
  CHECK_THROWS_WITH(parse("\xFF\xD8\xFF\xE0"), contains("16-bit grey PNG"));
  CHECK_THROWS_WITH(parse("version https://git-lfs.github.com/spec/v1"), contains("git lfs pull"));
  CHECK_THROWS_WITH(parse(R"({"map": 1})"), contains("JSON, but not glTF"));
}

}  // namespace throng::nav
