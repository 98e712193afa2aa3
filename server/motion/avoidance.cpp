#include "motion/avoidance.hpp"

#include "core/trig.hpp"

// Highway compiles this file once for each vector target, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/avoidance.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::motion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace avoidance;

using Tag = hn::ScalableTag<float>;
using Lanes = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::uint32_t width = hn::MaxLanes(tag);

/// One body in each lane.
struct Subjects {
  Lanes x, y, z, radius, velocity_x, velocity_z, intent_x, intent_z, reach, weight, wish_x, wish_z,
      top_speed, acceleration;
};

/// `steer` is to add to the wish, `impulse` to the velocity, and `push` to the position.
struct Sums {
  Lanes steer_x, steer_z, impulse_x, impulse_z, push_x, push_z, standers, movers;
};

HWY_INLINE Lanes all(float value) {
  return hn::Set(tag, value);
}

/// Lanes past the last body repeat it.
HWY_INLINE Subjects load_subjects(const Body* bodies, std::uint32_t count) {
  HWY_ALIGN std::array<std::array<float, width>, 14> columns;
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    const Body& body = bodies[std::min(lane, count - 1)];
    columns[0][lane] = body.position.x;
    columns[1][lane] = body.position.y;
    columns[2][lane] = body.position.z;
    columns[3][lane] = body.radius;
    columns[4][lane] = body.velocity.x;
    columns[5][lane] = body.velocity.z;
    columns[6][lane] = body.intent.x;
    columns[7][lane] = body.intent.z;
    columns[8][lane] = body.reach;
    columns[9][lane] = body.weight;
    columns[10][lane] = body.wish.x;
    columns[11][lane] = body.wish.z;
    columns[12][lane] = body.top_speed;
    columns[13][lane] = body.acceleration;
  }
  const auto load = [&](std::size_t column)
                        HWY_ATTR { return hn::Load(tag, columns[column].data()); };
  return {load(0), load(1), load(2), load(3),  load(4),  load(5),  load(6),
          load(7), load(8), load(9), load(10), load(11), load(12), load(13)};
}

/// Not hn::Max, whose answer for zeros of opposite signs differs between targets.
HWY_INLINE Lanes larger(Lanes left, Lanes right) {
  return hn::IfThenElse(left < right, right, left);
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
                       SlotRange slots, std::span<Reaction> reactions) {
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
  const Lanes struck_x = self.velocity_x + sums.impulse_x;
  const Lanes struck_z = self.velocity_z + sums.impulse_z;
  const Lanes change_x = wanted_x * to_wish - struck_x;
  const Lanes change_z = wanted_z * to_wish - struck_z;
  const Lanes to_acceleration = shortening(change_x, change_z, self.acceleration * step_s);
  const Lanes free_x = struck_x + change_x * to_acceleration;
  const Lanes free_z = struck_z + change_z * to_acceleration;
  const Lanes to_speed = shortening(free_x, free_z, self.top_speed);
  const Lanes velocity_x = free_x * to_speed;
  const Lanes velocity_z = free_z * to_speed;

  const Lanes stride_x = velocity_x * step_s + sums.push_x;
  const Lanes stride_z = velocity_z * step_s + sums.push_z;
  const Lanes to_stride = shortening(stride_x, stride_z, self.top_speed * step_s);

  // Some of the wish keeps one who is jostled facing its way.
  const Lanes face_x = velocity_x + self.wish_x * all(0.25F);
  const Lanes face_z = velocity_z + self.wish_z * all(0.25F);
  const Lanes facing = hn::IfThenElse(face_x * face_x + face_z * face_z > all(1e-3F),
                                      yaws_of(face_x, face_z), all(no_facing));

  HWY_ALIGN std::array<std::array<float, width>, 7> columns;
  hn::Store(velocity_x, tag, columns[0].data());
  hn::Store(velocity_z, tag, columns[1].data());
  hn::Store(stride_x * to_stride, tag, columns[2].data());
  hn::Store(stride_z * to_stride, tag, columns[3].data());
  hn::Store(facing, tag, columns[4].data());
  hn::Store(sums.standers, tag, columns[5].data());
  hn::Store(sums.movers, tag, columns[6].data());
  for (std::uint32_t lane = 0; lane < slots.end - slots.begin; ++lane) {
    reactions[job.layer.index.row_at(slots.begin + lane)] = {{columns[0][lane], columns[1][lane]},
                                                             {columns[2][lane], columns[3][lane]},
                                                             columns[4][lane],
                                                             columns[5][lane],
                                                             columns[6][lane]};
  }
}

/// Whether each lane notices `other`. A body does not notice itself, as its offset is zero.
HWY_INLINE hn::Mask<Tag> notices(const Subjects& self, const Body& other, Lanes floor_gap) {
  const Lanes x = all(other.position.x) - self.x;
  const Lanes z = all(other.position.z) - self.z;
  const Lanes squared = x * x + z * z;
  const Lanes range = self.reach + all(other.reach);
  return hn::And(hn::And(squared<range * range, squared> all(1e-10F)),
                 hn::Abs(all(other.position.y) - self.y) < floor_gap);
}

