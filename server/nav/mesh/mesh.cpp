#include "nav/mesh/mesh.hpp"

#include <DetourNavMesh.h>

#include <numeric>

#include "core/ids.hpp"
#include "nav/baking/tile_data.hpp"

namespace throng::nav {
namespace {

static_assert(sizeof(Polygon) == 64 && sizeof(PolyRef) == sizeof(dtPolyRef));

/// How far inside the outline `nearest` puts a point, so that rounding cannot leave it outside.
constexpr float inset_m = 0.02F;

Vec3 vertex_at(const float* vertices, std::size_t index) {
  return {vertices[index * 3], vertices[index * 3 + 1], vertices[index * 3 + 2]};
}

/// On a tile's border, a link may cover only part of its edge, given in 255ths.
Portal make_portal(const Polygon& polygon, const dtLink& link) {
  const Vec2 from = polygon.corners[link.edge];
  const Vec2 to = polygon.corners[(link.edge + 1) % polygon.corner_count];
  const auto along = [&](int part) {
    return part == 255 ? to : from + (to - from) * (static_cast<float>(part) / 255);
  };
  const bool on_border = link.side != 0xFF;
  return {PolyRef{link.ref}, along(on_border ? link.bmax : 255), along(on_border ? link.bmin : 0)};
}

struct Weights {
  float second;
  float third;

  /// Negative outside the facet.
  float least() const { return std::min({second, third, 1 - second - third}); }
};

Weights weigh(const Facet& facet, Vec2 point) {
  const Vec2 offset = point - flat(facet.corner);
  return {dot(offset, facet.to_second), dot(offset, facet.to_third)};
}

}  // namespace

Vec2 Polygon::centre() const {
  Vec2 sum;
  for (std::size_t index = 1; index < corner_count; ++index) {
    sum = sum + (corners[index] - corners[0]);
  }
  return corners[0] + sum * (1.0F / static_cast<float>(corner_count));
}

float Polygon::area() const {
  float twice = 0;
  for (std::size_t index = 2; index < corner_count; ++index) {
    twice += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  }
  return twice / 2;
}

Vec2 Polygon::nearest(Vec2 point) const {
  if (contains(point)) {
    return point;
  }
  Vec2 best = corners[0];
  for (std::size_t edge = 0; edge < corner_count; ++edge) {
    const Vec2 candidate =
        nearest_on_segment(point, corners[edge], corners[(edge + 1) % corner_count]);
    if (length_squared(candidate - point) < length_squared(best - point)) {
      best = candidate;
    }
  }
  return best + clamp_length(centre() - best, inset_m);
}

Mesh::Mesh(const Map& map) : detour_(make_detour_mesh(map)) {
  const RefSplit split = split_refs(map.meshes[0].tiles);
  polygon_bits_ = split.polygon_bits;
  polygon_mask_ = (1U << split.polygon_bits) - 1;
  slot_mask_ = (1U << split.tile_bits) - 1;
  tile_starts_.push_back(0);
  for (std::size_t slot = 0; slot < map.meshes[0].tiles.size(); ++slot) {
    const dtMeshTile& tile = *detour().getTile(static_cast<int>(slot));
    for (int index = 0; index < tile.header->offMeshBase; ++index) {
      add_polygon(tile, index);
    }
    headroom_m_ = std::max(headroom_m_, tile.header->walkableHeight);
    polygons_.resize(tile_starts_.back() + tile.header->polyCount);
    tile_starts_.push_back(static_cast<std::uint32_t>(polygons_.size()));
  }
  find_islands();
}

void Mesh::add_polygon(const dtMeshTile& tile, int index) {
  const dtPoly& source = tile.polys[index];
  Polygon& polygon = polygons_.emplace_back();
  // Other tools mark ground that is switched off by clearing its flags.
  if (source.flags == 0) {
    return;
  }
  polygon.corner_count = source.vertCount;
  for (std::size_t corner = 0; corner < max_polygon_corners; ++corner) {
    polygon.corners[corner] =
        flat(vertex_at(tile.verts, source.verts[corner < source.vertCount ? corner : 0]));
  }
  polygon.first_portal = static_cast<std::uint32_t>(portals_.size());
  for (unsigned link = source.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
    unsigned short flags = 0;
    detour().getPolyFlags(tile.links[link].ref, &flags);
    if (flags != 0) {
      portals_.push_back(make_portal(polygon, tile.links[link]));
      ++polygon.portal_count;
    }
  }
  add_facets(tile, index, polygon);
}

void Mesh::add_facets(const dtMeshTile& tile, int index, Polygon& polygon) {
  const dtPoly& source = tile.polys[index];
  const dtPolyDetail& detail = tile.detailMeshes[index];
  polygon.y = vertex_at(tile.verts, source.verts[0]).y;
  polygon.first_facet = static_cast<std::uint32_t>(facets_.size());
  bool level = true;
  for (std::size_t triangle = 0; triangle < detail.triCount; ++triangle) {
    std::array<Vec3, 3> corners;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::size_t vertex = tile.detailTris[(detail.triBase + triangle) * 4 + corner];
      corners[corner] =
          vertex < source.vertCount
              ? vertex_at(tile.verts, source.verts[vertex])
              : vertex_at(tile.detailVerts, detail.vertBase + vertex - source.vertCount);
      bounds_.include(corners[corner]);
      level = level && corners[corner].y == polygon.y;
    }
    const Vec3 second = corners[1] - corners[0];
    const Vec3 third = corners[2] - corners[0];
    if (const float area = cross(flat(second), flat(third)); std::abs(area) > 1e-5F) {
      facets_.push_back({corners[0], left_of(flat(third)) * (-1 / area),
                         left_of(flat(second)) * (1 / area), second.y, third.y});
    }
  }
  if (level) {
    facets_.resize(polygon.first_facet);
  }
  polygon.facet_count = static_cast<std::uint8_t>(facets_.size() - polygon.first_facet);
}

