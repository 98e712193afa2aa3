/// One size's navmesh as it was baked or imported, sorted into clusters. Every `Mesh` of that size
/// is cut from it, and shares its heights and its index.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "core/ids.hpp"
#include "nav/baking/map.hpp"
#include "nav/mesh/tile_reader.hpp"

namespace throng::nav {

class Ground {
 public:
  /// `map` comes from `bake` or `decode_map`, and `size` is a place in its meshes.
  Ground(const Map& map, std::size_t size);

  float radius_m() const { return radius_m_; }
  std::size_t tile_count() const { return tile_count_; }
  /// All but its list of polygons, which the functions below give.
  const BakedPolygons& baked() const { return baked_; }

  /// Clusters are numbered from 1: cluster 0 is empty, so that no polygon has the ref `none`.
  std::size_t cluster_count() const { return clusters_.size(); }
  std::span<const BakedPolygon> cluster(std::size_t number) const { return clusters_[number]; }
  /// Holds the cluster's polygons and their neighbours.
  const Bounds& reach_of(std::size_t number) const { return reaches_[number]; }

  /// The bits of a ref that name a baked polygon. Those above number its pieces.
  std::uint32_t ref_bits() const { return ref_bits_; }

  const BakedPolygon& operator[](PolyRef ref) const {
    return clusters_[raw(ref) >> bits_within_cluster][raw(ref) % (1U << bits_within_cluster)];
  }

  float height(const Polygon& polygon, Vec2 point) const {
    std::uint8_t facet = 0;
    return polygon.height(baked_.facets.data(), point, facet);
  }

  /// Visits each polygon that comes within `reach_m` of `point` along both axes, and some others.
  /// One may be visited more than once.
  void for_polygons_near(Vec2 point, float reach_m, FunctionRef<void(PolyRef)> visit) const;

 private:
  struct CellRange {
    std::size_t first_column;
    std::size_t last_column;
    std::size_t first_row;
    std::size_t last_row;
  };

  void sort_into_clusters();
  void build_index();
  CellRange cells_over(Vec2 low, Vec2 high) const;

  float radius_m_;
  std::size_t tile_count_;
  BakedPolygons baked_;
  std::vector<std::vector<BakedPolygon>> clusters_;
  std::vector<Bounds> reaches_;
  std::uint32_t ref_bits_ = 0;

  float cell_m_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  /// By cell: where its polygons start in `listed_`. Then the total.
  std::vector<std::uint32_t> cell_starts_;
  /// The box spares a look at most polygons, which lie all over memory.
  struct Listing {
    PolyRef ref;
    Vec2 low;
    Vec2 high;
  };
  std::vector<Listing> listed_;
};

}  // namespace throng::nav
