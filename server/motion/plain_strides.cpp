#include "motion/plain_strides.hpp"

#include "core/fetch.hpp"
#include "motion/arrival.hpp"
#include "motion/plain_bodies.hpp"
#include "motion/progress.hpp"
#include "motion/steering.hpp"

// Highway compiles this file once for each vector target, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "motion/plain_strides.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "motion/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::motion::HWY_NAMESPACE {
namespace {

/// For lanes that have none.
constexpr nav::Polygon no_polygon{};
constexpr nav::Facet level_facet{};

/// What is known of a block's rows before any vector is loaded.
struct Footings {
  std::array<const nav::Polygon*, rows_per_chunk> polygons;
  std::array<const nav::Facet*, rows_per_chunk> facets;
  std::uint64_t on_mesh = 0;
  std::uint64_t on_slopes = 0;
  /// Those whose facet is of another polygon.
  std::uint64_t astray = 0;

  void find_polygons(const StrideJob& job, RowBlock plain) {
    polygons.fill(&no_polygon);
    const nav::PolyRef* refs = &job.walkers.polygon[plain.first];
    const nav::ChartId* charts = &job.walkers.chart[plain.first];
    on_mesh = plain.bits;
    for (const Row place : RowBlock{0, plain.bits}) {
      if (refs[place] == nav::PolyRef::none) {
        on_mesh ^= std::uint64_t{1} << place;
      } else {
        polygons[place] = &job.atlas.mesh(charts[place]).polygon(refs[place]);
        fetch(*polygons[place]);
      }
    }
  }

  /// Some time after `find_polygons`, so that those have come from memory.
  void find_facets(const StrideJob& job, Row first) {
    facets.fill(&level_facet);
    const nav::ChartId* charts = &job.walkers.chart[first];
    const std::uint8_t* hints = &job.walkers.facet[first];
    for (const Row place : RowBlock{0, on_mesh}) {
      fetch(job.reactions[first + place]);
      const nav::Polygon& polygon = *polygons[place];
      if (polygon.facet_count != 0) {
        const std::uint64_t bit = std::uint64_t{1} << place;
        const bool is_known = hints[place] < polygon.facet_count;
        facets[place] =
            job.atlas.mesh(charts[place]).facets_of(polygon) + (is_known ? hints[place] : 0);
        fetch(facets[place]->corner);
        fetch(facets[place]->third_rise);
        on_slopes |= bit;
        astray |= is_known ? 0 : bit;
      }
    }
  }
};

template <typename Record>
HWY_INLINE Records<Record> records_from(Record* const& first) {
  Records<Record> records;
  std::copy_n(&first, width, records.begin());
  return records;
}

/// `Polygon::contains` in lanes.
HWY_INLINE Mask contains(const Records<const nav::Polygon>& polygons, const Flats& point) {
  static_assert(offsetof(nav::Polygon, corners) == 0 && nav::max_polygon_corners == 6);
  std::array<Flats, nav::max_polygon_corners> corners;
#pragma GCC unroll 3
  for (std::size_t pair = 0; pair < corners.size(); pair += 2) {
    const Quad quad = load_quad(polygons, pair * sizeof(Vec2));
    corners[pair] = minus({quad.a, quad.b}, point);
    corners[pair + 1] = minus({quad.c, quad.d}, point);
  }
  Lanes least = all(0);
#pragma GCC unroll 6
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const Flats& from = corners[(corner + corners.size() - 1) % corners.size()];
    least = hn::Min(least, from.z * corners[corner].x - from.x * corners[corner].z);
  }
  return least >= all(0);
}

/// The rows of one vector.
class Striders {
 public:
  Striders(const StrideJob& job, Row first)
      : job_(job), entities_(job.entities), walkers_(job.walkers), first_(first) {}

