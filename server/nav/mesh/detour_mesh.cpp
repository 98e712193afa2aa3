#include "nav/mesh/detour_mesh.hpp"

#include <DetourNavMesh.h>

#include <algorithm>
#include <new>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "nav/baking/tile_data.hpp"

namespace throng::nav {
namespace {

/// Detour lists a polygon's links in the order that tiles were added, and searches break ties by
/// that order. Sorting makes it forget.
void sort_links(const dtMeshTile& tile) {
  std::vector<unsigned> order;
  for (int index = 0; index < tile.header->polyCount; ++index) {
    dtPoly& polygon = tile.polys[index];
    order.clear();
    for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
      order.push_back(link);
    }
    std::stable_sort(order.begin(), order.end(), [&](unsigned left, unsigned right) {
      return std::tie(tile.links[left].edge, tile.links[left].ref) <
             std::tie(tile.links[right].edge, tile.links[right].ref);
    });
    unsigned* tail = &polygon.firstLink;
    for (const unsigned link : order) {
      *tail = link;
      tail = &tile.links[link].next;
    }
    *tail = DT_NULL_LINK;
  }
}

void add_tile(dtNavMesh& mesh, const std::string& tile, dtTileRef ref) {
  auto* data = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));
  if (data == nullptr) {
    throw std::bad_alloc();
  }
  std::copy(tile.begin(), tile.end(), data);
  reinterpret_cast<dtMeshHeader*>(data)->offMeshConCount = 0;
  if (dtStatusFailed(
          mesh.addTile(data, static_cast<int>(tile.size()), DT_TILE_FREE_DATA, ref, nullptr))) {
    dtFree(data);
    throw std::logic_error("Detour refused a tile that had been checked");
  }
}

}  // namespace

DetourMesh make_detour_mesh(const Map& map, std::size_t size) {
  const std::vector<std::string>& tiles = map.meshes[size].tiles;
  const RefSplit split = split_refs(tiles);
  const dtNavMeshParams params{{map.origin.x, map.origin.y, map.origin.z},
                               map.tile_size_m.x,
                               map.tile_size_m.z,
                               1 << split.tile_bits,
                               1 << split.polygon_bits};
  DetourMesh mesh(dtAllocNavMesh(), dtFreeNavMesh);
  if (!mesh || dtStatusFailed(mesh->init(&params))) {
    throw std::bad_alloc();
  }
  for (std::size_t slot = 0; slot < tiles.size(); ++slot) {
    add_tile(*mesh, tiles[slot], tile_ref(split, slot));
  }
  for (std::size_t slot = 0; slot < tiles.size(); ++slot) {
    sort_links(*std::as_const(*mesh).getTile(static_cast<int>(slot)));
  }
  return mesh;
}

}  // namespace throng::nav
