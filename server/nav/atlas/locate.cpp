#include "nav/atlas/locate.hpp"

#include "nav/mesh/query.hpp"

namespace throng::nav {

bool rests_on_level(const Mesh& mesh, const LineOfSight& sight, Vec3 point) {
  constexpr float within_m = 0.35F;
  bool rests = !sight.is_clear(point + Vec3{0, within_m, 0}, point - Vec3{0, within_m, 0});
  // An imported mesh has no level, but it still has the ground that obstacles cover.
  mesh.baked().for_polygons_near(flat(point), 0, [&](PolyRef ref) {
    const Polygon& polygon = mesh.baked()[ref].polygon;
    rests = rests || (polygon.contains(flat(point)) &&
                      std::abs(mesh.baked().height(polygon, flat(point)) - point.y) < within_m);
  });
  return rests;
}

std::optional<Place> locate(const Mesh& mesh, const LineOfSight& sight, Vec3 point,
                            float across_m) {
  const auto nearest = Query(mesh).nearest(point, {across_m, placement_reach.up_and_down_m});
  const auto is_same_floor = [&](const Place& place) {
    // The ground may slope on the way there.
    return std::abs(place.point.y - point.y) <=
           same_floor_m + distance(flat(place.point), flat(point)) / 2;
  };
  if (!nearest || is_same_floor(*nearest) || !rests_on_level(mesh, sight, point)) {
    return nearest;
  }
  return Query(mesh).nearest(point, {across_m, same_floor_m});
}

}  // namespace throng::nav