  /// `Strider::take` in lanes. The bits of all arguments and results begin at `first_`.
  HWY_INLINE void move(const Footings& ground, std::uint32_t place, std::uint64_t walking) {
    Records<const Reaction> reactions;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      reactions[lane] = &job_.reactions[first_ + lane];
    }
    const Quad motion = load_quad(reactions, offsetof(Reaction, velocity));
    const Quad rest = load_quad(reactions, offsetof(Reaction, facing));
    const Flats way{motion.c, motion.d};
    velocity_ = {motion.a, motion.b};
    standers_ = rest.b > all(0);
    movers_ = rest.c > all(0);

    const Flats before = load(entities_.velocity[first_]);
    const std::uint64_t lanes = ground.on_mesh >> place & lane_bits;
    done = lanes & ~walking &
           bits_of(hn::And(dots(way, way) < all(square(least_push_m)),
                           hn::And(before.x == all(0), before.z == all(0))));
    if (done == lanes) {
      return;
    }
    const Points from = load(entities_.position[first_]);
    to_ = plus(from.flat, way);
    const Records<const nav::Polygon> polygons = records_from(ground.polygons[place]);
    moved = lanes & ~done & bits_of(hn::AndNot(would_stray(from.flat), contains(polygons, to_)));
    if (moved == 0) {
      return;
    }
    const Mask is_moved = mask_of(moved);
    const Flats position = choose(is_moved, to_, from.flat);
    const Flats velocity = choose(is_moved, velocity_, before);
    const Lanes y = hn::IfThenElse(is_moved, heights(ground, place, polygons), from.y);
    hn::StoreInterleaved3(position.x, y, position.z, tag, &entities_.position.edit(first_).x);
    hn::StoreInterleaved2(velocity.x, velocity.z, tag, &entities_.velocity.edit(first_).x);
    done |= moved & ~walking;
    turn(moved & walking, rest.a);

