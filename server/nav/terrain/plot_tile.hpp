/// Walkable ground, cut up by a square grid. A plot is the ground of one cell that hangs together
/// inside that cell. So a cell has a plot for each floor, and one for each side of a wall.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/mesh.hpp"
#include "nav/terrain/tile_cache.hpp"

namespace throng::nav {

constexpr int tile_side = 16;
constexpr std::size_t cells_per_tile = std::size_t{tile_side} * tile_side;

struct Plot {
  /// The cell's middle, if that is on it. Its polygon is none where a cell has no ground.
  Place place;
  /// The cell's next plot; 0 if there is none.
  std::uint16_t next = 0;
  /// Along X, and then along Z.
  std::uint8_t cell = 0;
  /// Whether it fills its cell.
  bool is_whole = false;

  bool exists() const { return place.polygon != PolyRef::none; }
};

/// The part of a polygon that lies in a cell.
struct Parcel {
  PolyRef polygon;
  std::uint16_t plot;
};

struct PlotTile {
  /// Each cell's first, by cell, and then all the others. Empty if the tile has no ground.
  std::vector<Plot> plots;
  std::vector<Parcel> parcels;
  /// By cell, where its parcels begin. Then the total.
  std::array<std::uint32_t, cells_per_tile + 1> parcel_starts{};

  std::span<const Parcel> parcels_of(std::size_t cell) const {
    return std::span(parcels).subspan(parcel_starts[cell],
                                      parcel_starts[cell + 1] - parcel_starts[cell]);
  }
};

PlotTile cut_tile(const Mesh& mesh, TileKey key, float cell_m);

/// Whether some length of the portal lies in the rectangle, or along its edge.
bool passes_through(const Portal& portal, Vec2 low, Vec2 high);

inline Vec2 corner_of(TileKey key, int column, int line, float cell_m) {
  return Vec2{static_cast<float>(key.x * tile_side + column),
              static_cast<float>(key.z * tile_side + line)} *
         cell_m;
}

}  // namespace throng::nav
