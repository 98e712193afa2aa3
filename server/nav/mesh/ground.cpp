#include "nav/mesh/ground.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace throng::nav {
namespace {

/// Larger clusters make long searches shorter, and their tables larger and slower to renew.
constexpr std::size_t max_cluster_polygons = 192;
static_assert(max_cluster_polygons <= 1U << bits_within_cluster);

/// Open ground has few polygons until obstacles cut it up, so a cluster's tiles are limited too.
constexpr float max_cluster_tiles_across = 6;

using Members = std::span<std::uint32_t>;

Vec2 tile_of(const BakedPolygon& baked) {
  return {static_cast<float>(baked.tile[0]), static_cast<float>(baked.tile[1])};
}

/// From the first of their tiles to the last.
Vec3 tile_span(const std::vector<BakedPolygon>& list, Members members) {
  Bounds tiles;
  for (const std::uint32_t index : members) {
    tiles.include(at_height(tile_of(list[index]), 0));
  }
  return tiles.size();
}

/// Sorts them along their longer side, and returns where to halve them. That is between tiles if it
/// can be, since few portals cross a tile's border.
std::size_t halve(const std::vector<BakedPolygon>& list, Members members) {
  Bounds centres;
  for (const std::uint32_t index : members) {
    centres.include(at_height(list[index].polygon.centre(), 0));
  }
  const bool by_tile = tile_span(list, members) != Vec3{};
  const Vec3 size = by_tile ? tile_span(list, members) : centres.size();
  const auto key = [&](std::uint32_t index) {
    const Vec2 place = by_tile ? tile_of(list[index]) : list[index].polygon.centre();
    return size.x >= size.z ? place.x : place.z;
  };
  const auto before = [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); };
  std::stable_sort(members.begin(), members.end(), before);
  const std::size_t middle = members.size() / 2;
  if (!by_tile) {
    return middle;
  }
  const auto same = std::equal_range(members.begin(), members.end(), members[middle], before);
  const auto low = static_cast<std::size_t>(same.first - members.begin());
  const auto high = static_cast<std::size_t>(same.second - members.begin());
  return high == members.size() || (low > 0 && middle - low <= high - middle) ? low : high;
}

}  // namespace

Ground::Ground(const Map& map, std::size_t size)
    : radius_m_(map.meshes[size].radius_m),
      tile_count_(map.meshes[size].tiles.size()),
      baked_(read_tiles(map, size)) {
  if (baked_.list.empty()) {
    baked_.bounds.include(map.origin);
  }
  sort_into_clusters();
  build_index();
}

void Ground::sort_into_clusters() {
  std::vector<BakedPolygon> list = std::move(baked_.list);
  std::vector<std::uint32_t> order(list.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<PolyRef> refs(list.size());
  clusters_.resize(1);
  for (std::vector<Members> waiting{order}; !waiting.empty();) {
    const Members members = waiting.back();
    waiting.pop_back();
    const Vec3 tiles = tile_span(list, members);
    if (members.size() > max_cluster_polygons ||
        std::max(tiles.x, tiles.z) >= max_cluster_tiles_across) {
      const std::size_t half = halve(list, members);
      waiting.insert(waiting.end(), {members.subspan(half), members.first(half)});
      continue;
    }
    auto ref = static_cast<std::uint32_t>(clusters_.size()) << bits_within_cluster;
    clusters_.emplace_back().reserve(members.size());
    for (const std::uint32_t index : members) {
      refs[index] = PolyRef{ref++};
      clusters_.back().push_back(std::move(list[index]));
    }
  }
  ref_bits_ = bits_within_cluster + static_cast<std::uint32_t>(std::bit_width(clusters_.size()));
  for (std::vector<BakedPolygon>& members : clusters_) {
    Bounds& reach = reaches_.emplace_back();
    for (BakedPolygon& baked : members) {
      reach.merge(baked.polygon.box());
      for (Joint& joint : baked.joints) {
        joint.portal.to = refs[raw(joint.portal.to)];
        reach.merge((*this)[joint.portal.to].polygon.box());
      }
    }
  }
}

Ground::CellRange Ground::cells_over(Vec2 low, Vec2 high) const {
  const auto cell_of = [&](float offset_m, std::size_t count) {
    return static_cast<std::size_t>(
        std::clamp(offset_m / cell_m_, 0.0F, static_cast<float>(count - 1)));
  };
  const Vec3 origin = baked_.bounds.low;
  return {cell_of(low.x - origin.x, columns_), cell_of(high.x - origin.x, columns_),
          cell_of(low.z - origin.z, rows_), cell_of(high.z - origin.z, rows_)};
}

void Ground::build_index() {
  const auto for_each_polygon = [&](const auto& visit) {
    for (std::uint32_t number = 0; number < clusters_.size(); ++number) {
      for (std::uint32_t index = 0; index < clusters_[number].size(); ++index) {
        const Bounds box = clusters_[number][index].polygon.box();
        visit(PolyRef{number << bits_within_cluster | index},
              cells_over(flat(box.low), flat(box.high)));
      }
    }
  };
  // The finest cells for which the index stays in proportion to the mesh.
  for (cell_m_ = 2;; cell_m_ *= 2) {
    columns_ = static_cast<std::size_t>(baked_.bounds.size().x / cell_m_) + 1;
    rows_ = static_cast<std::size_t>(baked_.bounds.size().z / cell_m_) + 1;
    std::size_t entries = columns_ * rows_;
    for_each_polygon([&](PolyRef, const CellRange& cells) {
      entries +=
          (cells.last_column - cells.first_column + 1) * (cells.last_row - cells.first_row + 1);
    });
    if (entries <= 12 * baked_.count + 64) {
      break;
    }
  }
  const auto for_each_entry = [&](const auto& visit) {
    for_each_polygon([&](PolyRef ref, const CellRange& cells) {
      for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
        for (std::size_t column = cells.first_column; column <= cells.last_column; ++column) {
          visit(ref, row * columns_ + column);
        }
      }
    });
  };
  cell_starts_.resize(columns_ * rows_ + 1);
  for_each_entry([&](PolyRef, std::size_t cell) { ++cell_starts_[cell]; });
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  listed_.resize(cell_starts_.back());
  for_each_entry([&](PolyRef ref, std::size_t cell) {
    const Bounds box = (*this)[ref].polygon.box();
    const Vec2 margin = Vec2{4, 4} * hairline_m(flat(box.low));
    listed_[--cell_starts_[cell]] = {ref, flat(box.low) - margin, flat(box.high) + margin};
  });
}

void Ground::for_polygons_near(Vec2 point, float reach_m, FunctionRef<void(PolyRef)> visit) const {
  const CellRange cells =
      cells_over(point - Vec2{reach_m, reach_m}, point + Vec2{reach_m, reach_m});
  for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
    const std::uint32_t end = cell_starts_[row * columns_ + cells.last_column + 1];
    for (std::uint32_t at = cell_starts_[row * columns_ + cells.first_column]; at < end; ++at) {
      const Listing& listing = listed_[at];
      if (point.x + reach_m >= listing.low.x && point.x - reach_m <= listing.high.x &&
          point.z + reach_m >= listing.low.z && point.z - reach_m <= listing.high.z) {
        visit(listing.ref);
      }
    }
  }
}

}  // namespace throng::nav
