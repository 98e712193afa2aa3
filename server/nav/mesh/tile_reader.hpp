/// From Detour's tiles to plain polygons that know their neighbours.
#pragma once

#include <cstdint>
#include <vector>

#include "core/huge_pages.hpp"
#include "nav/baking/map.hpp"
#include "nav/mesh/link.hpp"
#include "nav/mesh/polygon.hpp"

namespace throng::nav {

/// A portal, and the edges of the two polygons that it lies on.
struct Joint {
  Portal portal;
  std::uint8_t edge = 0;
  std::uint8_t far_edge = 0;
  /// Whether it runs more along X than along Z.
  bool along_x = false;
};

struct BakedPolygon {
  Polygon polygon;
  /// Detour's number for its area type.
  std::uint8_t area = 0;
  std::array<int, 2> tile{};
  /// In the order of their edges. Until it has a ref, a polygon goes by its place in the list.
  std::vector<Joint> joints;
};

struct BakedPolygons {
  /// Those that can be stood on.
  std::vector<BakedPolygon> list;
  HugeVector<Facet> facets;
  std::vector<Link> links;
  /// As Detour counts them, with one for each off-mesh link.
  std::size_t count = 0;
  float headroom_m = 0;
  Bounds bounds;
};

/// `size` is a place in `map.meshes`.
BakedPolygons read_tiles(const Map& map, std::size_t size);

}  // namespace throng::nav
