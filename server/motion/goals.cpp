#include "motion/goals.hpp"

#include "nav/atlas/locate.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {
namespace {

constexpr float approach_m = 32;
constexpr float max_perch_m2 = 12;
constexpr float least_perch_height_m = 0.3F;
/// A point may be this far off the mesh with no questions asked, even if it is inside a wall.
constexpr float plain_slack_m = 2.1F;

}  // namespace

std::optional<Goal> find_goal(const nav::Mesh& mesh, const nav::LineOfSight& sight,
                              nav::PolyRef from, Vec3 point) {
  const nav::Query query(mesh);
  const nav::Island island = mesh.island(from);
  const auto is_reachable = [&](nav::PolyRef polygon) {
    return mesh.leads_to(island, mesh.island(polygon));
  };
  const auto is_seen = [&](const nav::Place& ground, float y) {
    const Vec3 up{0, nav::usual_eye_height_m, 0};
    return sight.is_clear(ground.point + up, at_height(flat(point), y) + up);
  };
  const float slack_m = reach_slack_m + mesh.radius_m();
  const auto meant = nav::locate(mesh, sight, point, slack_m);
  if (meant && is_reachable(meant->polygon)) {
    return Goal{*meant, distance(flat(meant->point), flat(point)) > plain_slack_m &&
                            !is_seen(*meant, meant->point.y)};
  }
  const Vec3 spot = meant ? meant->point : point;
  auto nearest = query.nearest(spot, {approach_m, max_perch_height_m}, is_reachable);
  nearest =
      nearest ? nearest
              : query.nearest(spot, {approach_m, nav::placement_reach.up_and_down_m}, is_reachable);
  if (!nearest) {
    return std::nullopt;
  }
  // Ground that is cut off is another room, however near, unless it is like the top of a crate.
  const Vec3 offset = spot - nearest->point;
  const bool is_small = meant ? mesh.area_of(mesh.island(meant->polygon)) <= max_perch_m2
                              : nav::rests_on_level(mesh, sight, point);
  const bool on_perch =
      is_small && offset.y > least_perch_height_m && offset.y <= max_perch_height_m &&
      length(flat(offset)) <= slack_m + max_perch_height_m / 2 && is_seen(*nearest, spot.y);
  return Goal{*nearest, !on_perch};
}

}  // namespace throng::motion
