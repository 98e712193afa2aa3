#include "motion/bodies.hpp"

namespace throng::motion {
namespace {

static_assert(sizeof(Body) == 64);

constexpr float max_ordinary_reach_m = 3.2F;

}  // namespace

void Bodies::sort(const Entities& entities, const Walkers& walkers, std::span<const Row> awake) {
  std::array<float, 2> max_reach{};
  places_.resize(entities.rows());
  for (BodyLayer& layer : layers_) {
    for (const Row row : layer.rows) {
      places_[row] = nullptr;
    }
    layer.rows.clear();
  }
  for (const Row row : awake) {
    if (entities.radius[row] > 0 && entities.link[row] == LinkKind::none &&
        walkers.form[row] != Form::projectile) {
      const float reach = reach_m(entities.radius[row], walkers.top_speed[row]);
      if (reach <= max_ordinary_reach_m) {
        layers_[0].rows.push_back(row);
        max_reach[0] = std::max(max_reach[0], reach);
      } else {
        layers_[1].rows.push_back(row);
        max_reach[1] = std::max(max_reach[1], reach);
      }
    }
  }

  for (std::size_t which = 0; which < layers_.size(); ++which) {
    BodyLayer& layer = layers_[which];
    layer.max_reach_m = max_reach[which];
    // A little over the widest range, so that a search seldom spans more than three strips.
    const float strip_m = 2 * layer.max_reach_m + 0.2F;
    layer.index.build(layer.rows, entities.position.values(), strip_m, strip_m / 4);
    layer.bodies.resize(layer.rows.size());
    for (std::uint32_t slot = 0; slot < layer.index.size(); ++slot) {
      places_[layer.index.row_at(slot)] = &layer.bodies[slot];
    }
  }
}

}  // namespace throng::motion
