#include "motion/stride.hpp"

#include <array>

#include "core/fetch.hpp"
#include "core/trig.hpp"
#include "motion/flight.hpp"
#include "motion/following.hpp"
#include "motion/leaps.hpp"
#include "motion/plain_strides.hpp"
#include "motion/progress.hpp"
#include "motion/traversal.hpp"
#include "nav/sight/sphere_sweep.hpp"

namespace throng::motion {
namespace {

class Strider {
 public:
  explicit Strider(const StrideJob& job)
      : job_(job), entities_(job.entities), walkers_(job.walkers), step_s_(job.now.step_s()) {}

  Stride take(Row row) {
    if (entities_.link[row] != LinkKind::none) {
      continue_traversal(entities_, walkers_, row, job_.now);
      return {};
    }
    const Steer* steer = job_.steers.of(row);
    if ((steer != nullptr || entities_.stance[row] != Stance::afoot) &&
        take_otherwise(row, steer)) {
      return {};
    }
    const Reaction& reaction = job_.reactions[row];
    const bool walking = walkers_.has_route(row);
    if (!walking && length_squared(reaction.stride) < square(least_push_m) &&
        entities_.velocity[row] == Vec2{}) {
      return {};
    }
    const Vec2 from = flat(entities_.position[row]);
    const Outcome outcome = move_to(row, from + reaction.stride);
    const Vec2 stride = flat(entities_.position[row]) - from;
    entities_.velocity.set(
        row, outcome.hindered ? clamp_length(stride * (1 / step_s_), length(reaction.velocity))
                              : reaction.velocity);
    if (!walking) {
      return {};
    }
    turn_towards(row, reaction.facing);
    // By distance and not by heading, which would count circling the corner as a gain.
    const Vec2 to_corner = walkers_.corner[row] - from;
    return {length(to_corner) - length(to_corner - stride), true, outcome.hindered,
            must_aim(row, outcome)};
  }

 private:
  struct Outcome {
    /// By a wall or the tether.
    bool hindered = false;
    bool changed_polygon = false;
    /// Whether all that it did was to go on into the next polygon of its route, short of its
    /// corner.
    bool kept_course = false;
  };

  /// Returns false if it is on its feet again, with no steer.
  [[gnu::noinline]] bool take_otherwise(Row row, const Steer* steer) {
    if (is_loose(entities_.stance[row])) {
      return true;
    }
    if (steer != nullptr && steer->stance == Stance::leaping &&
        entities_.stance[row] != Stance::leaping) {
      begin_leap(job_.arena, row, *steer);
    }
    if (entities_.stance[row] == Stance::leaping) {
      continue_leap(job_.arena, row);
      return true;
    }
    entities_.stance.update(row, steer != nullptr ? steer->stance : Stance::afoot);
    if (steer != nullptr) {
      take_steered(row, *steer);
    }
    return steer != nullptr;
  }

  void take_steered(Row row, const Steer& steer) {
    // A slide follows only so many polygons.
    constexpr float longest_slide_m = 1;
    const Reaction& reaction = job_.reactions[row];
    const bool is_forced = steer.drive == Drive::forced;
    const Vec2 wanted = flat(steer.velocity) * step_s_;
    const Vec2 way = is_forced ? wanted * share_before_fixed_body(row, wanted) : reaction.stride;
    const Vec2 from = flat(entities_.position[row]);
    const float pieces = std::ceil(length(way) / longest_slide_m);
    bool is_hindered = false;
    // One that must not swerve is not slid along a wall for the rest of a long stride.
    for (int piece = 0; piece < static_cast<int>(pieces) && !(is_hindered && is_forced); ++piece) {
      is_hindered |= move_to(row, flat(entities_.position[row]) + way * (1 / pieces)).hindered;
    }
    is_hindered |= is_forced && way != wanted;
    const Vec2 stride = flat(entities_.position[row]) - from;
    const Vec2 unhindered = is_forced
                                ? flat(steer.end_velocity)
                                : reaction.velocity + flat(steer.end_velocity - steer.velocity);
    set_velocity(entities_, row,
                 at_height(is_hindered ? clamp_length(stride * (1 / step_s_), length(unhindered))
                                       : unhindered,
                           0));
    face_as_steered(entities_, row, steer, step_s_);
    const bool is_jostled = !is_forced && reaction.standers + reaction.movers > 0;
    const Vec2 tried = is_forced ? wanted : way;
    const bool is_thwarted = (is_hindered && dot(stride, tried) < 0.75F * length_squared(tried)) ||
                             (is_jostled && dot(stride, wanted) < 0.25F * length_squared(wanted));
    SparseColumn<float>& thwarted = job_.arena.kinetics.thwarted;
    thwarted.update(row, is_thwarted ? thwarted[row] + step_s_ : 0);
  }

