#include "nav/paths/estimate.hpp"

namespace throng::nav {
namespace {

/// With more, it takes less time to search blindly than to measure the way from each.
constexpr std::size_t most_landings = 64;

}  // namespace

void Estimate::reset(const Mesh& mesh, const Bounds& starts) {
  starts_ = starts;
  per_m_ = mesh.least_cost();
  least_by_shortcut_ = HUGE_VALF;
  landings_.clear();
  for (const Passage passage : mesh.shortcuts()) {
    const Vec2 entry = flat(mesh.start_of(passage).point);
    least_by_shortcut_ =
        std::min(least_by_shortcut_,
                 per_m_ * distance(nearest_in(starts, entry), entry) + mesh.cost(passage));
    if (mesh.shortcuts().size() <= most_landings) {
      landings_.push_back(flat(mesh.end_of(passage).point));
    }
  }
}

float Estimate::by_shortcut(Vec2 point) const {
  float least = landings_.empty() ? 0 : HUGE_VALF;
  for (const Vec2 landing : landings_) {
    least = std::min(least, length_squared(landing - point));
  }
  return least_by_shortcut_ + per_m_ * std::sqrt(least);
}

}  // namespace throng::nav