HWY_INLINE void add_neighbour(const Subjects& self, const Body& other, Lanes floor_gap,
                              Lanes steps_per_s, Sums& sums) {
  const Lanes zero = hn::Zero(tag);
  const auto noticed = notices(self, other, floor_gap);
  const Lanes x = all(other.position.x) - self.x;
  const Lanes z = all(other.position.z) - self.z;
  const Lanes apart = hn::Sqrt(x * x + z * z + all(1e-10F));
  const Lanes touching = self.radius + all(other.radius);
  const Lanes gap = apart - touching;
  const Lanes open_gap = hn::IfThenElseZero(gap > zero, gap);

  // The course of this body as the other sees it.
  const Lanes course_x = self.intent_x - all(other.intent.x);
  const Lanes course_z = self.intent_z - all(other.intent.z);
  const Lanes speed = hn::Sqrt(course_x * course_x + course_z * course_z + all(1e-6F));

  // One division serves for three.
  const Lanes weights = self.weight + all(other.weight);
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
  const Lanes share = all(1 - other.moving / 2);
  const Lanes sidestep =
      hn::IfThenElseZero(on_course, share * side * shortfall * (inverse * apart * weights));
  const Lanes excess = closing - open_gap * all(closing_rate_hz);
  const Lanes brake = hn::IfThenElseZero(hn::And(on_course, excess > zero), share * excess);
  sums.steer_x = sums.steer_x - (course_z * sidestep + normal_x * brake);
  sums.steer_z = sums.steer_z + (course_x * sidestep - normal_z * brake);

  const auto ahead = self.intent_x * x + self.intent_z * z > zero;
  const Lanes in_the_way =
      hn::IfThenElseZero(hn::And(hn::And(on_course, ahead), gap < all(in_the_way_m)), all(1));
  sums.movers = sums.movers + in_the_way * all(other.moving);
  sums.standers = sums.standers + in_the_way * all(1 - other.moving);

  // Contact, shared by weight.
  const Lanes give = hn::IfThenElseZero(noticed, all(other.weight) * (inverse * run * apart));
  const Lanes impact = (self.velocity_x - all(other.velocity.x)) * normal_x +
                       (self.velocity_z - all(other.velocity.z)) * normal_z -
                       open_gap * steps_per_s;
  const Lanes impulse = hn::IfThenElseZero(impact > zero, give * impact);
  const Lanes overlap = all(-slop_m) - gap;
  const Lanes push = hn::IfThenElseZero(overlap > zero, give * overlap * all(relaxation));
  sums.impulse_x = sums.impulse_x - normal_x * impulse;
  sums.impulse_z = sums.impulse_z - normal_z * impulse;
  sums.push_x = sums.push_x - normal_x * push;
  sums.push_z = sums.push_z - normal_z * push;
}

/// Sifts the run for bodies that some lane notices, and only then does the costly sums, so that
/// neither loop has a branch that is hard to predict.
HWY_INLINE void add_run(const Subjects& self, const BodyLayer& layer, SlotRange run,
                        const AvoidanceJob& job, Sums& sums) {
  const Lanes floor_gap = all(job.floor_gap_m);
  const Lanes steps_per_s = all(1 / job.step_s);
  const Body* bodies = layer.bodies.data();
  std::array<const Body*, max_per_cell> sifted;
  while (run.begin < run.end) {
    // A batch holds whole cells, or else the first of an overfull one.
    std::uint32_t end = std::min(run.end, run.begin + max_per_cell);
    std::uint32_t resume = end;
    if (end < run.end && layer.index.cell_at(end) == layer.index.cell_at(run.begin)) {
      resume = layer.index.cell_end(run);
    } else {
      while (end < run.end && layer.index.cell_at(end) == layer.index.cell_at(end - 1)) {
        resume = --end;
      }
    }
    std::size_t count = 0;
    for (const Body* other = bodies + run.begin; other != bodies + end; ++other) {
      sifted[count] = other;
      count += hn::AllFalse(tag, notices(self, *other, floor_gap)) ? 0 : 1;
    }
    for (std::size_t index = 0; index < count; ++index) {
      add_neighbour(self, *sifted[index], floor_gap, steps_per_s, sums);
    }
    run.begin = resume;
  }
}

HWY_INLINE void react_together(const AvoidanceJob& job, SlotRange slots,
                               std::span<Reaction> reactions) {
  for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
    __builtin_prefetch(&reactions[job.layer.index.row_at(slot)], 1);
  }
  const Subjects self = load_subjects(&job.layer.bodies[slots.begin], slots.end - slots.begin);
  const Vec2 low{hn::GetLane(hn::MinOfLanes(tag, self.x - self.reach)),
                 hn::GetLane(hn::MinOfLanes(tag, self.z - self.reach))};
  const Vec2 high{hn::GetLane(hn::MaxOfLanes(tag, self.x + self.reach)),
                  hn::GetLane(hn::MaxOfLanes(tag, self.z + self.reach))};
  const Lanes zero = hn::Zero(tag);
  Sums sums{zero, zero, zero, zero, zero, zero, zero, zero};
  for (const BodyLayer& layer : job.bodies.layers()) {
    // A body stands a little off the position that it was sorted by; the margin covers that.
    const Vec2 margin{layer.max_reach_m + 0.08F, layer.max_reach_m + 0.08F};
    layer.index.for_runs(low - margin, high + margin,
                         [&](SlotRange run) HWY_ATTR { add_run(self, layer, run, job, sums); });
  }
  settle(self, sums, job, slots, reactions);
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