  /// An NPC of speed 0 cannot make way, so it stops one who will not swerve, as a wall does.
  float share_before_fixed_body(Row row, Vec2 way) const {
    const Vec3 from = entities_.position[row];
    const float radius_m = entities_.radius[row];
    float share = 1;
    const auto consider = [&](Row other) {
      const Body& body = *job_.bodies.of(other);
      const Vec3 centre = at_height(flat(body.position - from), 0);
      if (other != row && walkers_.top_speed[other] == 0 &&
          entities_.kind[other] == EntityKind::npc && walkers_.form[other] == Form::walker &&
          std::abs(body.position.y - from.y) < job_.floor_gap_m) {
        // A little inside its outline, so that a dash at that very body touches it.
        const auto hit =
            nav::sweep_to_capsule(at_height(way, 0), centre - Vec3{0, 1, 0}, centre + Vec3{0, 1, 0},
                                  0.95F * (radius_m + body.radius));
        share = hit ? std::min(share, hit->share) : share;
      }
    };
    for (const BodyLayer& layer : job_.bodies.layers()) {
      layer.index.for_rows_near(flat(from) + way * 0.5F,
                                length(way) / 2 + radius_m + layer.max_reach_m, consider);
    }
    return share;
  }

  [[gnu::always_inline]] Outcome move_to(Row row, Vec2 to) {
    const nav::Mesh& mesh = job_.mesh_of(row);
    const nav::Place from{entities_.position[row], walkers_.polygon[row]};
    const Tether tether = walkers_.tether(row);
    const bool tethered = tether.holds(flat(from.point));
    Outcome outcome;
    if (tethered && !tether.holds(to)) {
      to = tether.centre + clamp_length(to - tether.centre, 0.999F * tether.radius_m);
      outcome.hindered = true;
    }
    const nav::Polygon* polygon = &mesh.polygon(from.polygon);
    if (outcome.hindered || !polygon->contains(to)) {
      nav::Trail trail;
      const nav::Portal* crossed = cross_portal(mesh, from, to, trail);
      const Vec2 end = crossed != nullptr ? to : slide(mesh, from, to, trail);
      if (tethered && !tether.holds(end)) {
        return {true, false};
      }
      outcome = {outcome.hindered || end != to, trail.count > 1};
      to = end;
      if (outcome.changed_polygon) {
        walkers_.polygon.set(row, trail.last());
        polygon = &mesh.polygon(trail.last());
        if (walkers_.has_route(row)) {
          const int was_at = walkers_.corridor_at[row];
          follow_trail(walkers_, job_.routes, row, trail);
          outcome.kept_course = crossed != nullptr && walkers_.corridor_at[row] == was_at + 1 &&
                                crossed->left != walkers_.corner[row] &&
                                crossed->right != walkers_.corner[row];
        }
      }
    }
    std::uint8_t facet = walkers_.facet[row];
    entities_.position.set(row, at_height(to, mesh.height(*polygon, to, facet)));
    walkers_.facet.update(row, facet);
    return outcome;
  }

