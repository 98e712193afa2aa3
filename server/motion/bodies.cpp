#include "motion/bodies.hpp"

namespace throng::motion {
namespace {

static_assert(sizeof(Body) == 64);

constexpr float max_ordinary_reach_m = 3.2F;

}  // namespace

void Bodies::sort(const Entities& entities, const Walkers& walkers,
                  std::span<const RowBlock> awake) {
  owners_.reset(entities.rows());
  places_.resize(owners_.blocks() * rows_per_chunk);
  arrived.resize(places_.size());

  const float* radii = entities.radius.values().data();
  const float* speeds = walkers.top_speed.values().data();
  std::vector<Row>& ordinary = layers_[0].rows;
  ordinary.resize(awake.size() * rows_per_chunk);
  Row* next = ordinary.data();
  layers_[1].rows.clear();
  on_links_.clear();
  std::array<float, 2> max_reach{};
  for (const RowBlock block : awake) {
    RowBlock owners = block.only(~pick_with_bits(&entities.link[block.first]));
    for (const Row row : block.only(~owners.bits)) {
      on_links_.push_back(row);
    }
    for (const Row row : owners.only(pick_with_bits(&walkers.form[block.first]))) {
      if (walkers.form[row] == Form::projectile) {
        owners.erase(row);
      }
    }
    float block_reach = 0;
    for (const Row row : RowBlock(owners)) {
      const float reach = reach_m(radii[row], speeds[row]);
      if (!(radii[row] > 0)) {
        owners.erase(row);
      } else if (reach <= max_ordinary_reach_m) {
        *next++ = row;
        block_reach = std::max(block_reach, reach);
      } else {
        layers_[1].rows.push_back(row);
        max_reach[1] = std::max(max_reach[1], reach);
      }
    }
    max_reach[0] = std::max(max_reach[0], block_reach);
    owners_.assign(owners);
  }
  ordinary.resize(next - ordinary.data());

  for (std::size_t which = 0; which < layers_.size(); ++which) {
    BodyLayer& layer = layers_[which];
    layer.max_reach_m = max_reach[which];
    // A little over the widest range, so that a search seldom spans more than three strips.
    const float strip_m = 2 * layer.max_reach_m + 0.2F;
    layer.index.build(layer.rows, entities.position.values(), strip_m, strip_m / 4);
    resize_tightly(layer.bodies, layer.rows.size());
    for (std::uint32_t slot = 0; slot < layer.index.size(); ++slot) {
      places_[layer.index.row_at(slot)] = &layer.bodies[slot];
    }
  }
}

}  // namespace throng::motion
