#include "motion/plain_bodies.hpp"

#include "motion/jitter.hpp"
#include "motion/steering.hpp"

// Highway compiles this file once for each vector target, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/plain_bodies.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "motion/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::motion::HWY_NAMESPACE {
namespace {

/// `jitter::of` in lanes.
HWY_INLINE Flats jitters(Row first, Tick tick, const Flats& position) {
  const hn::RebindToSigned<Tag> whole;
  const auto factor = [](std::size_t which)
                          HWY_ATTR { return hn::Set(word_tag, jitter::factors[which]); };
  const Lanes out_m = hn::Abs(position.x) + hn::Abs(position.z);
  Words bits = (hn::Set(word_tag, first) + hn::Iota(word_tag, 0)) * factor(0) +
               hn::BitCast(word_tag, position.x) +
               hn::IfThenElseZero(hn::RebindMask(word_tag, out_m > all(jitter::far_out_m)),
                                  hn::Set(word_tag, jitter::round_of(tick)));
  bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * factor(1);
  bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * factor(2);
  bits = hn::Xor(bits, hn::ShiftRight<16>(bits));
  const auto upper_half = [&](Words of) HWY_ATTR {
    return hn::ConvertTo(tag, hn::ShiftRight<16>(hn::BitCast(whole, of)));
  };
  return times({upper_half(hn::ShiftLeft<16>(bits)), upper_half(bits)},
               larger(all(jitter::least_m), all(jitter::per_metre_out) * out_m) * all(0x1p-15F));
}

struct Wishes {
  Flats velocity;
  Lanes speed;
};

/// `wish_of` in lanes, for those who are not held up.
HWY_INLINE Wishes wishes_of(const Walkers& walkers, Row first, const Flats& position,
                            Lanes step_s) {
  const Lanes zero = all(0);
  const Flats offset = minus(load(walkers.corner[first]), position);
  const Lanes far = lengths(offset) + all(1e-6F);
  const Lanes berth = clamped(load(walkers.berth[first]), hn::Neg(far), far);
  const Flats heading = times(plus(offset, times({offset.z, hn::Neg(offset.x)}, berth / far)),
                              all(1) / hn::Sqrt(far * far + berth * berth));

  const Lanes run_out = load(walkers.run_out[first]);
  const Lanes braking = all(braking_share) * load(walkers.acceleration[first]);
  const Lanes ahead =
      hn::IfThenElse(run_out > zero, far + run_out, far - load(walkers.stop_distance[first]));
  const Lanes goal_speed = load(walkers.goal_speed[first]);
  const Lanes room =
      larger(hn::IfThenElse(goal_speed > zero,
                            ahead + goal_speed * (step_s + goal_speed / (all(2) * braking)), ahead),
             zero);
  const Lanes half_step = braking * step_s * all(0.5F);
  const Lanes pace = load(walkers.pace[first]);
  const Lanes spare = all(2) * braking * room;
  const Mask must_slow =
      hn::Or((pace + half_step) * (pace + half_step) > spare, pace * step_s > room);
  const Lanes speed = hn::IfThenElse(
      must_slow,
      smaller(smaller(pace, hn::Sqrt(half_step * half_step + spare) - half_step), room / step_s),
      pace);
  return {times(heading, speed), speed};
}

HWY_INLINE void fill_together(const Arena& arena, Row first, Mask is_moving,
                              const Records<Body>& bodies) {
  const Walkers& walkers = arena.walkers;
  const Lanes zero = all(0);
  const Points position = load(arena.entities.position[first]);
  const Flats velocity = load(arena.entities.velocity[first]);
  const Lanes radius = load(arena.entities.radius[first]);
  const Lanes top_speed = load(walkers.top_speed[first]);
  const Wishes alone = wishes_of(walkers, first, position.flat, all(arena.now.step_s()));
  const Flats wish = choose(is_moving, alone.velocity, {zero, zero});

  const Flats place = plus(position.flat, jitters(first, arena.now.tick, position.flat));
  store_quad({place.x, position.y + zero, place.z, radius}, bodies, offsetof(Body, position));

  const Flats intent = times(plus(velocity, choose(top_speed == zero, velocity, wish)), all(0.5F));
  store_quad({velocity.x, velocity.z, intent.x, intent.z}, bodies, offsetof(Body, velocity));

  const Lanes speed =
      smaller(larger(lengths(velocity), hn::IfThenElseZero(is_moving, alone.speed)), top_speed);
  const Lanes reach =
      radius + all(reach_margin_m) + smaller(all(look_ahead_s) * speed, all(most_look_ahead_m));
  const Lanes area = radius * radius;
  const Lanes standing =
      hn::IfThenElse(top_speed > zero, all(standing_weight) * area, all(immovable_weight));
  store_quad({reach, hn::IfThenElse(is_moving, area, standing),
              hn::IfThenElseZero(is_moving, all(1)), zero},
             bodies, offsetof(Body, reach));
  store_quad({wish.x, wish.z, top_speed, load(walkers.acceleration[first])}, bodies,
             offsetof(Body, wish));
}

}  // namespace

std::uint64_t fill_in_lanes(const Arena& arena, RowBlock plain, Bodies& bodies) {
  const Walkers& walkers = arena.walkers;
  const std::uint64_t candidates = plain.bits & bodies.among(plain.first);
  const std::uint64_t moving = pick_with_bits(&walkers.corridor_end[plain.first]);
  // The lanes of all others write here.
  Body unused;
  std::uint64_t filled = 0;
  for (std::uint32_t place = 0; place < rows_per_chunk; place += width) {
    const Row first = plain.first + place;
    if ((candidates >> place & lane_bits) == 0) {
      continue;
    }
    const std::uint64_t lanes = candidates >> place &
                                ~bits_of(hn::Or(load(walkers.stall[first]) > all(go_round_after_s),
                                                load(walkers.shove[first]) > all(0))) &
                                lane_bits;
    Records<Body> own;
    std::copy_n(bodies.places_from(first), width, own.begin());
    for (std::uint64_t others = ~lanes & lane_bits; others != 0; others &= others - 1) {
      own[std::countr_zero(others)] = &unused;
    }
    fill_together(arena, first, mask_of(moving >> place), own);
    filled |= lanes << place;
  }
  return filled;
}

}  // namespace throng::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::motion {

HWY_EXPORT(fill_in_lanes);

std::uint64_t fill_plain_bodies(const Arena& arena, RowBlock plain, Bodies& bodies) {
  return HWY_DYNAMIC_DISPATCH(fill_in_lanes)(arena, plain, bodies);
}

}  // namespace throng::motion
#endif
