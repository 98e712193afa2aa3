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
      velocity_(velocity_of(entities_, row) * exp_of(-body_.drag_hz * arena_.now.step_s())) {}

void LooseBody::move() {
  const float step_s = arena_.now.step_s();
  const Steer* steer = body_.form == Form::projectile ? job_.steers.of(row_) : nullptr;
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
    const auto wall = arena_.atlas.sight().sweep(from + to_sphere_, way, sphere_m_);
    const std::optional<Meeting> met = first_body(way, left_s);
    const bool meets_body = met && (!wall || met->hit.share <= wall->share);
    const float share = meets_body ? met->hit.share : wall ? wall->share : 1;
    const Vec3 to = wall && !meets_body ? back_off(from, way, *wall) : from + way * share;
    if (!is_valid_point(to)) {
      return body_.form == Form::walker ? void() : spend();
    }
    entities_.position.update(row_, to);
    velocity_ = clamp_length(velocity_ + (step.velocity - velocity_) * share, max_speed_mps);
    left_s *= 1 - share;
    if (meets_body) {
      meet_body(*met);
    } else if (wall) {
      meet_level(wall->normal);
    }
  }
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
  // It also sheds a hair of speed away from the surface, or rounding could stop it there again.
  velocity_ = reflected(velocity_, normal, is_gentle ? 0 : body_.restitution) + normal * 1e-3F;
  if (body_.form == Form::walker && normal.y > 0.5F && dot(velocity_, normal) < least_bounce_mps) {
    land({body_.radius_m + 0.6F, 1});
  }
}

bool LooseBody::can_meet(Row other) const {
  if (other == row_ || entities_.link[other] != LinkKind::none) {
    return false;
  }
  if (body_.form != Form::projectile) {
    return true;
  }
  const Row missile = arena_.kinetics.missile[row_];
  const auto& pierced = job_.missiles.pierced[missile];
  return entities_.id[other] != job_.missiles.shooter[missile] && job_.is_prey(row_, other) &&
         std::find(pierced.begin(), pierced.end(), entities_.id[other]) == pierced.end();
}

std::optional<LooseBody::Meeting> LooseBody::first_body(Vec3 way, float left_s) const {
  const Placed self{body_, body_.radius_m, position() + to_middle(body_), entities_.yaw[row_]};
  const bool strikes = body_.form == Form::projectile && body_.projectile.on_hit != OnHit::bounce;
  const float step_s = arena_.now.step_s();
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
    if (hit && (strikes || dot(velocity_ - velocity, hit->normal) < -1e-3F) &&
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
  if (on_hit == OnHit::pierce) {
    auto& pierced = job_.missiles.pierced.edit(missile);
    pierced[hits % pierced.size()] = entities_.id[other];
  }
  if (on_hit == OnHit::stop || hits >= body_.projectile.max_hits) {
    spend();
  }
}

void LooseBody::report(Row other, float damage) const {
  job_.outcomes.impacts.push_back({row_, other, position(), damage});
}

void LooseBody::spend() {
  std::vector<Row>& spent = job_.outcomes.spent;
  if (spent.empty() || spent.back() != row_) {
    spent.push_back(row_);
  }
  is_done_ = true;
}

}  // namespace throng::motion
