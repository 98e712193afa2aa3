/// Cuts a baked polygon into convex pieces along the outlines of patches. It needs no level, so it
/// serves imported meshes too, and its result depends on nothing but the polygon and the patches.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/ground.hpp"
#include "nav/mesh/patch.hpp"

namespace throng::nav {

/// A corner of a piece, and the edge that starts there.
struct PieceCorner {
  Vec2 point;
  /// The line that the edge lies on: an edge of the baked polygon, by its number, or else a cut.
  /// Pieces are neighbours only where they share a line.
  std::uint32_t line = 0;
};

constexpr bool is_cut(std::uint32_t line) {
  return line >= max_polygon_corners;
}

/// For a cut: whether it runs more along X than along Z.
constexpr bool runs_along_x(std::uint32_t line) {
  return line % 2 == 0;
}

struct Piece {
  std::vector<PieceCorner> corners;
  float cost = 1;

  Vec2 end_of(std::size_t edge) const { return corners[(edge + 1) % corners.size()].point; }
};

struct Pieces {
  /// What is not banned. None has more corners than a `Polygon` holds.
  std::vector<Piece> list;
  /// Whether the list holds just the baked polygon.
  bool is_whole = false;
};

/// Later patches lie over earlier ones. Once there is no number left for another piece, a piece
/// that a patch touches takes its cost whole.
Pieces cut_polygon(const Ground& ground, const Polygon& baked, float cost,
                   std::span<const Patch* const> patches);

}  // namespace throng::nav
