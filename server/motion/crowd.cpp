#include "motion/crowd.hpp"

#include "core/fetch.hpp"
#include "motion/flight.hpp"
#include "motion/jitter.hpp"
#include "motion/plain_bodies.hpp"
#include "motion/steering.hpp"
#include "motion/stride.hpp"

namespace throng::motion {
namespace {

constexpr float shoving_weight = 20;
/// One who shoves still notices who is in its way, but hardly steers for them.
constexpr float shoving_intent = 0.1F;

/// Walkers that hold each other up for long turn sideways and squeeze past, so no doorway locks.
/// See `Body::narrowing`, of which this is the share of the radius.
float narrowing_of(const Walkers& walkers, Row row) {
  using namespace avoidance;
  const float stall_s = walkers.blocker[row] == Blocker::mover ? walkers.stall[row] : 0;
  constexpr float narrow_after_s = 0.9F;
  constexpr float to_nothing_s = 3.4F;
  constexpr float narrow_in_queue_after_s = 3.1F;
  // Past 3 s a stall grows slowly, so the second part takes some seconds of a queue that stands.
  return std::clamp((stall_s - narrow_after_s) / to_nothing_s, 0.0F, most_narrowing) +
         std::clamp(stall_s - narrow_in_queue_after_s, 0.0F,
                    (1 - alongside_narrowing) * most_narrowing);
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
  body.acceleration = drive == Drive::eased ? body.acceleration : prompt_acceleration;
  body.moving = wish != Vec2{} && drive != Drive::forced ? 1 : 0;
  if (wish != Vec2{}) {
    body.weight = drive == Drive::forced ? immovable_weight : square(body.radius);
  }
}

void fetch_bodies(const Arena& arena, RowBlock block, const Bodies& bodies) {
  const Entities& entities = arena.entities;
  const Walkers& walkers = arena.walkers;
  fetch_block(block, entities.position, entities.velocity, entities.radius, walkers.top_speed,
              walkers.corner, walkers.berth, walkers.run_out, walkers.acceleration,
              walkers.stop_distance, walkers.goal_speed, walkers.pace, walkers.stall,
              walkers.shove);
  for (const Row row : block) {
    __builtin_prefetch(bodies.of(row), 1);
  }
}

}  // namespace

void Crowd::fill_bodies(const Arena& arena, Steers& steers, RowBlock block) {
  const Entities& entities = arena.entities;
  const Walkers& walkers = arena.walkers;
  const Moment& now = arena.now;
  const float step_s = now.step_s();
  std::copy_n(&walkers.arrived[block.first], rows_per_chunk, &bodies_.arrived[block.first]);
  const std::uint64_t filled =
      takes_shortcuts ? fill_plain_bodies(arena, plain_rows(arena, steers, block), bodies_) : 0;
  for (const Row row : block.only(~filled)) {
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
    body->position = position + at_height(jitter::of(row, now.tick, position), 0);
    body->radius = radius;
    body->narrowing = radius * narrowing_of(walkers, row);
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
  resize_tightly(reactions_, bodies_.arrived.size());
  arena.awake.for_jobs(pool, [&](std::span<const RowBlock> blocks) {
    for (std::size_t place = 0; place < blocks.size(); ++place) {
      fetch_bodies(arena, blocks[std::min(place + 1, blocks.size() - 1)], bodies_);
      fill_bodies(arena, steers, blocks[place]);
    }
  });

  const float floor_gap_m = 0.9F * std::max(atlas.mesh({}).headroom_m(), 0.1F);
  for (const BodyLayer& layer : bodies_.layers()) {
    pool.for_rows(layer.index.size(), [&](const RowRange& slots) {
      react({bodies_, layer, {slots.begin, slots.end}, now.step_s(), floor_gap_m}, reactions_);
    });
  }

  notices.prepare(entities.rows());
  arena.awake.for_jobs(pool, [&](std::span<const RowBlock> blocks) {
    take_strides({entities, arena.walkers, routes, bodies_, reactions_, now, floor_gap_m, atlas,
                  notices, arena, steers, takes_shortcuts},
                 blocks);
  });
}

}  // namespace throng::motion