  /// The common way to leave a polygon: straight into the next.
  static const nav::Portal* cross_portal(const nav::Mesh& mesh, const nav::Place& from, Vec2 to,
                                         nav::Trail& trail) {
    const Vec2 start = flat(from.point);
    for (const nav::Portal& portal : mesh.portals(from.polygon)) {
      if (cross(to - start, portal.left - start) > 0 &&
          cross(to - start, portal.right - start) < 0 && mesh.polygon(portal.to).contains(to)) {
        trail.polygons[0] = from.polygon;
        trail.polygons[1] = portal.to;
        trail.count = 2;
        return &portal;
      }
    }
    return nullptr;
  }

  /// Round a corner, the nearest point of a wall can be further off than the stride was long.
  static Vec2 slide(const nav::Mesh& mesh, const nav::Place& from, Vec2 to, nav::Trail& trail) {
    const Vec2 start = flat(from.point);
    const Vec2 end = nav::Query(mesh).slide(from, to, trail);
    const float stride_m = distance(start, to);
    return distance(start, end) <= stride_m
               ? end
               : nav::Query(mesh).slide(from, start + clamp_length(end - start, 0.9F * stride_m),
                                        trail);
  }

  void turn_towards(Row row, float facing) {
    if (facing != no_facing) {
      entities_.yaw.set(row, turned(entities_.yaw[row], facing, step_s_));
    }
  }

  /// Inside one polygon the corner seldom changes, so it is looked for again only when it may have.
  bool must_aim(Row row, Outcome outcome) const {
    const Vec3 position = entities_.position[row];
    const bool at_turn = walkers_.run_out[row] > 0 && job_.turn_aims.is_due(row) &&
                         length_squared(walkers_.corner[row] - flat(position)) < square(at_turn_m);
    // Advancing along the last leg changes nothing; straying from it rewinds the corridor to 0.
    const bool rerouted = outcome.changed_polygon && !outcome.kept_course &&
                          (walkers_.run_out[row] > 0 || walkers_.corridor_at[row] == 0);
    return walkers_.has_route(row) &&
           (outcome.hindered || rerouted || at_turn || job_.aims.is_due(row));
  }

  const StrideJob& job_;
  Entities& entities_;
  Walkers& walkers_;

  float step_s_;
};

}  // namespace

void take_strides(const StrideJob& job, std::span<const RowBlock> blocks) {
  Strider strider(job);
  // Those whose strides are still to be judged.
  std::array<Row, rows_per_job> rows;
  std::array<Stride, rows_per_job> strides;
  std::size_t count = 0;
  std::array<PlainStrides, blocks_per_job> plains;
  if (job.takes_shortcuts) {
    take_plain_strides(job, blocks, plains);
  }
  // Most of the rest are about to leave their polygons.
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    for (const Row row : blocks[place].only(~plains[place].done)) {
      if (const nav::PolyRef polygon = job.walkers.polygon[row]; polygon != nav::PolyRef::none) {
        __builtin_prefetch(job.mesh_of(row).portals(polygon).data());
        fetch_row(row, job.walkers.corridor, job.walkers.corridor_at, job.walkers.route_next,
                  job.walkers.route_end);
      }
    }
  }
  for (std::size_t place = 0; place < blocks.size(); ++place) {
    const RowBlock block = blocks[place];
    const PlainStrides& plain = plains[place];
    for (const Row row : block.only(~plain.done)) {
      Stride stride;
      if (block.only(plain.moved).has(row)) {
        stride = {plain.gained_m[row - block.first], true, false,
                  block.only(plain.must_aim).has(row)};
      } else if (job.walkers.polygon[row] != nav::PolyRef::none) {
        stride = strider.take(row);
      } else if (job.walkers.form[row] == Form::flyer) {
        fly(job.arena, row, job.steers.of(row), job.reactions[row]);
      }
      rows[count] = row;
      strides[count] = stride;
      count += stride.on_route ? 1 : 0;
    }
  }
  for (std::size_t place = 0; place < count; ++place) {
    const Row row = rows[place];
    if (strides[place].must_aim) {
      aim(job.walkers, job.routes, row, job.entities.position[row], job.entities.radius[row],
          job.mesh_of(row), Shortcut::at_new_corner);
    }
  }
  judge_progress(job, std::span(rows).first(count), strides);
}

}  // namespace throng::motion
