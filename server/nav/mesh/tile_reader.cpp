#include "nav/mesh/tile_reader.hpp"

#include <DetourNavMesh.h>

#include <algorithm>
#include <span>

#include "nav/mesh/detour_mesh.hpp"

namespace throng::nav {
namespace {

constexpr std::uint32_t absent = 0xFFFFFFFF;

Vec3 vertex_at(const float* vertices, std::size_t index) {
  return {vertices[index * 3], vertices[index * 3 + 1], vertices[index * 3 + 2]};
}

Portal whole_edge(const Polygon& polygon, std::size_t edge, std::uint32_t to) {
  return {PolyRef{to}, polygon.corners[(edge + 1) % polygon.corner_count], polygon.corners[edge]};
}

struct FacetEdge {
  std::pair<std::uint8_t, std::uint8_t> vertices;
  std::uint8_t facet;
  /// The corner opposite.
  std::uint8_t side;
};

class TileReader {
 public:
  TileReader(const Map& map, std::size_t size)
      : detour_(make_detour_mesh(map, size)), places_(map.meshes[size].tiles.size()) {}

  BakedPolygons read() {
    for (std::size_t slot = 0; slot < places_.size(); ++slot) {
      add_tile(slot);
    }
    for (std::size_t slot = 0; slot < places_.size(); ++slot) {
      for (std::size_t index = 0; index < places_[slot].size(); ++index) {
        join_neighbours(slot, index);
      }
    }
    for (BakedPolygon& baked : all_.list) {
      std::stable_sort(baked.joints.begin(), baked.joints.end(),
                       [](const Joint& a, const Joint& b) { return a.edge < b.edge; });
    }
    return std::move(all_);
  }

 private:
  const dtMeshTile& tile_at(std::size_t slot) const {
    const dtNavMesh& mesh = *detour_;
    return *mesh.getTile(static_cast<int>(slot));
  }

  void add_tile(std::size_t slot) {
    const dtMeshTile& tile = tile_at(slot);
    const dtMeshHeader& header = *tile.header;
    all_.count += header.polyCount;
    all_.headroom_m = std::max(all_.headroom_m, header.walkableHeight);
    for (int index = 0; index < header.offMeshBase; ++index) {
      // Other tools mark what is switched off by clearing its flags.
      const bool is_on = tile.polys[index].flags != 0;
      places_[slot].push_back(is_on ? static_cast<std::uint32_t>(all_.list.size()) : absent);
      if (is_on) {
        add_polygon(tile, index);
      }
    }
    for (const dtOffMeshConnection& source :
         std::span(tile.offMeshCons, header.polyCount - header.offMeshBase)) {
      if (tile.polys[source.poly].flags != 0) {
        Link& link = all_.links.emplace_back(
            Link::between(LinkKind::jump, vertex_at(source.pos, 0), vertex_at(source.pos, 1)));
        link.two_way = (source.flags & DT_OFFMESH_CON_BIDIR) != 0;
        link.reach_m = std::max(source.rad, 0.0F);
      }
    }
  }

  void add_polygon(const dtMeshTile& tile, int index) {
    const dtPoly& source = tile.polys[index];
    BakedPolygon& baked = all_.list.emplace_back();
    baked.area = source.getArea();
    baked.tile = {tile.header->x, tile.header->y};
    baked.polygon.corner_count = source.vertCount;
    for (std::size_t corner = 0; corner < max_polygon_corners; ++corner) {
      const Vec3 point =
          vertex_at(tile.verts, source.verts[corner < source.vertCount ? corner : 0]);
      baked.polygon.corners[corner] = flat(point);
      all_.bounds.include(point);
    }
    add_facets(tile, index, baked.polygon);
  }

