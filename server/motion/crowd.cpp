#include "motion/crowd.hpp"

#include <bit>

#include "core/hash.hpp"
#include "motion/flight.hpp"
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

/// Actors never give way, so a few could shut an NPC out of a fight. It walks through them instead.
[[gnu::noinline]] bool is_barging(const Entities& entities, const Bodies& bodies, Row row) {
  constexpr float touch_m = 0.5F;
  bool is_held_up = false;
  for (const BodyLayer& layer : bodies.layers()) {
    layer.index.for_rows_near(
        flat(entities.position[row]), entities.radius[row] + touch_m + layer.max_reach_m,
        [&](Row other) {
          is_held_up = is_held_up || (is_placed(entities.kind[other]) &&
                                      entities.id[other] != entities.target[row] &&
                                      distance(entities.position[row], entities.position[other]) <
                                          entities.radius[row] + entities.radius[other] + touch_m);
        });
  }
  return is_held_up;
}

/// For one that follows no route, or is not on its feet.
void steer_body(const Arena& arena, Row row, const Steer* steer, Body& body) {
  const Stance stance = arena.entities.stance[row];
  const bool is_flyer = arena.walkers.form[row] == Form::flyer;
  if (!is_flyer && (is_loose(stance) || stance == Stance::leaping || stance == Stance::resting)) {
    // If others saw it coming, they would yield before physics could make it hit them.
    body.velocity = body.intent = body.wish = {};
    body.weight = immovable_weight;
    body.moving = 0;
    return;
  }
  if (steer == nullptr && !is_flyer) {
    return;
  }
  const Vec2 wish = steer != nullptr ? flat(steer->velocity) : Vec2{};
  const Drive drive = steer != nullptr ? steer->drive : Drive::eased;
  const float speed_mps = std::max(length(wish), length(body.velocity));
  body.reach = reach_m(body.radius, std::min(speed_mps, body.top_speed));
  body.wish = wish;
  body.intent = drive == Drive::eased ? (body.velocity + wish) * 0.5F : wish;
  body.top_speed = std::max(body.top_speed, speed_mps);
  body.acceleration = drive == Drive::eased ? body.acceleration : 1e6F;
  body.moving = wish != Vec2{} && drive != Drive::forced ? 1 : 0;
  if (wish != Vec2{}) {
    body.weight = drive == Drive::forced ? immovable_weight : square(body.radius);
  }
}

}  // namespace

void Crowd::fill_bodies(const Arena& arena, Steers& steers, std::span<const Row> rows) {
  const Entities& entities = arena.entities;
  const Walkers& walkers = arena.walkers;
  const Moment& now = arena.now;
  const float step_s = now.step_s();
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const Row row = rows[place];
    __builtin_prefetch(bodies_.of(rows[std::min(place + prefetch_rows, rows.size() - 1)]), 1);
    const bool is_plain = entities.stance[row] == Stance::afoot && steers.of(row) == nullptr;
    if (!is_plain && walkers.form[row] != Form::walker && walkers.move[row] == Move::under_way &&
        steers.of(row) == nullptr) {
      guide_to_goal(arena, row, steers);
    }
    if (!is_plain && now.tick < arena.kinetics.reels_until[row]) {
      steers.set(row, {});
    }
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
    body->arrived = walkers.arrived[row] != 0 ? 1 : 0;
    if (shoving && entities.has(row, flag::engaged | flag::evading) &&
        is_barging(entities, bodies_, row)) {
      // On a floor of its own, it meets nobody.
      body->position.y += 1000;
    }
    if (!is_plain) {
      steer_body(arena, row, steers.of(row), *body);
    }
  }
}

void Crowd::step(const Arena& arena, const Routes& routes, Steers& steers, WorkerPool& pool,
                 Notices& notices) {
  Entities& entities = arena.entities;
  const nav::Atlas& atlas = arena.atlas;
  const Moment& now = arena.now;
  reactions_.resize(entities.rows());
  arena.awake.for_jobs(pool, [&](std::span<const Row> rows) { fill_bodies(arena, steers, rows); });

  const float floor_gap_m = 0.9F * std::max(atlas.mesh({}).headroom_m(), 0.1F);
  for (const BodyLayer& layer : bodies_.layers()) {
    pool.for_rows(layer.index.size(), [&](const RowRange& slots) {
      react({bodies_, layer, {slots.begin, slots.end}, now.step_s(), floor_gap_m}, reactions_);
    });
  }

  notices.prepare(entities.rows());
  arena.awake.for_jobs(pool, [&](std::span<const Row> rows) {
    take_strides({entities, arena.walkers, routes, bodies_, reactions_, now, floor_gap_m, atlas,
                  notices, arena, steers},
                 rows);
  });
}

}  // namespace throng::motion