    const Flats corner = load(walkers_.corner[first_]);
    const Flats to_corner = minus(corner, from.flat);
    gained_m = lengths(to_corner) - lengths(minus(to_corner, minus(to_, from.flat)));
    const Flats ahead = minus(corner, to_);
    away_squared_ = dots(ahead, ahead);
  }

  HWY_INLINE std::uint64_t at_turns() const {
    return bits_of(
        hn::And(load(walkers_.run_out[first_]) > all(0), away_squared_ < all(square(at_turn_m))));
  }

  /// `Judge::judge` in lanes, for those of `lanes` of whom there is nothing to report.
  HWY_INLINE void judge(std::uint64_t lanes, std::uint64_t were_blocked,
                        std::uint64_t check_crowds) {
    const Lanes zero = all(0);
    const Lanes stall = load(walkers_.stall[first_]);
    const Lanes goal_speed = load(walkers_.goal_speed[first_]);
    const Lanes acceleration = load(walkers_.acceleration[first_]);
    const Lanes within = all(least_tolerance_m) +
                         all(tolerance_per_radius) * load(entities_.radius[first_]) +
                         load(walkers_.stop_distance[first_]);
    const Mask may_arrive = hn::AndNot(goal_speed > zero, within * within >= away_squared_);
    const Mask is_held_up =
        hn::Or(stall >= all(go_round_after_s), load(walkers_.shove[first_]) > zero);
    lanes &=
        ~bits_of(hn::Or(hn::Or(may_arrive, is_held_up), load(walkers_.leg_run_out[first_]) > zero));
    lanes &= ~(check_crowds & bits_of(hn::AndNot(goal_speed > zero, standers_)));
    if (lanes == 0) {
      return;
    }
    const Mask is_blocked = hn::Or(standers_, movers_);
    const RowBlock behind_standers{0, bits_of(standers_)};
    const RowBlock blocked{0, bits_of(is_blocked)};
    for (const Row lane : RowBlock{0, lanes & (blocked.bits | were_blocked)}) {
      walkers_.blocker.update(first_ + lane, behind_standers.has(lane) ? Blocker::stander
                                             : blocked.has(lane)       ? Blocker::mover
                                                                       : Blocker::none);
    }

    const Mask is_judged = mask_of(lanes);
    const Lanes pace = load(walkers_.pace[first_]);
    const Lanes step_s = all(job_.now.step_s());
    const Lanes earlier = load(walkers_.progress[first_]);
    const Lanes progress = earlier + gained_m;
    const Mask has_progressed =
        hn::Or(hn::And(goal_speed > zero, lengths(velocity_) > all(keeping_up_share) * goal_speed),
               progress > smaller(all(progress_m), pace * all(0.5F)));
    hn::StoreU(hn::IfThenElse(is_judged, hn::IfThenZeroElse(has_progressed, progress), earlier),
               tag, &walkers_.progress.edit(first_));
    const Mask is_excused = hn::AndNot(
        is_blocked, hn::Or(gained_m > pace * step_s * all(0.5F), acceleration < pace * all(0.5F)));
    const Lanes stalled = hn::IfThenElse(
        is_judged,
        hn::IfThenZeroElse(has_progressed, hn::IfThenElse(is_excused, stall, stall + step_s)),
        stall);
    if (!hn::AllTrue(tag, stalled == stall)) {
      hn::StoreU(stalled, tag, &walkers_.stall.edit(first_));
    }
    done |= lanes;
  }

  std::uint64_t done = 0;
  std::uint64_t moved = 0;
  Lanes gained_m;

 private:
  HWY_INLINE Mask would_stray(const Flats& from) const {
    const Flats centre = load(walkers_.tether_centre[first_]);
    const Lanes radius = load(walkers_.tether_radius[first_]);
    const Flats was = minus(from, centre);
    const Flats is = minus(to_, centre);
    return hn::And(radius > all(0),
                   hn::And(radius * radius >= dots(was, was), dots(is, is) > radius * radius));
  }

  /// `Mesh::height` in lanes. It does the work itself for those who are still on their facets.
  HWY_INLINE Lanes heights(const Footings& ground, std::uint32_t place,
                           const Records<const nav::Polygon>& polygons) const {
    const std::uint64_t on_slopes = moved & ground.on_slopes >> place;
    Lanes y = on_slopes == moved ? all(0) : load_quad(polygons, offsetof(nav::Polygon, y)).a;
    if (on_slopes == 0) {
      return y;
    }
    static_assert(offsetof(nav::Facet, to_second) == 12 && offsetof(nav::Facet, third_rise) == 32);
    const Records<const nav::Facet> facets = records_from(ground.facets[place]);
    const Quad corner = load_quad(facets, offsetof(nav::Facet, corner));
    const Quad second_axis = load_quad(facets, offsetof(nav::Facet, to_second));
    const Quad third_axis = load_quad(facets, offsetof(nav::Facet, to_third));
    const Flats offset = minus(to_, {corner.a, corner.c});
    const Lanes second = dots(offset, {second_axis.a, second_axis.b});
    const Lanes third = dots(offset, {third_axis.a, third_axis.b});
    const Lanes held_second = clamped(second, all(0), all(1));
    y = hn::IfThenElse(mask_of(on_slopes),
                       corner.b + held_second * third_axis.c +
                           clamped(third, all(0), all(1) - held_second) * third_axis.d,
                       y);
    const std::uint64_t off_facets =
        on_slopes & (ground.astray >> place |
                     bits_of(hn::Min(hn::Min(second, third), all(1) - second - third) < all(0)));
    if (off_facets == 0) {
      return y;
    }
    HWY_ALIGN std::array<std::array<float, width>, 3> points;
    hn::Store(to_.x, tag, points[0].data());
    hn::Store(y, tag, points[1].data());
    hn::Store(to_.z, tag, points[2].data());
    for (const Row lane : RowBlock{0, off_facets}) {
      points[1][lane] = job_.mesh_of(first_ + lane)
                            .height(*polygons[lane], {points[0][lane], points[2][lane]},
                                    walkers_.facet.edit(first_ + lane));
    }
    return hn::Load(tag, points[1].data());
  }

  /// `turned` in lanes. No sum of two yaws is further than one turn from its range.
  HWY_INLINE void turn(std::uint64_t lanes, Lanes facing) const {
    const auto wrapped = [](Lanes degrees) HWY_ATTR {
      return hn::IfThenElse(hn::Abs(degrees) > all(180), degrees - hn::CopySign(all(360), degrees),
                            degrees);
    };
    lanes &= ~bits_of(facing == all(no_facing));
    if (lanes != 0) {
      const Lanes most = all(usual_turn_rate * job_.now.step_s());
      const Lanes yaw = load(entities_.yaw[first_]);
      const Lanes next = wrapped(yaw + clamped(wrapped(facing - yaw), hn::Neg(most), most));
      hn::StoreU(hn::IfThenElse(mask_of(lanes), next, yaw), tag, &entities_.yaw.edit(first_));
    }
  }

  const StrideJob& job_;
  Entities& entities_;
  Walkers& walkers_;
  Row first_;
  Flats to_;
  Flats velocity_;
  Lanes away_squared_;
  Mask standers_;
  Mask movers_;
};

