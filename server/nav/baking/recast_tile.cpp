#include "nav/baking/recast_tile.hpp"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <fmt/core.h>

#include <vector>

#include "core/error.hpp"

namespace throng::nav {

void RecastTile::require(bool succeeded, std::string_view step) const {
  if (!succeeded) {
    throw InputError(fmt::format(
        "Recast failed to {} in the tile at x {:.0f}, z {:.0f}; it may hold too much detail, so "
        "check the scale or make the tile smaller",
        step, corner.x, corner.z));
  }
}

std::string RecastTile::encode(const BakeSettings& settings) const {
  if (polygons->npolys == 0) {
    return {};
  }
  // RecastDemo's flag for ground that can be walked on.
  const std::vector<unsigned short> flags(polygons->npolys, 1);
  std::vector<unsigned char> areas(polygons->areas, polygons->areas + polygons->npolys);
  for (unsigned char& area : areas) {
    area = static_cast<unsigned char>(std::max(0, area - recast_area(0)));
  }
  dtNavMeshCreateParams tile{};
  tile.verts = polygons->verts;
  tile.vertCount = polygons->nverts;
  tile.polys = polygons->polys;
  tile.polyFlags = flags.data();
  tile.polyAreas = areas.data();
  tile.polyCount = polygons->npolys;
  tile.nvp = polygons->nvp;
  tile.detailMeshes = heights->meshes;
  tile.detailVerts = heights->verts;
  tile.detailVertsCount = heights->nverts;
  tile.detailTris = heights->tris;
  tile.detailTriCount = heights->ntris;
  tile.tileX = column;
  tile.tileY = row;
  rcVcopy(tile.bmin, polygons->bmin);
  rcVcopy(tile.bmax, polygons->bmax);
  tile.walkableHeight = settings.height_m;
  tile.walkableRadius = settings.radius_m;
  tile.walkableClimb = settings.climb_m;
  tile.cs = polygons->cs;
  tile.ch = polygons->ch;
  tile.buildBvTree = true;
  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&tile, &data, &size), "encode polygons");
  const Owned<void> owned(data, dtFree);
  return {reinterpret_cast<const char*>(data), static_cast<std::size_t>(size)};
}

}  // namespace throng::nav
