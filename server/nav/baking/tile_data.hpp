/// The bytes of one Detour tile. Detour trusts them blindly, so those from a file are checked here.
///
/// A tile is a dtMeshHeader and then, with the counts it gives: vertices, polygons, room for links,
/// a detail mesh per ground polygon, detail vertices, detail triangles, a bounding tree, and
/// off-mesh connections.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace throng::nav {

/// A link holds a ref, so its size depends on the build of Detour that wrote the tile.
enum class RefWidth : std::uint8_t { bits_32, bits_64 };

/// Checks every count, index and coordinate, and returns the tile laid out for 32-bit refs, with
/// its links cleared. Throws an InputError that starts with `source`.
std::string validate_tile(std::string_view bytes, RefWidth width, const std::string& source);

/// How the 22 bits of a ref that are not salt are shared out.
struct RefSplit {
  int tile_bits = 0;
  int polygon_bits = 0;
};

/// For valid tiles. Throws an InputError if they cannot fit, or if two claim one place.
RefSplit split_refs(std::span<const std::string> tiles);

/// Tiles have a fixed slot and salt, so that a polygon's ref depends on the map alone.
constexpr std::uint32_t tile_ref(RefSplit split, std::size_t slot) {
  return ((1U << split.tile_bits) | static_cast<std::uint32_t>(slot)) << split.polygon_bits;
}

}  // namespace throng::nav
