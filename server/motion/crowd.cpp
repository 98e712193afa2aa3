#include "motion/crowd.hpp"

#include <bit>

#include "core/hash.hpp"
#include "motion/steering.hpp"
#include "motion/stride.hpp"

namespace throng::motion {
namespace {

/// One who stands holds its ground against one who walks.
constexpr float standing_weight = 6;
constexpr float shoving_weight = 20;
/// One who shoves still notices who is in its way, but hardly steers for them.
constexpr float shoving_intent = 0.1F;
constexpr float immovable_weight = 1e7F;

/// A few millimetres that differ by entity, so that bodies on one spot have a direction to part in.
/// They stay the same while it stands, so as not to stir a crowd at rest. Far from the origin
/// floats are so coarse that two often draw the same, so there they are larger and drawn again in
/// time.
Vec2 jitter(EntityId id, Tick tick, Vec3 position) {
  const float out_m = std::abs(position.x) + std::abs(position.z);
  const std::uint64_t round = out_m > 2000 ? raw(tick) / 16 : 0;
  const std::uint64_t bits = mix(raw(id) + (round << 48U) +
                                 (std::uint64_t{std::bit_cast<std::uint32_t>(position.x)} << 24U));
  const Vec2 unit{static_cast<float>(static_cast<std::int16_t>(bits)),
                  static_cast<float>(static_cast<std::int16_t>(bits >> 16U))};
  return unit * (std::max(0.003F, 2e-7F * out_m) * 0x1p-15F);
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
    const bool shoving = walkers.shove[row] > 0;
    // An actor has no wish, and is expected to go on as it is.
    body->intent = (velocity + (top_speed == 0 ? velocity : wish.velocity)) *
                   (shoving ? shoving_intent / 2 : 0.5F);
    body->reach = reach_m(radius, std::min(std::max(length(velocity), wish.speed_mps), top_speed));
    body->weight = moving ? (shoving ? shoving_weight : 1) * square(radius) : standing;
    body->moving = moving ? 1 : 0;
    body->wish = wish.velocity;
    body->top_speed = top_speed;
    body->acceleration = walkers.acceleration[row];
    body->arrived = walkers.arrived[row] != 0;
  }
}

void Crowd::step(Entities& entities, Walkers& walkers, const Routes& routes, const Moment& now,
                 const nav::Atlas& atlas, WorkerPool& pool, Notices& notices) {
  reactions_.resize(entities.rows());
  pool.for_rows(entities.rows(),
                [&](const RowRange& rows) { fill_bodies(entities, walkers, now, rows); });

  const float floor_gap_m = 0.9F * std::max(atlas.mesh({}).headroom_m(), 0.1F);
  for (const BodyLayer& layer : bodies_.layers()) {
    pool.for_rows(layer.index.size(), [&](const RowRange& slots) {
      react({bodies_, layer, {slots.begin, slots.end}, now.step_s(), floor_gap_m}, reactions_);
    });
  }

  notices.prepare(entities.rows());
  pool.for_rows(entities.rows(), [&](const RowRange& rows) {
    take_strides({entities, walkers, routes, bodies_, reactions_, now, floor_gap_m, atlas, notices},
                 rows);
  });
}

}  // namespace throng::motion
