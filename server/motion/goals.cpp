#include "motion/goals.hpp"

#include "nav/mesh/query.hpp"

namespace throng::motion {
namespace {

constexpr float approach_m = 32;
constexpr float max_perch_m2 = 12;
constexpr float least_perch_height_m = 0.3F;

}  // namespace

std::optional<Goal> find_goal(const nav::Mesh& mesh, nav::PolyRef from, Vec3 point) {
  const nav::Query query(mesh);
  const nav::Island island = mesh.island(from);
  const auto is_reachable = [&](nav::PolyRef polygon) {
    return mesh.leads_to(island, mesh.island(polygon));
  };
  const float slack_m = reach_slack_m + mesh.radius_m();
  const float any_height = nav::placement_reach.up_and_down_m;
  const auto meant = query.nearest(point, {slack_m, any_height});
  if (meant && is_reachable(meant->polygon)) {
    return Goal{*meant};
  }
  const auto nearest = query.nearest(point, {approach_m, any_height}, is_reachable);
  if (!nearest) {
    return std::nullopt;
  }
  // Ground that is cut off is another room, however near, unless it is like the top of a crate.
  const Vec3 offset = (meant ? meant->point : point) - nearest->point;
  const bool on_perch = meant && mesh.area_of(mesh.island(meant->polygon)) <= max_perch_m2 &&
                        offset.y > least_perch_height_m && offset.y <= max_perch_height_m;
  return Goal{*nearest, !on_perch || length(flat(offset)) > slack_m + max_perch_height_m / 2};
}

}  // namespace throng::motion
