/// Detour's refs are not ours, so a peer finds its own.
#pragma once

#include <DetourNavMeshQuery.h>

#include "core/vec.hpp"

namespace throng::bench {

/// For a point on the mesh.
inline dtPolyRef detour_polygon_at(const dtNavMeshQuery& query, Vec3 point) {
  const Vec3 extents{0.1F, 1, 0.1F};
  const dtQueryFilter filter;
  dtPolyRef ref = 0;
  query.findNearestPoly(&point.x, &extents.x, &filter, &ref, nullptr);
  return ref;
}

}  // namespace throng::bench