HWY_INLINE void stride_block(const StrideJob& job, Row first, const Footings& ground,
                             PlainStrides& strides) {
  const std::uint64_t walking = pick_with_bits(&job.walkers.corridor_end[first]);
  const std::uint64_t waiting = pick_with_bits(&job.walkers.request[first]);
  const std::uint64_t blocked = pick_with_bits(&job.walkers.blocker[first]);
  const std::uint64_t often = job.turn_aims.due_among(first);
  const std::uint64_t seldom = job.aims.due_among(first);
  const std::uint64_t crowd_checks = job.crowd_checks.due_among(first);
  for (std::uint32_t place = 0; place < rows_per_chunk; place += width) {
    if ((ground.on_mesh >> place & lane_bits) == 0) {
      continue;
    }
    Striders striders(job, first + place);
    striders.move(ground, place, walking >> place);
    if (const std::uint64_t on_routes = striders.moved & walking >> place; on_routes != 0) {
      const std::uint64_t must_aim =
          on_routes & (seldom >> place | (often >> place & striders.at_turns()));
      striders.judge(on_routes & ~must_aim & ~(waiting >> place), blocked >> place,
                     crowd_checks >> place);
      hn::StoreU(striders.gained_m, tag, &strides.gained_m[place]);
      strides.must_aim |= must_aim << place;
    }
    strides.done |= striders.done << place;
    strides.moved |= striders.moved << place;
  }
}

void fetch_walkers(const StrideJob& job, RowBlock block) {
  const Entities& entities = job.entities;
  const Walkers& walkers = job.walkers;
  fetch_block(block, entities.position, entities.velocity, entities.yaw, entities.radius,
              walkers.tether_centre, walkers.tether_radius, walkers.corner, walkers.run_out,
              walkers.stall, walkers.goal_speed, walkers.acceleration, walkers.stop_distance,
              walkers.shove, walkers.leg_run_out, walkers.pace, walkers.progress,
              walkers.corridor_end, walkers.request, walkers.blocker);
}

}  // namespace

void stride_in_lanes(const StrideJob& job, std::span<const RowBlock> blocks,
                     std::span<PlainStrides> strides) {
  std::array<Footings, blocks_per_job> footings;
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    footings[place].find_polygons(job, plain_rows(job.arena, job.steers, blocks[place]));
  }
  const auto prepare = [&](std::size_t place) {
    if (place < blocks.size()) {
      footings[place].find_facets(job, blocks[place].first);
      fetch_walkers(job, blocks[place]);
    }
  };
  prepare(0);
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    prepare(place + 1);
    stride_block(job, blocks[place].first, footings[place], strides[place]);
  }
}

}  // namespace throng::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::motion {

HWY_EXPORT(stride_in_lanes);

void take_plain_strides(const StrideJob& job, std::span<const RowBlock> blocks,
                        std::span<PlainStrides> strides) {
  HWY_DYNAMIC_DISPATCH(stride_in_lanes)(job, blocks, strides);
}

}  // namespace throng::motion
#endif
