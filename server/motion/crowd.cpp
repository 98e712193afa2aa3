#include "motion/crowd.hpp"

#include "core/hash.hpp"
#include "motion/steering.hpp"
#include "motion/stride.hpp"

namespace throng::motion {
namespace {

/// One who stands holds its ground against one who walks.
constexpr float standing_weight = 6;
constexpr float immovable_weight = 1e7F;

/// A few millimetres that differ by entity and tick, so that bodies on one spot have a direction to
/// part in. Far from the origin it grows with the spacing of floats.
Vec2 jitter(EntityId id, Tick tick, Vec3 position) {
  const std::uint64_t bits = mix(raw(id) + (raw(tick) << 32U));
  const float size_m = std::max(0.003F, 2e-7F * (std::abs(position.x) + std::abs(position.z)));
  const Vec2 unit{static_cast<float>(static_cast<std::int16_t>(bits)),
                  static_cast<float>(static_cast<std::int16_t>(bits >> 16U))};
  return unit * (size_m * 0x1p-15F);
}

/// Walkers that hold each other up for long turn sideways and squeeze past, so no doorway locks.
float squeeze(const Walkers& walkers, Row row) {
  const float stall_s = walkers.stall[row];
  return stall_s > 1 && walkers.blocker[row] == Blocker::mover ? std::max(1.25F - stall_s / 4, 0.4F)
                                                               : 1;
}

}  // namespace

void Crowd::fill_bodies(const Entities& entities, const Walkers& walkers, const Moment& now,
                        const RowRange& rows) {
  const float step_s = now.step_s();
  for (Row row = rows.begin; row < rows.end; ++row) {
    __builtin_prefetch(bodies_.of(std::min(row + prefetch_rows, rows.end - 1)), 1);
    Body* body = bodies_.of(row);
    if (body == nullptr) {
      continue;
    }
    const Vec3 position = entities.position[row];
    const float radius = entities.radius[row];
    const Vec2 velocity = entities.velocity[row];
    const float top_speed = walkers.top_speed[row];
    const bool moving = walkers.has_route(row);
    const Wish wish = moving ? wish_of(walkers, row, flat(position), step_s) : Wish{};
    const float standing = top_speed > 0 ? standing_weight * square(radius) : immovable_weight;
    body->position = position + at_height(jitter(entities.id[row], now.tick, position), 0);
    body->radius = radius * squeeze(walkers, row);
    body->velocity = velocity;
    body->intent = (velocity + wish.velocity) * 0.5F;
    body->reach = reach_m(radius, std::min(std::max(length(velocity), wish.speed_mps), top_speed));
    body->weight = moving ? square(radius) : standing;
    body->moving = moving ? 1 : 0;
    body->wish = wish.velocity;
    body->top_speed = top_speed;
    body->acceleration = walkers.acceleration[row];
    body->arrived = walkers.arrived[row] != 0;
    headings_[row] = wish.heading;
  }
}

void Crowd::step(Entities& entities, Walkers& walkers, const Routes& routes, const Moment& now,
                 std::span<nav::Query> queries, WorkerPool& pool, Notices& notices) {
  headings_.resize(entities.rows());
  reactions_.resize(entities.rows());
  pool.for_rows(entities.rows(),
                [&](const RowRange& rows) { fill_bodies(entities, walkers, now, rows); });

  const float floor_gap_m = 0.9F * std::max(queries[0].mesh().headroom_m(), 0.1F);
  for (const BodyLayer& layer : bodies_.layers()) {
    pool.for_rows(layer.index.size(), [&](const RowRange& slots) {
      react({bodies_, layer, {slots.begin, slots.end}, now.step_s(), floor_gap_m}, reactions_);
    });
  }

  notices.prepare(entities.rows());
  pool.for_rows(entities.rows(), [&](const RowRange& rows) {
    take_strides({entities, walkers, routes, bodies_, headings_, reactions_, now, floor_gap_m,
                  queries[rows.worker], notices},
                 rows);
  });
}

}  // namespace throng::motion
