#include "motion/goals.hpp"

namespace throng::motion {
namespace {

constexpr float approach_m = 32;
constexpr float max_perch_m2 = 12;

}  // namespace

std::optional<Goal> find_goal(const nav::Query& query, nav::PolyRef from, Vec3 point) {
  const nav::Island island = query.mesh().island(from);
  const float any_height = nav::placement_reach.up_and_down_m;
  const auto meant = query.nearest(point, {reach_slack_m, any_height});
  if (meant && query.mesh().island(meant->polygon) == island) {
    return Goal{*meant};
  }
  const auto nearest = query.nearest(point, {approach_m, any_height}, island);
  if (!nearest) {
    return std::nullopt;
  }
  // Sizeable ground that is cut off is another room, however near, and not the top of a crate.
  const bool elsewhere =
      meant && query.mesh().area_of(query.mesh().island(meant->polygon)) > max_perch_m2;
  const Vec3 offset = nearest->point - (meant ? meant->point : point);
  return Goal{*nearest, elsewhere || length(flat(offset)) > reach_slack_m ||
                            std::abs(offset.y) > reach_slack_m};
}

}  // namespace throng::motion
