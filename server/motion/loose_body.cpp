#include "motion/loose_body.hpp"

#include "core/exponential.hpp"
#include "motion/forces.hpp"

namespace throng::motion {
namespace {

/// What is left of a tick after so many contacts is forfeit.
constexpr int max_contacts = 12;
/// A body that meets the level more slowly does not bounce, so that it can come to rest.
constexpr float least_bounce_mps = 1;
/// Whatever is this far under all ground is lost.
constexpr float abyss_m = 50;
constexpr float rebound_s = 0.5F;

/// The mean over a tick of the share of its speed that drag leaves.
float mean_left_by(float drag) {
  return drag < 0.01F ? 1 - drag / 2 : (1 - exp_of(-drag)) / drag;
}

/// A sweep follows the chord of an arc. So that a bounce gains no energy, the speed along the pull
/// is made what it would be where the chord ends.
Vec3 with_true_energy(Vec3 velocity, Vec3 before, Vec3 acceleration, Vec3 way, Vec3 moved) {
  const Vec3 down = unit_or(acceleration, {});
  const float speed_mps =
      std::sqrt(std::max(square(dot(before, down)) + 2 * dot(acceleration, moved), 0.0F));
  return without(velocity, down) + down * (dot(way, down) < 0 ? -speed_mps : speed_mps);
}

}  // namespace

LooseBody::LooseBody(const PhysicsJob& job, Row row, float margin_m)
    : job_(job),
      arena_(job.arena),
      entities_(arena_.entities),
      row_(row),
      body_(spec_of(entities_, arena_.physics, row)),
      margin_m_(margin_m),
      // A walker may stand nearer to a wall or a slope than its radius.
      sphere_m_(body_.form == Form::walker ? std::min(0.7F * body_.radius_m, body_.height_m / 3)
                                           : body_.radius_m),
      to_sphere_{0, body_.form == Form::walker ? sphere_m_ : 0, 0},
      acceleration_(force_per_kg(arena_, row) -
                    Vec3{0, arena_.physics.gravity_mps2 * body_.gravity_share, 0}),
      velocity_(velocity_of(entities_, row) * mean_left_by(body_.drag_hz * arena_.now.step_s())) {}

void LooseBody::move() {
  const float step_s = arena_.now.step_s();
  const Steer* steer =
      body_.form == Form::projectile && !is_rebounding() ? job_.steers.of(row_) : nullptr;
  if (steer != nullptr) {
    const float most = steer->drive == Drive::eased ? body_.acceleration_mps2 * step_s : 1e6F;
    velocity_ = velocity_ + clamp_length(steer->velocity - velocity_, most);
    acceleration_ = {};
  }
  const Vec3 undisturbed = velocity_;
  if (body_.form == Form::walker && entities_.stance[row_] == Stance::sliding) {
    slide_on_mesh();
  } else {
    fly_free(step_s);
  }
  if (steer != nullptr && velocity_ == undisturbed) {
    velocity_ = velocity_ + (steer->end_velocity - steer->velocity);
  }
  if (const float drag = body_.drag_hz * step_s; drag > 0) {
    velocity_ = velocity_ * (exp_of(-drag) / mean_left_by(drag));
  }
  const bool is_lost = position().y < arena_.mesh_of(row_).bounds().low.y - abyss_m;
  if (body_.form == Form::walker && entities_.stance[row_] == Stance::falling &&
      (is_lost || is_overdue())) {
    if (is_lost || !land(nav::anywhere)) {
      entities_.position.set(row_, arena_.walkers.anchor[row_]);
    }
    recover();
  }
  set_velocity(entities_, row_, velocity_);
  if (body_.form == Form::projectile) {
    face_as_steered(entities_, row_, {.turn_rate = 1e9F}, step_s);
  }
  const bool has_expired =
      body_.form == Form::projectile && arena_.now.tick - arena_.kinetics.since[row_] >=
                                            arena_.now.ticks_in(body_.projectile.lifetime_s);
  if (body_.form != Form::walker && (is_lost || has_expired)) {
    spend();
  }
}

std::optional<Vec3> LooseBody::support() const {
  const Vec3 centre = position() + to_sphere_;
  const auto ground = arena_.atlas.sight().sweep(
      centre, unit_or(acceleration_, {}) * (6 * skin_m(centre)), sphere_m_);
  return ground && std::abs(dot(velocity_, ground->normal)) < 0.05F ? std::optional(ground->normal)
                                                                    : std::nullopt;
}

void LooseBody::fly_free(float left_s) {
  const bool may_rest = body_.form != Form::projectile || body_.projectile.on_wall == OnHit::bounce;
  for (int contact = 0; contact < max_contacts && left_s > 0 && !is_done_; ++contact) {
    const std::optional<Vec3> normal =
        may_rest && acceleration_ != Vec3{} ? support() : std::nullopt;
    const Slip free{(velocity_ + acceleration_ * (left_s / 2)) * left_s,
                    velocity_ + acceleration_ * left_s};
    const Slip step = normal ? slip(body_, velocity_, acceleration_, *normal, left_s) : free;
    if (body_.form == Form::prop) {
      const bool rests = step.is_held || (step.way == Vec3{} && acceleration_ == Vec3{});
      entities_.stance.update(row_, rests    ? Stance::resting
                                    : normal ? Stance::sliding
                                             : Stance::falling);
    } else if (body_.form == Form::walker && normal &&
               land(step.is_held ? nav::anywhere : nav::Reach{body_.radius_m + 0.6F, 1})) {
      return;
    }
    const Vec3 from = position();
    const Vec3 way = clamp_length(step.way, max_speed_mps * left_s);
    const auto wall = first_wall(way);
    const std::optional<Meeting> met = first_body(way, left_s);
    const bool meets_body = met && (!wall || met->hit.share <= wall->share);
    const float share = meets_body ? met->hit.share : wall ? wall->share : 1;
    const Vec3 to = wall && !meets_body ? back_off(from, way, *wall) : from + way * share;
    if (!is_valid_point(to)) {
      return body_.form == Form::walker ? void() : spend();
    }
    entities_.position.update(row_, to);
    const Vec3 velocity = velocity_ + (step.velocity - velocity_) * share;
    const bool is_cut_short = !normal && share > 0 && share < 1 && !meets_body;
    velocity_ = clamp_length(
        is_cut_short ? with_true_energy(velocity, velocity_, acceleration_, way, to - from)
                     : velocity,
        max_speed_mps);
    left_s *= 1 - share;
    if (meets_body) {
      meet_body(*met);
      // It pierces each body once, so those contacts come to an end by themselves.
      contact -= body_.form == Form::projectile && body_.projectile.on_hit == OnHit::pierce ? 1 : 0;
    } else if (wall) {
      meet_level(wall->normal);
    }
  }
}

std::optional<nav::Hit> LooseBody::first_wall(Vec3 way) const {
  const nav::LineOfSight& sight = arena_.atlas.sight();
  const auto wall = sight.sweep(position() + to_sphere_, way, sphere_m_);
  if (body_.form != Form::walker || way.y <= 0) {
    return wall;
  }
  const auto roof = sight.sweep(position() + Vec3{0, body_.height_m - 0.1F, 0}, way, 0.1F);
  return roof && roof->normal.y < -0.5F ? nav::earlier(wall, roof) : wall;
}

void LooseBody::meet_level(Vec3 normal) {
  const float closing_mps = std::max(-dot(velocity_, normal), 0.0F);
  const bool is_projectile = body_.form == Form::projectile;
  const bool is_gentle = closing_mps < least_bounce_mps && dot(acceleration_, normal) < 0;
  const bool ends = is_projectile && body_.projectile.on_wall == OnHit::stop;
  if (ends || closing_mps >= least_bounce_mps) {
    report(no_row, 0);
  }
  if (ends || (is_projectile && !is_gentle &&
               ++job_.missiles.bounces.edit(arena_.kinetics.missile[row_]) >
                   body_.projectile.max_bounces)) {
    return spend();
  }
  if (!is_projectile && dot(acceleration_, normal) < -0.1F * length(acceleration_)) {
    // A landing presses it to the ground, and friction takes its share of that too.
    const Vec3 along = without(velocity_, normal);
    const bool sticks = length(along) <= body_.static_friction * closing_mps;
    velocity_ =
        velocity_ - (sticks ? along : clamp_length(along, body_.kinetic_friction * closing_mps));
  }
  velocity_ = reflected(velocity_, normal, is_gentle ? 0 : body_.restitution);
  // It leaves with at least a hair of speed, or rounding could stop it there again.
  velocity_ = velocity_ + normal * std::max(1e-3F - dot(velocity_, normal), 0.0F);
  if (body_.form == Form::walker && normal.y > 0.5F && dot(velocity_, normal) < least_bounce_mps) {
    land({body_.radius_m + 0.6F, 1});
  }
}

bool LooseBody::is_rebounding() const {
  return arena_.now.tick < job_.missiles.rebounds_until[arena_.kinetics.missile[row_]];
}

bool LooseBody::can_meet(Row other) const {
  if (other == row_ || entities_.link[other] != LinkKind::none) {
    return false;
  }
  if (body_.form != Form::projectile) {
    return true;
  }
  const Row missile = arena_.kinetics.missile[row_];
  const auto& struck = job_.missiles.struck[missile];
  const EntityId id = entities_.id[other];
  if (id == job_.missiles.shooter[missile] || !job_.is_prey(row_, other)) {
    return false;
  }
  return body_.projectile.on_hit == OnHit::pierce
             ? std::find(struck.begin(), struck.end(), id) == struck.end()
             : !is_rebounding() || struck[job_.missiles.hits[missile] % struck.size()] != id;
}

std::optional<LooseBody::Meeting> LooseBody::first_body(Vec3 way, float left_s) const {
  const Placed self{body_, body_.radius_m, position() + to_middle(body_), entities_.yaw[row_]};
  const bool strikes = body_.form == Form::projectile && body_.projectile.on_hit != OnHit::bounce;
  const float step_s = arena_.now.step_s();
  // Once it has forgotten some that it pierced, it hits only those that it enters.
  const bool is_forgetful =
      strikes && job_.missiles.hits[arena_.kinetics.missile[row_]] > job_.missiles.struck[0].size();
  std::optional<Meeting> first;
  const auto consider = [&](Row other) {
    if (!can_meet(other)) {
      return;
    }
    // Loose bodies move in the order of their rows, and all others have moved already.
    const Vec3 velocity = velocity_of(entities_, other);
    const bool is_yet_to_move = other > row_ && is_loose(entities_.stance[other]);
    const BodySpec& body = spec_of(entities_, arena_.physics, other);
    const Vec3 middle = entities_.position[other] + to_middle(body) +
                        velocity * ((is_yet_to_move ? step_s : 0) - left_s);
    const auto hit =
        first_contact(self, way - velocity * left_s,
                      {body, entities_.radius[other], middle, entities_.yaw[other]}, strikes);
    if (hit && !(is_forgetful && hit->share < 1e-5F) &&
        (strikes || dot(velocity_ - velocity, hit->normal) < -1e-3F) &&
        (!first || std::pair(hit->share, entities_.id[other]) <
                       std::pair(first->hit.share, entities_.id[first->other]))) {
      first = Meeting{*hit, other};
    }
  };
  for (const BodyLayer& layer : job_.bodies.layers()) {
    layer.index.for_rows_near(flat(position() + way * 0.5F),
                              length(flat(way)) / 2 + body_.bound_m + margin_m_ +
                                  std::max(layer.max_reach_m, arena_.physics.widest_m),
                              consider);
  }
  return first;
}

void LooseBody::meet_body(const Meeting& meeting) {
  const auto [hit, other] = meeting;
  const bool is_projectile = body_.form == Form::projectile;
  const OnHit on_hit = is_projectile ? body_.projectile.on_hit : OnHit::bounce;
  const Vec3 closing = velocity_ - velocity_of(entities_, other);
  if (is_projectile || -dot(closing, hit.normal) >= least_bounce_mps) {
    report(other, is_projectile ? body_.projectile.damage : 0);
  }
  const float reduced_kg = 1 / (1 / body_.mass_kg + inverse_mass(arena_, other));
  if (on_hit != OnHit::pierce) {
    const float restitution =
        std::max(body_.restitution, spec_of(entities_, arena_.physics, other).restitution);
    const Vec3 change = on_hit == OnHit::stop
                            ? closing * -1
                            : reflected(closing, hit.normal, restitution) - closing;
    velocity_ = velocity_ + change * (reduced_kg / body_.mass_kg);
    apply_impulse(arena_, other, change * -reduced_kg);
  }
  if (!is_projectile) {
    return;
  }
  const Row missile = arena_.kinetics.missile[row_];
  const std::uint32_t hits = ++job_.missiles.hits.edit(missile);
  auto& struck = job_.missiles.struck.edit(missile);
  struck[hits % struck.size()] = entities_.id[other];
  if (on_hit == OnHit::bounce) {
    job_.missiles.rebounds_until.set(missile, arena_.now.after(rebound_s));
  } else if (job_.missiles.quarry[missile] == entities_.id[other]) {
    job_.missiles.quarry.set(missile, EntityId::none);
    job_.missiles.quarry_row.set(missile, no_row);
  }
  if (on_hit == OnHit::stop || hits >= body_.projectile.max_hits) {
    spend();
  }
}

void LooseBody::report(Row other, float damage) const {
  job_.outcomes.impacts.push_back({row_, other, position(), damage, velocity_});
}

void LooseBody::spend() {
  std::vector<Row>& spent = job_.outcomes.spent;
  if (spent.empty() || spent.back() != row_) {
    spent.push_back(row_);
  }
  is_done_ = true;
}

}  // namespace throng::motion
