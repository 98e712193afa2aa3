#include "nav/baking/tile_data.hpp"

#include <DetourNavMesh.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <vector>

#include "core/bytes.hpp"
#include "core/error.hpp"
#include "core/vec.hpp"

namespace throng::nav {
namespace {

constexpr int ref_bits = 22;
/// A polygon names its neighbours in 15 bits.
constexpr int max_polygon_bits = 15;
constexpr int max_tile_coordinate = 1 << 20;

using DetailTriangle = std::array<std::uint8_t, 4>;

class TileChecker {
 public:
  TileChecker(std::string_view bytes, const std::string& source)
      : bytes_(bytes), source_(source), reader_(bytes, source) {}

  std::string check(RefWidth width) {
    check_header();
    check_points(header_.vertCount, "the vertices");
    const auto polygons = reader_.values<dtPoly>(header_.polyCount, "the polygons");
    const std::size_t links_begin = bytes_.size() - reader_.remaining();
    reader_.take(header_.maxLinkCount, width == RefWidth::bits_32 ? sizeof(dtLink) : 16,
                 "the links");
    const std::size_t links_end = bytes_.size() - reader_.remaining();
    const auto details = reader_.values<dtPolyDetail>(header_.detailMeshCount, "the detail meshes");
    check_points(header_.detailVertCount, "the detail vertices");
    const auto triangles =
        reader_.values<DetailTriangle>(header_.detailTriCount, "the detail triangles");
    for (int index = 0; index < header_.polyCount; ++index) {
      check_polygon(index, polygons[index]);
      if (index < header_.detailMeshCount) {
        check_detail(index, polygons[index], details[index], triangles);
      }
    }
    check_tree();
    check_connections();
    require(reader_.remaining() == 0, "it is longer than its counts say");
    return std::string(bytes_.substr(0, links_begin))
        .append(header_.maxLinkCount * sizeof(dtLink), '\0')
        .append(bytes_.substr(links_end));
  }

 private:
  void require(bool holds, std::string_view cause, int polygon = -1) const {
    if (!holds) {
      throw InputError(fmt::format("{}{}: {}; the file is damaged, so bake or export it again",
                                   source_, polygon < 0 ? "" : fmt::format(", polygon {}", polygon),
                                   cause));
    }
  }

  void check_header() {
    const dtMeshHeader& header = header_ = reader_.value<dtMeshHeader>("the header");
    require(header.magic == DT_NAVMESH_MAGIC && header.version == DT_NAVMESH_VERSION,
            "it is not a Detour tile of version 7");
    require(std::min({header.polyCount, header.vertCount, header.maxLinkCount}) > 0 &&
                std::min({header.detailMeshCount, header.detailVertCount, header.detailTriCount,
                          header.bvNodeCount, header.offMeshConCount}) >= 0 &&
                header.detailMeshCount == header.offMeshBase &&
                header.offMeshConCount == header.polyCount - header.offMeshBase,
            "its counts do not add up");
    require(std::min({header.x, header.y, header.layer}) > -max_tile_coordinate &&
                std::max({header.x, header.y, header.layer}) < max_tile_coordinate,
            "its place in the grid is out of range");
    for (int axis = 0; axis < 3; ++axis) {
      // A tile on the edge of the allowed range overhangs it.
      require(is_valid_coordinate(header.bmin[axis] / 2) &&
                  is_valid_coordinate(header.bmax[axis] / 2) &&
                  header.bmin[axis] <= header.bmax[axis],
              "its bounds are not a finite box");
    }
    require(
        header.bvQuantFactor >= 0 && header.bvQuantFactor <= 1000 &&
            is_valid_point({header.walkableHeight, header.walkableRadius, header.walkableClimb}),
        "its cell or body size is out of range");
  }

  void check_points(int count, std::string_view what) {
    const auto points = reader_.values<Vec3>(count, what);
    require(std::all_of(points.begin(), points.end(), is_valid_point),
            fmt::format("one of {} is not finite, or is too far from the origin", what));
  }

