#include "motion/avoidance.hpp"

#include <bit>

#include "core/trig.hpp"

// Highway compiles this file once for each vector target, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/avoidance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "motion/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::motion::HWY_NAMESPACE {
namespace {

using namespace avoidance;

/// What a body shows to others.
struct Outsides {
  Lanes x, y, z, radius, velocity_x, velocity_z, intent_x, intent_z, reach, weight, moving,
      narrowing;
};

struct Subjects : Outsides {
  Lanes wish_x, wish_z, top_speed, acceleration;
};

/// `steer` is to add to the wish, and `push` to the position. Each contact draws the velocity along
/// its normal towards what it allows. `hold` is the symmetric matrix of all that, and `draw` the
/// right-hand side: solved together, many contacts do not overshoot as their sum would.
struct Sums {
  Lanes steer_x, steer_z, push_x, push_z, hold_xx, hold_xz, hold_zz, draw_x, draw_z, crowding,
      standers, movers;
};

HWY_INLINE Outsides load_outsides(const Records<const Body>& bodies) {
  const auto [x, y, z, radius] = load_quad(bodies, offsetof(Body, position));
  const auto [velocity_x, velocity_z, intent_x, intent_z] =
      load_quad(bodies, offsetof(Body, velocity));
  const auto [reach, weight, moving, narrowing] = load_quad(bodies, offsetof(Body, reach));
  return {x,        y,        z,     radius, velocity_x, velocity_z,
          intent_x, intent_z, reach, weight, moving,     narrowing};
}

HWY_INLINE Subjects load_subjects(const Records<const Body>& bodies) {
  const auto [wish_x, wish_z, top_speed, acceleration] = load_quad(bodies, offsetof(Body, wish));
  return {load_outsides(bodies), wish_x, wish_z, top_speed, acceleration};
}

/// The factor that shortens a vector to `limit`, or 1 if it is no longer.
HWY_INLINE Lanes shortening(Lanes x, Lanes z, Lanes limit) {
  const Lanes squared = x * x + z * z;
  return hn::IfThenElse(squared > limit * limit, limit / hn::Sqrt(squared), all(1));
}

/// `yaw_of` in lanes.
HWY_INLINE Lanes yaws_of(Lanes x, Lanes z) {
  const Lanes t = (hn::Abs(x) - hn::Abs(z)) / larger(hn::Abs(x) + hn::Abs(z), all(1e-30F));
  const Lanes t2 = t * t;
  Lanes series = all(0);
  for (const float term : arctangent_terms) {
    series = series * t2 + all(term);
  }
  const Lanes from_side = larger(all(45) - t * series * all(degrees_per_radian), all(0));
  return hn::CopySign(all(90) - hn::CopySign(hn::Min(from_side, all(90)), z), x);
}

/// Turns the sums into each body's move.
HWY_INLINE void settle(const Subjects& self, const Sums& sums, const AvoidanceJob& job,
                       const Records<Reaction>& reactions) {
  // Several neighbours may ask for the same braking; it must not add up to retreat.
  const Lanes wish_squared = self.wish_x * self.wish_x + self.wish_z * self.wish_z;
  const Lanes steered_x = self.wish_x + sums.steer_x;
  const Lanes steered_z = self.wish_z + sums.steer_z;
  const Lanes retreat =
      larger(all(0) - (steered_x * self.wish_x + steered_z * self.wish_z), all(0)) /
      larger(wish_squared, all(1e-8F));
  const Lanes wanted_x = steered_x + self.wish_x * retreat;
  const Lanes wanted_z = steered_z + self.wish_z * retreat;
  const Lanes to_wish = shortening(wanted_x, wanted_z, hn::Sqrt(wish_squared));

  const Lanes step_s = all(job.step_s);
  const Lanes crowding =
      hn::IfThenElseZero(self.acceleration < all(prompt_acceleration), sums.crowding * self.moving);
  const Lanes response = (all(1) + all(least_response * sluggishness) * crowding) /
                         (all(1) + all(sluggishness) * crowding);
  const Lanes change_x = (wanted_x * to_wish - self.velocity_x) * response;
  const Lanes change_z = (wanted_z * to_wish - self.velocity_z) * response;
  const Lanes to_acceleration = shortening(change_x, change_z, self.acceleration * step_s);
  const Lanes driven_x = self.velocity_x + change_x * to_acceleration + sums.draw_x;
  const Lanes driven_z = self.velocity_z + change_z * to_acceleration + sums.draw_z;

  const Lanes xx = all(1) + sums.hold_xx;
  const Lanes zz = all(1) + sums.hold_zz;
  const Lanes per_determinant = all(1) / (xx * zz - sums.hold_xz * sums.hold_xz);
  const Lanes free_x = (zz * driven_x - sums.hold_xz * driven_z) * per_determinant;
  const Lanes free_z = (xx * driven_z - sums.hold_xz * driven_x) * per_determinant;
  const Mask is_at_rest = hn::And(hn::And(self.moving == all(0), xx + zz > all(2)),
                                  free_x * free_x + free_z * free_z < all(square(rest_mps)));
  const Lanes to_speed = shortening(free_x, free_z, self.top_speed);
  const Lanes velocity_x = hn::IfThenZeroElse(is_at_rest, free_x * to_speed);
  const Lanes velocity_z = hn::IfThenZeroElse(is_at_rest, free_z * to_speed);

  const Lanes stride_x = velocity_x * step_s + sums.push_x;
  const Lanes stride_z = velocity_z * step_s + sums.push_z;
  const Lanes to_stride = shortening(stride_x, stride_z, self.top_speed * step_s);

  // Some of the wish keeps one who is jostled facing its way.
  const Lanes face_x = velocity_x + self.wish_x * all(0.25F);
  const Lanes face_z = velocity_z + self.wish_z * all(0.25F);
  const Lanes facing = hn::IfThenElse(face_x * face_x + face_z * face_z > all(1e-3F),
                                      yaws_of(face_x, face_z), all(no_facing));

  store_quad({velocity_x, velocity_z, stride_x * to_stride, stride_z * to_stride}, reactions,
             offsetof(Reaction, velocity));
  store_quad({facing, sums.standers, sums.movers, all(0)}, reactions, offsetof(Reaction, facing));
}

HWY_INLINE Lanes width_of(const Outsides& body, Mask is_alongside) {
  const Lanes across = smaller(body.narrowing, all(most_narrowing) * body.radius);
  return body.radius - hn::IfThenElse(is_alongside,
                                      body.narrowing - across * all(1 - alongside_narrowing),
                                      across);
}

HWY_INLINE void add_neighbour(const Subjects& self, const Outsides& other, Lanes floor_gap,
                              float steps_per_s, Sums& sums) {
  const Lanes zero = hn::Zero(tag);
  const Mask noticed = hn::Abs(other.y - self.y) < floor_gap;
  const Lanes x = other.x - self.x;
  const Lanes z = other.z - self.z;
  const Lanes apart = hn::Sqrt(x * x + z * z + all(1e-10F));
  const Mask is_alongside = self.intent_x * other.intent_x + self.intent_z * other.intent_z > zero;
  const Lanes touching = width_of(self, is_alongside) + width_of(other, is_alongside);
  const Lanes gap = apart - touching;
  const Lanes open_gap = hn::IfThenElseZero(gap > zero, gap);

  // The course of this body as the other sees it.
  const Lanes course_x = self.intent_x - other.intent_x;
  const Lanes course_z = self.intent_z - other.intent_z;
  const Lanes speed = hn::Sqrt(course_x * course_x + course_z * course_z + all(1e-6F));

  // One division serves for three.
  const Lanes weights = self.weight + other.weight;
  const Lanes run = speed * (open_gap + all(softening_m));
  const Lanes inverse = all(1) / (run * apart * weights);
  const Lanes per_apart = inverse * run * weights;
  const Lanes normal_x = x * per_apart;
  const Lanes normal_z = z * per_apart;

  // Anticipation. `miss` is how far to the left the other would pass, times the speed. The sidestep
  // makes up what is short of clearance in the time that is left, and braking keeps some time left.
  const Lanes closing = course_x * normal_x + course_z * normal_z;
  const Lanes miss = course_z * x - course_x * z;
  const Lanes side = hn::IfThenElse(miss + speed * all(keep_right_m) > zero, all(1), all(-1));
  const Lanes shortfall = (touching + all(clearance_m)) * speed - side * miss;
  const auto on_course = hn::And(noticed, hn::And(closing > zero, shortfall > zero));
  const Lanes share = all(1) - other.moving * all(0.5F);
  const Lanes sidestep =
      hn::IfThenElseZero(on_course, share * side * shortfall * (inverse * apart * weights));
  const Lanes excess = closing - open_gap * all(closing_rate_hz);
  const Lanes nearness =
      hn::IfThenElseZero(noticed, larger(all(1) - open_gap * all(1 / near_m), zero));
  const Lanes urge = self.wish_x * normal_x + self.wish_z * normal_z;
  const Lanes flight = other.velocity_x * normal_x + other.velocity_z * normal_z;
  const Lanes gain = urge - larger(flight, zero);
  const Lanes brake =
      hn::IfThenElseZero(hn::And(on_course, excess > zero), share * excess) +
      hn::IfThenElseZero(hn::And(is_alongside, gain > zero), all(patience) * nearness * gain);
  sums.steer_x = sums.steer_x - (course_z * sidestep + normal_x * brake);
  sums.steer_z = sums.steer_z + (course_x * sidestep - normal_z * brake);
  sums.crowding = sums.crowding + nearness * other.moving;

  // Contact, shared by weight.
  const Lanes give = hn::IfThenElseZero(noticed, other.weight * (inverse * run * apart));
  const Lanes overlap = larger(all(-slop_m) - gap, zero);
  const Lanes allowed = flight +
                        open_gap * hn::IfThenElse(self.moving * other.moving > zero,
                                                  all(gap_share * steps_per_s), all(steps_per_s)) -
                        overlap * all(std::min(parting_rate_hz, steps_per_s)) * self.moving;
  const Lanes approach = self.velocity_x * normal_x + self.velocity_z * normal_z;
  const Mask is_held =
      hn::And(noticed, clamped(urge, approach, approach + all(gain_mps)) > allowed);
  const Lanes firmness = hn::IfThenElse(self.moving > zero, all(walking_firmness), all(1)) *
                         (all(1) + all(added_firmness) * (give * give) * (give * give));
  const Lanes hold = hn::IfThenElseZero(is_held, give * firmness);
  const Lanes hold_x = hold * normal_x;
  const Lanes hold_z = hold * normal_z;
  sums.hold_xx = sums.hold_xx + hold_x * normal_x;
  sums.hold_xz = sums.hold_xz + hold_x * normal_z;
  sums.hold_zz = sums.hold_zz + hold_z * normal_z;
  sums.draw_x = sums.draw_x + hold_x * allowed;
  sums.draw_z = sums.draw_z + hold_z * allowed;
  const Lanes push =
      give * overlap * hn::IfThenElse(self.moving > zero, all(walking_relaxation), all(relaxation));
  sums.push_x = sums.push_x - normal_x * push;
  sums.push_z = sums.push_z - normal_z * push;

  const Mask is_ahead = hn::And(hn::And(on_course, gap < all(in_the_way_m)),
                                self.intent_x * x + self.intent_z * z > zero);
  sums.movers = sums.movers + hn::IfThenElseZero(hn::Or(is_ahead, is_held), other.moving);
  sums.standers = sums.standers + hn::IfThenElseZero(is_ahead, all(1) - other.moving);
}

/// It is on no floor.
constexpr Body nobody{.position = {0, 1e9F, 0}, .weight = 1};

/// Bodies that may be near those of a vector, in slot order.
class Candidates {
 public:
  Candidates(const Subjects& self, const AvoidanceJob& job, Sums& sums)
      : self_(self), job_(job), sums_(sums) {
    bodies_[capacity] = &nobody;
  }