void Mesh::find_islands() {
  std::vector<std::uint32_t> parent(polygons_.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root_of = [&](std::uint32_t index) {
    while (parent[index] != index) {
      index = parent[index] = parent[parent[index]];
    }
    return index;
  };
  for (const PolyRef ref : ground()) {
    for (const Portal& way : portals(ref)) {
      const std::uint32_t one = root_of(index_of(ref));
      const std::uint32_t other = root_of(index_of(way.to));
      parent[std::max(one, other)] = std::min(one, other);
    }
  }
  island_areas_.resize(polygons_.size());
  for (std::uint32_t index = 0; index < polygons_.size(); ++index) {
    islands_.push_back(Island{root_of(index)});
    island_areas_[root_of(index)] += polygons_[index].area();
  }
}

Island Mesh::largest_island() const {
  const auto largest = std::max_element(island_areas_.begin(), island_areas_.end());
  return *largest > 0 ? Island{static_cast<std::uint32_t>(largest - island_areas_.begin())}
                      : Island::any;
}

PolyRef Mesh::ref_of(std::size_t slot, std::uint32_t index) const {
  return PolyRef{detour_->encodePolyId(1, static_cast<unsigned>(slot), index)};
}

std::vector<PolyRef> Mesh::ground() const {
  std::vector<PolyRef> refs;
  for (std::size_t slot = 0; slot < tile_count(); ++slot) {
    for (std::uint32_t index = tile_starts_[slot]; index < tile_starts_[slot + 1]; ++index) {
      if (polygons_[index].corner_count > 0) {
        refs.push_back(ref_of(slot, index - tile_starts_[slot]));
      }
    }
  }
  return refs;
}

bool Mesh::is_ground(PolyRef ref) const {
  const std::uint32_t slot = slot_of(ref);
  return slot < tile_count() && ref == ref_of(slot, raw(ref) & polygon_mask_) &&
         index_of(ref) < tile_starts_[slot + 1] && polygon(ref).corner_count > 0;
}

double Mesh::walkable_area() const {
  double area = 0;
  for (const Polygon& each : polygons_) {
    area += each.area();
  }
  return area;
}

float Mesh::height(const Polygon& polygon, Vec2 point, std::uint8_t& facet) const {
  if (polygon.facet_count == 0) {
    return polygon.y;
  }
  const Facet* facets = facets_.data() + polygon.first_facet;
  facet = facet < polygon.facet_count ? facet : 0;
  Weights best = weigh(facets[facet], point);
  // A point on the outline may be in no facet, by rounding. The nearest miss then serves.
  for (std::uint8_t index = 0; index < polygon.facet_count && best.least() < 0; ++index) {
    const Weights weights = weigh(facets[index], point);
    if (weights.least() > best.least()) {
      best = weights;
      facet = index;
    }
  }
  const float second = std::clamp(best.second, 0.0F, 1.0F);
  const float third = std::clamp(best.third, 0.0F, 1 - second);
  return facets[facet].corner.y + second * facets[facet].second_rise +
         third * facets[facet].third_rise;
}

}  // namespace throng::nav
