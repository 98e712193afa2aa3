// Throng's format, little-endian:
//
//   "THRONGNM"  u32 version  u64 hash of all that follows
//   f32 origin[3]  f32 tile size[2]
//   the settings and the level, as source_record.cpp describes
//   u32 count, then each mesh as f32 radius, u32 count, and each tile as u32 size and Detour's data
//
// A tile set:
//
//   "TESM"  u32 version  u32 count  dtNavMeshParams
//   each tile as a ref, u32 size and Detour's data; a 64-bit ref is followed by 4 bytes of padding

#include "nav/baking/map_file.hpp"

#include <DetourNavMesh.h>
#include <fmt/core.h>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "nav/baking/source_record.hpp"
#include "nav/baking/tile_data.hpp"

namespace throng::nav {
namespace {

constexpr std::string_view throng_magic = "THRONGNM";
constexpr std::string_view tile_set_magic = "TESM";
constexpr std::string_view tile_cache_magic = "TEST";
constexpr std::string_view tile_magic = "VAND";
constexpr std::uint32_t tile_set_version = 1;

/// Where the first tile starts in a tile set with 64-bit refs.
constexpr std::size_t wide_first_tile_offset = 56;

std::string tile_source(const std::string& name, std::uint32_t index) {
  return fmt::format("{}: tile {}", name, index);
}

SizedMesh take_mesh(const std::string& name, ByteReader& reader) {
  SizedMesh mesh{reader.value<float>("a mesh")};
  const auto count = reader.value<std::uint32_t>("a mesh");
  for (std::uint32_t index = 0; index < count; ++index) {
    mesh.tiles.push_back(validate_tile(take_counted_bytes(reader, "a tile"), RefWidth::bits_32,
                                       tile_source(name, index)));
  }
  return mesh;
}

Map decode_throng(const std::string& name, std::string_view bytes) {
  ByteReader reader(bytes, name);
  reader.take(throng_magic.size(), 1, "the header");
  if (const auto version = reader.value<std::uint32_t>("the header");
      version != map_format_version) {
    reader.fail(
        fmt::format("the navmesh has format version {}, and this program reads {}; upgrade it",
                    version, map_format_version));
  }
  const auto hash = reader.value<std::uint64_t>("the header");
  if (hash != hash_bytes(bytes.substr(bytes.size() - reader.remaining()))) {
    throw InputError(
        name +
        ": the checksum is wrong, so the file is cut short or damaged; bake the level again");
  }
  Map map;
  map.origin = reader.value<Vec3>("the header");
  map.tile_size_m = reader.value<Vec2>("the header");
  take_source(reader, map);
  for (auto left = reader.value<std::uint32_t>("the meshes"); left > 0; --left) {
    map.meshes.push_back(take_mesh(name, reader));
  }
  return map;
}

Map decode_tile_set(const std::string& name, std::string_view bytes) {
  ByteReader reader(bytes, name);
  reader.take(tile_set_magic.size(), 1, "the header");
  if (const auto version = reader.value<std::uint32_t>("the header"); version != tile_set_version) {
    reader.fail(
        fmt::format("the tile set has version {}; save it as RecastDemo's version 1", version));
  }
  const auto count = reader.value<std::uint32_t>("the header");
  const auto params = reader.value<dtNavMeshParams>("the header");
  Map map{{params.orig[0], params.orig[1], params.orig[2]}, {params.tileWidth, params.tileHeight}};
  map.meshes.resize(1);
  const bool wide =
      bytes.substr(std::min(wide_first_tile_offset, bytes.size())).starts_with(tile_magic);
  for (std::uint32_t index = 0; index < count; ++index) {
    reader.take(wide ? 8 : 4, 1, "a tile's header");
    const auto size = reader.value<std::uint32_t>("a tile's header");
    reader.take(wide ? 4 : 0, 1, "a tile's header");
    map.meshes[0].tiles.push_back(validate_tile(reader.take(size, 1, "a tile"),
                                                wide ? RefWidth::bits_64 : RefWidth::bits_32,
                                                tile_source(name, index)));
  }
  if (count > 0) {
    map.meshes[0].radius_m =
        ByteReader(map.meshes[0].tiles[0], name).value<dtMeshHeader>("a tile").walkableRadius;
  }
  return map;
}

void check_meshes(std::span<const SizedMesh> meshes) {
  const auto is_empty = [](const SizedMesh& mesh) { return mesh.tiles.empty(); };
  if (meshes.empty() || std::any_of(meshes.begin(), meshes.end(), is_empty)) {
    throw InputError("the navmesh has no tiles; bake or export it again");
  }
  for (std::size_t index = 0; index < meshes.size(); ++index) {
    const float radius_m = meshes[index].radius_m;
    if (!is_valid_coordinate(radius_m) || radius_m < 0 ||
        (index > 0 && radius_m <= meshes[index - 1].radius_m)) {
      throw InputError("a mesh's radius is out of range or out of order; bake or export it again");
    }
    split_refs(meshes[index].tiles);
  }
}

bool is_tile_cache(std::string_view bytes) {
  return bytes.starts_with(tile_cache_magic) &&
         bytes.substr(0, 8).find('\0') != std::string_view::npos;
}

}  // namespace

bool is_map_file(std::string_view bytes) {
  return bytes.starts_with(throng_magic) || bytes.starts_with(tile_set_magic) ||
         is_tile_cache(bytes);
}

std::string encode_map(const Map& map) {
  std::string body;
  append_value(body, map.origin);
  append_value(body, map.tile_size_m);
  append_source(body, map);
  append_value(body, static_cast<std::uint32_t>(map.meshes.size()));
  for (const SizedMesh& mesh : map.meshes) {
    append_value(body, mesh.radius_m);
    append_value(body, static_cast<std::uint32_t>(mesh.tiles.size()));
    for (const std::string& tile : mesh.tiles) {
      append_counted(body, tile);
    }
  }
  std::string out(throng_magic);
  append_value(out, map_format_version);
  append_value(out, hash_bytes(body));
  return out + body;
}

std::string encode_tile_set(const Map& map) {
  const RefSplit split = split_refs(map.meshes[0].tiles);
  std::string out(tile_set_magic);
  append_value(out, tile_set_version);
  append_value(out, static_cast<std::uint32_t>(map.meshes[0].tiles.size()));
  append_value(out, dtNavMeshParams{{map.origin.x, map.origin.y, map.origin.z},
                                    map.tile_size_m.x,
                                    map.tile_size_m.z,
                                    1 << split.tile_bits,
                                    1 << split.polygon_bits});
  for (std::size_t slot = 0; slot < map.meshes[0].tiles.size(); ++slot) {
    append_value(out, tile_ref(split, slot));
    append_counted(out, map.meshes[0].tiles[slot]);
  }
  return out;
}

Map decode_map(const std::string& name, std::string_view bytes) {
  if (is_tile_cache(bytes)) {
    throw InputError(name +
                     ": this is a Detour tile cache, which Throng does not read; save a tile set "
                     "from RecastDemo's Tile Mesh sample, or give Throng the level");
  }
  if (!is_map_file(bytes)) {
    throw InputError(name + ": this is not a navmesh file; make one with `throng bake`");
  }
  Map map =
      bytes.starts_with(throng_magic) ? decode_throng(name, bytes) : decode_tile_set(name, bytes);
  const Vec2 size = map.tile_size_m;
  if (!is_valid_point(map.origin) || !is_valid_point(at_height(size, 0)) ||
      std::min(size.x, size.z) < 0.5F) {
    throw InputError(name +
                     ": the origin or the tiles' size is out of range; bake or export it again");
  }
  try {
    check_meshes(map.meshes);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
  return map;
}

}  // namespace throng::nav