  HWY_INLINE void add_run(const BodyLayer& layer, SlotRange run) {
    const bool may_hold_heap = run.end - run.begin > max_per_cell;
    std::uint32_t count = count_;
    for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
      if (may_hold_heap && slot >= run.begin + max_per_cell &&
          layer.index.cell_at(slot) == layer.index.cell_at(slot - max_per_cell)) {
        slot = layer.index.cell_end({slot, run.end}) - 1;
        continue;
      }
      bodies_[count++] = &layer.bodies[slot];
      if (count == capacity) {
        count_ = std::exchange(count, 0);
        meet();
      }
    }
    count_ = count;
  }

  /// Adds them to the sums. In each round every lane meets the next of those in its own reach.
  HWY_NOINLINE void meet() {
    HWY_ALIGN std::array<std::uint32_t, width> low;
    HWY_ALIGN std::array<std::uint32_t, width> high;
    hn::Store(sift(0, std::min(count_, 32U)), word_tag, low.data());
    hn::Store(sift(32, std::max(count_, 32U)), word_tag, high.data());
    std::array<std::uint64_t, width> left;
    std::uint64_t any = 0;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      left[lane] = std::uint64_t{high[lane]} << 32U | low[lane];
      any |= left[lane];
    }
    Sums sums = sums_;
    while (any != 0) {
      Records<const Body> others;
      any = 0;
#pragma GCC unroll 16
      for (std::uint32_t lane = 0; lane < width; ++lane) {
        others[lane] = bodies_[std::countr_zero(left[lane])];
        left[lane] &= left[lane] - 1;
        any |= left[lane];
      }
      add_neighbour(self_, load_outsides(others), all(job_.floor_gap_m), 1 / job_.step_s, sums);
    }
    sums_ = sums;
  }

 private:
  static constexpr std::uint32_t capacity = 64;

  /// A bit for each that is in the lane's reach. A body's own offset is zero, which leaves it out.
  HWY_INLINE Words sift(std::uint32_t begin, std::uint32_t end) const {
    Words bits = hn::Zero(word_tag);
    Words bit = hn::Set(word_tag, 1U);
    for (std::uint32_t place = begin; place < end; ++place) {
      const Body& other = *bodies_[place];
      const Lanes x = all(other.position.x) - self_.x;
      const Lanes z = all(other.position.z) - self_.z;
      const Lanes squared = x * x + z * z;
      const Lanes range = self_.reach + all(other.reach);
      const Mask is_near = hn::And(range * range > squared, squared > all(1e-10F));
      bits = hn::IfThenElse(hn::RebindMask(word_tag, is_near), hn::Or(bits, bit), bits);
      bit = bit + bit;
    }
    return bits;
  }

  const Subjects& self_;
  const AvoidanceJob& job_;
  Sums& sums_;
  std::uint32_t count_ = 0;
  std::array<const Body*, capacity + 1> bodies_;
};

