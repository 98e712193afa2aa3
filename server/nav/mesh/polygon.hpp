/// The pieces that a navmesh is made of.
#pragma once

#include <array>
#include <cstdint>

#include "core/vec.hpp"

namespace throng::nav {

/// Names a polygon of one mesh. From the lowest bit: the place of a baked polygon in its cluster,
/// the cluster's number, and which piece of it this is, or 0 if it is uncut. So a change to the
/// world leaves the refs of all polygons that it does not touch as they are.
enum class PolyRef : std::uint32_t { none = 0 };

constexpr std::uint32_t bits_within_cluster = 8;

/// A point on the mesh.
struct Place {
  Vec3 point;
  PolyRef polygon = PolyRef::none;
};

/// The way from a polygon into a neighbour, which may be only part of an edge. Left and right are
/// as seen when walking through. There is always the same way back.
struct Portal {
  PolyRef to = PolyRef::none;
  Vec2 left;
  Vec2 right;

  bool operator==(const Portal&) const = default;

  Vec2 middle() const { return (left + right) * 0.5F; }
};

/// Lengths below this are rounding: a centimetre, or more where floats are coarser than that.
inline float hairline_m(Vec2 near) {
  return std::max(0.01F, 2.5e-7F * std::max(std::abs(near.x), std::abs(near.z)));
}

/// Narrows `portal` to what it shares with the segment from `right` to `left`, which lies along it.
/// False if that is nothing. Only X or only Z is compared, and ends are picked and not computed, so
/// that the polygons on both sides come to the same answer.
bool narrow(Portal& portal, Vec2 right, Vec2 left, bool along_x);

constexpr std::uint8_t no_facet = 0xFF;

/// The ground's height over part of a polygon that is not level.
struct Facet {
  Vec3 corner;
  /// From an offset from `corner` to the weights of the other two corners.
  Vec2 to_second;
  Vec2 to_third;
  float second_rise = 0;
  float third_rise = 0;
  /// The facets of the same polygon across the edges opposite each corner, or `no_facet`.
  std::array<std::uint8_t, 3> beside{no_facet, no_facet, no_facet};
};

constexpr std::size_t max_polygon_corners = 6;

/// Convex, and anticlockwise from above. It fills one cache line.
struct alignas(64) Polygon {
  /// Padded with copies of the first.
  std::array<Vec2, max_polygon_corners> corners;
  /// The height of all of it, if it has no facets.
  float y = 0;
  std::uint32_t first_portal = 0;
  std::uint32_t first_facet = 0;
  std::uint16_t portal_count = 0;
  std::uint8_t facet_count = 0;
  /// 0 for one that is cut up or taken away.
  std::uint8_t corner_count = 0;

  bool operator==(const Polygon&) const = default;

  bool contains(Vec2 point) const {
    Vec2 from = corners.back() - point;
    float least = 0;
    for (const Vec2 corner : corners) {
      const Vec2 to = corner - point;
      least = std::min(least, cross(from, to));
      from = to;
    }
    return least >= 0;
  }

  Vec2 centre() const;
  float area() const;
  /// At y = 0.
  Bounds box() const;

  Vec2 nearest_on_outline(Vec2 point) const;

  /// `point` if it is inside; else the nearest point of the outline, moved a little way in.
  Vec2 nearest(Vec2 point) const;

  /// The height of its ground under `point`, given its mesh's `facets`. `facet` is where to look
  /// first, and is set to where it was found; any value will do. On an edge between facets it can
  /// change the last bit.
  float height(const Facet* facets, Vec2 point, std::uint8_t& facet) const;
};

/// As seen from above.
inline bool overlap(const Bounds& a, const Bounds& b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

/// As seen from above.
inline Vec2 nearest_in(const Bounds& box, Vec2 point) {
  return {std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.z, box.low.z, box.high.z)};
}

}  // namespace throng::nav