  void check_polygon(int index, const dtPoly& polygon) const {
    const bool ground = index < header_.offMeshBase;
    require(polygon.getType() == (ground ? DT_POLYTYPE_GROUND : DT_POLYTYPE_OFFMESH_CONNECTION),
            "it is of the wrong type", index);
    require(ground ? polygon.vertCount >= 3 && polygon.vertCount <= DT_VERTS_PER_POLYGON
                   : polygon.vertCount == 2,
            "it has too few or too many vertices", index);
    for (int edge = 0; edge < polygon.vertCount; ++edge) {
      require(polygon.verts[edge] < header_.vertCount, "it uses a vertex that does not exist",
              index);
      const int neighbour = polygon.neis[edge];
      const bool on_border = (neighbour & ~6) == DT_EXT_LINK;
      require(ground ? on_border || neighbour <= header_.offMeshBase : neighbour == 0,
              "it has a neighbour that does not exist", index);
    }
  }

  void check_detail(int index, const dtPoly& polygon, const dtPolyDetail& detail,
                    std::span<const DetailTriangle> triangles) const {
    require(detail.triCount > 0 &&
                std::size_t{detail.triBase} + detail.triCount <= triangles.size() &&
                std::int64_t{detail.vertBase} + detail.vertCount <= header_.detailVertCount,
            "its detail mesh is out of range", index);
    for (const DetailTriangle& triangle : triangles.subspan(detail.triBase, detail.triCount)) {
      require(
          std::max({triangle[0], triangle[1], triangle[2]}) < polygon.vertCount + detail.vertCount,
          "a detail triangle uses a vertex that does not exist", index);
    }
  }

  void check_tree() {
    const auto nodes = reader_.values<dtBVNode>(header_.bvNodeCount, "the bounding tree");
    for (int index = 0; index < header_.bvNodeCount; ++index) {
      // A leaf names a polygon; any other node says, negated, how many nodes to skip.
      require(nodes[index].i < header_.offMeshBase && nodes[index].i >= index - header_.bvNodeCount,
              "its bounding tree points outside it");
    }
  }

  void check_connections() {
    for (const auto& link :
         reader_.values<dtOffMeshConnection>(header_.offMeshConCount, "the off-mesh links")) {
      require(link.poly >= header_.offMeshBase && link.poly < header_.polyCount &&
                  is_valid_coordinate(link.rad) &&
                  std::all_of(std::begin(link.pos), std::end(link.pos), is_valid_coordinate),
              "an off-mesh link is out of range");
    }
  }

  std::string_view bytes_;
  const std::string& source_;
  ByteReader reader_;
  dtMeshHeader header_{};
};

}  // namespace

std::string validate_tile(std::string_view bytes, RefWidth width, const std::string& source) {
  return TileChecker(bytes, source).check(width);
}

RefSplit split_refs(std::span<const std::string> tiles) {
  int most_polygons = 0;
  std::set<std::array<int, 3>> places;
  for (const std::string& tile : tiles) {
    const auto header = ByteReader(tile, "a tile").value<dtMeshHeader>("the header");
    most_polygons = std::max(most_polygons, header.polyCount);
    if (!places.insert({header.x, header.y, header.layer}).second) {
      throw InputError(fmt::format(
          "two tiles claim the place {}, {}; bake or export the mesh again", header.x, header.y));
    }
  }
  const int tile_bits = static_cast<int>(std::bit_width(tiles.size() - 1));
  const int polygon_bits = std::min(ref_bits - tile_bits, max_polygon_bits);
  if (polygon_bits < 0 || most_polygons > 1 << polygon_bits) {
    throw InputError(fmt::format(
        "{} tiles of up to {} polygons pass Detour's limit of {} bits for a tile and a polygon "
        "together; change the tile's size, make the cell larger, or split the level",
        tiles.size(), most_polygons, ref_bits));
  }
  return {tile_bits, polygon_bits};
}

}  // namespace throng::nav