HWY_INLINE void react_together(const AvoidanceJob& job, SlotRange slots,
                               std::span<Reaction> reactions) {
  // Lanes past the last body repeat it.
  Records<const Body> bodies;
  Records<Reaction> own;
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    const std::uint32_t slot = std::min(slots.begin + lane, slots.end - 1);
    bodies[lane] = &job.layer.bodies[slot];
    own[lane] = &reactions[job.layer.index.row_at(slot)];
    __builtin_prefetch(own[lane], 1);
  }
  const Subjects self = load_subjects(bodies);
  const Vec2 low{hn::GetLane(hn::MinOfLanes(tag, self.x - self.reach)),
                 hn::GetLane(hn::MinOfLanes(tag, self.z - self.reach))};
  const Vec2 high{hn::GetLane(hn::MaxOfLanes(tag, self.x + self.reach)),
                  hn::GetLane(hn::MaxOfLanes(tag, self.z + self.reach))};
  const Lanes zero = hn::Zero(tag);
  Sums sums{zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero, zero};
  Candidates candidates(self, job, sums);
  for (const BodyLayer& layer : job.bodies.layers()) {
    // A body stands a little off the position that it was sorted by; the margin covers that.
    const Vec2 margin{layer.max_reach_m + 0.08F, layer.max_reach_m + 0.08F};
    layer.index.for_runs(low - margin, high + margin,
                         [&](SlotRange run) HWY_ATTR { candidates.add_run(layer, run); });
  }
  candidates.meet();
  settle(self, sums, job, own);
}

}  // namespace

void react_in_lanes(const AvoidanceJob& job, std::span<Reaction> reactions) {
  for (std::uint32_t slot = job.slots.begin; slot < job.slots.end;) {
    // Bodies that share a vector lie in one strip, so that they have their neighbours in common.
    const std::uint32_t end = std::min(job.slots.end, job.layer.index.strip_end(slot));
    for (; slot < end; slot = std::min(end, slot + width)) {
      react_together(job, {slot, std::min(end, slot + width)}, reactions);
    }
  }
}

}  // namespace throng::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::motion {

HWY_EXPORT(react_in_lanes);

void react(const AvoidanceJob& job, std::span<Reaction> reactions) {
  HWY_DYNAMIC_DISPATCH(react_in_lanes)(job, reactions);
}

}  // namespace throng::motion
#endif
