/// The navmesh as the tick reads it: Detour's mesh for searches, and flat copies of what every
/// moving NPC asks every tick. It never changes, so threads and worlds share it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/vec.hpp"
#include "nav/baking/map.hpp"
#include "nav/mesh/detour_mesh.hpp"

struct dtMeshTile;

namespace throng::nav {

/// Detour's ref of a polygon.
enum class PolyRef : std::uint32_t { none = 0 };

/// Polygons that can be walked between have the same island.
enum class Island : std::uint32_t { any = 0xFFFFFFFF };

/// A point on the mesh.
struct Place {
  Vec3 point;
  PolyRef polygon = PolyRef::none;
};

/// The way from a polygon into a neighbour. Left and right are as seen when walking through.
struct Portal {
  PolyRef to = PolyRef::none;
  Vec2 left;
  Vec2 right;
};

/// The ground's height over part of a polygon that is not level.
struct Facet {
  Vec3 corner;
  /// From an offset from `corner` to the weights of the other two corners.
  Vec2 to_second;
  Vec2 to_third;
  float second_rise = 0;
  float third_rise = 0;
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
  std::uint8_t corner_count = 0;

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

  /// `point` if it is inside; else the nearest point of the outline, moved a little way in.
  Vec2 nearest(Vec2 point) const;
};

class Mesh {
 public:
  /// `map` comes from `bake` or `decode_map`.
  explicit Mesh(const Map& map);

  std::size_t tile_count() const { return tile_starts_.size() - 1; }
  /// As Detour counts them, with one for each off-mesh link.
  std::size_t polygon_count() const { return polygons_.size(); }
  /// Square metres, as seen from above.
  double walkable_area() const;
  const Bounds& bounds() const { return bounds_; }
  /// The least height between two floors.
  float headroom_m() const { return headroom_m_; }
  const dtNavMesh& detour() const { return *detour_; }

  /// Every polygon that can be stood on.
  std::vector<PolyRef> ground() const;

  /// Whether `ref` names ground. The functions below take only refs that do.
  bool is_ground(PolyRef ref) const;

  const Polygon& polygon(PolyRef ref) const { return polygons_[index_of(ref)]; }
  Island island(PolyRef ref) const { return islands_[index_of(ref)]; }

  /// What a metre of the polygon costs to walk.
  float cost(PolyRef /*ref*/) const { return 1; }

  float area_of(Island island) const { return island_areas_[static_cast<std::uint32_t>(island)]; }
  /// Island::any if there is no ground.
  Island largest_island() const;

  std::span<const Portal> portals(PolyRef ref) const {
    const Polygon& from = polygon(ref);
    return {portals_.data() + from.first_portal, from.portal_count};
  }

  /// Null if they are not neighbours.
  const Portal* portal(PolyRef from, PolyRef to) const {
    for (const Portal& candidate : portals(from)) {
      if (candidate.to == to) {
        return &candidate;
      }
    }
    return nullptr;
  }

  /// The height of the polygon's ground under `point`. `facet` is where to look first, and is set
  /// to where it was found; any value will do. On an edge between facets it can change the last
  /// bit.
  float height(const Polygon& polygon, Vec2 point, std::uint8_t& facet) const;

  float height(PolyRef ref, Vec2 point) const {
    std::uint8_t facet = 0;
    return height(polygon(ref), point, facet);
  }

 private:
  std::uint32_t slot_of(PolyRef ref) const {
    return (static_cast<std::uint32_t>(ref) >> polygon_bits_) & slot_mask_;
  }

  std::uint32_t index_of(PolyRef ref) const {
    return tile_starts_[slot_of(ref)] + (static_cast<std::uint32_t>(ref) & polygon_mask_);
  }

  PolyRef ref_of(std::size_t slot, std::uint32_t index) const;
  void add_polygon(const dtMeshTile& tile, int index);
  void add_facets(const dtMeshTile& tile, int index, Polygon& polygon);
  void find_islands();

  DetourMesh detour_;
  std::uint32_t polygon_bits_ = 0;
  std::uint32_t polygon_mask_ = 0;
  std::uint32_t slot_mask_ = 0;
  /// Each tile's first polygon, and then their total.
  std::vector<std::uint32_t> tile_starts_;
  HugeVector<Polygon> polygons_;
  HugeVector<Portal> portals_;
  HugeVector<Facet> facets_;
  std::vector<Island> islands_;
  /// An island's number is that of its first polygon.
  std::vector<float> island_areas_;
  float headroom_m_ = 0;
  Bounds bounds_;
};

}  // namespace throng::nav