  void add_facets(const dtMeshTile& tile, int index, Polygon& polygon) {
    const dtPoly& source = tile.polys[index];
    const dtPolyDetail& detail = tile.detailMeshes[index];
    polygon.y = vertex_at(tile.verts, source.verts[0]).y;
    polygon.first_facet = static_cast<std::uint32_t>(all_.facets.size());
    bool level = true;
    edges_.clear();
    for (std::size_t triangle = 0; triangle < detail.triCount; ++triangle) {
      std::array<Vec3, 3> corners;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t vertex = tile.detailTris[(detail.triBase + triangle) * 4 + corner];
        corners[corner] =
            vertex < source.vertCount
                ? vertex_at(tile.verts, source.verts[vertex])
                : vertex_at(tile.detailVerts, detail.vertBase + vertex - source.vertCount);
        all_.bounds.include(corners[corner]);
        level = level && corners[corner].y == polygon.y;
      }
      const Vec3 second = corners[1] - corners[0];
      const Vec3 third = corners[2] - corners[0];
      if (const float area = cross(flat(second), flat(third)); std::abs(area) > 1e-5F) {
        const std::uint8_t* vertices = &tile.detailTris[(detail.triBase + triangle) * 4];
        for (std::uint8_t side = 0; side < 3; ++side) {
          edges_.push_back({std::minmax(vertices[(side + 1) % 3], vertices[(side + 2) % 3]),
                            static_cast<std::uint8_t>(all_.facets.size() - polygon.first_facet),
                            side});
        }
        all_.facets.push_back({corners[0], left_of(flat(third)) * (-1 / area),
                               left_of(flat(second)) * (1 / area), second.y, third.y});
      }
    }
    join_facets(std::span(all_.facets).subspan(polygon.first_facet));
    if (level) {
      all_.facets.resize(polygon.first_facet);
    }
    polygon.facet_count = static_cast<std::uint8_t>(all_.facets.size() - polygon.first_facet);
  }

  void join_facets(std::span<Facet> facets) {
    std::sort(edges_.begin(), edges_.end(), [](const FacetEdge& one, const FacetEdge& other) {
      return std::tie(one.vertices, one.facet) < std::tie(other.vertices, other.facet);
    });
    for (std::size_t place = 1; place < edges_.size(); ++place) {
      if (const auto [one, other] = std::tie(edges_[place - 1], edges_[place]);
          one.vertices == other.vertices) {
        facets[one.facet].beside[one.side] = other.facet;
        facets[other.facet].beside[other.side] = one.facet;
      }
    }
  }

  /// Detour says who the neighbours are. It links at most four to one edge, and rounds a portal to
  /// 255ths of it, so each link is made two-way here and measured anew.
  void join_neighbours(std::size_t slot, std::size_t index) {
    const dtMeshTile& tile = tile_at(slot);
    const dtPoly& source = tile.polys[index];
    for (unsigned at = source.firstLink; at != DT_NULL_LINK; at = tile.links[at].next) {
      const dtLink& link = tile.links[at];
      const unsigned far_slot = detour_->decodePolyIdTile(link.ref);
      const unsigned far_index = detour_->decodePolyIdPoly(link.ref);
      const dtPoly& far = tile_at(far_slot).polys[far_index];
      const std::size_t way_back =
          link.side == 0xFF ? index + 1 : DT_EXT_LINK | ((link.side + 4U) & 7U);
      for (std::uint8_t far_edge = 0; far_edge < far.vertCount; ++far_edge) {
        if (far.neis[far_edge] == way_back) {
          join(places_[slot][index], link.edge, places_[far_slot][far_index], far_edge);
        }
      }
    }
  }

  void join(std::uint32_t near, std::uint8_t edge, std::uint32_t far, std::uint8_t far_edge) {
    if (near == absent || far == absent || near == far) {
      return;
    }
    std::vector<Joint>& joints = all_.list[near].joints;
    Portal portal = whole_edge(all_.list[near].polygon, edge, far);
    const Portal back = whole_edge(all_.list[far].polygon, far_edge, near);
    const Vec2 run = portal.left - portal.right;
    const bool along_x = std::abs(run.x) > std::abs(run.z);
    const auto is_known = [&](const Joint& joint) { return joint.portal.to == portal.to; };
    if (std::none_of(joints.begin(), joints.end(), is_known) &&
        std::max(joints.size(), all_.list[far].joints.size()) < max_joints &&
        narrow(portal, back.left, back.right, along_x)) {
      joints.push_back({portal, edge, far_edge, along_x});
      all_.list[far].joints.push_back(
          {{back.to, portal.right, portal.left}, far_edge, edge, along_x});
    }
  }

  static constexpr std::size_t max_joints = 4096;

  DetourMesh detour_;
  /// By tile and polygon: its place in the list.
  std::vector<std::vector<std::uint32_t>> places_;
  BakedPolygons all_;
  std::vector<FacetEdge> edges_;
};

}  // namespace

BakedPolygons read_tiles(const Map& map, std::size_t size) {
  return TileReader(map, size).read();
}

}  // namespace throng::nav
