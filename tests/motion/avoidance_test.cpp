#include "motion/avoidance.hpp"

#include <hwy/targets.h>

#include "core/random.hpp"
#include "core/row_set.hpp"
#include "core/trig.hpp"
#include "support/catch.hpp"

namespace throng::motion {
namespace {

using namespace avoidance;

constexpr float step_s = 0.05F;
constexpr float floor_gap_m = 1.6F;

/// The kernel's plain twin: one body against every other, with no index and no lanes.
class PlainTwin {
 public:
  explicit PlainTwin(const Body& self) : self_(self) {}

  void meet(const Body& other) {
    const Vec2 offset = flat(other.position) - flat(self_.position);
    const float squared = length_squared(offset);
    if (squared >= square(self_.reach + other.reach) || squared <= 1e-10F ||
        std::abs(other.position.y - self_.position.y) >= floor_gap_m) {
      return;
    }
    const float apart = std::sqrt(squared + 1e-10F);
    const bool is_alongside = dot(self_.intent, other.intent) > 0;
    const auto width_of = [&](const Body& body) {
      const float across = std::min(body.narrowing, most_narrowing * body.radius);
      return body.radius -
             (is_alongside ? body.narrowing - across * (1 - alongside_narrowing) : across);
    };
    const float touching = width_of(self_) + width_of(other);
    const float gap = apart - touching;
    const float open_gap = std::max(0.0F, gap);
    const Vec2 course = self_.intent - other.intent;
    const float speed = std::sqrt(length_squared(course) + 1e-6F);
    const float weights = self_.weight + other.weight;
    const float run = speed * (open_gap + softening_m);
    const float inverse = 1 / (run * apart * weights);
    const Vec2 normal = offset * (inverse * run * weights);

    const float closing = dot(course, normal);
    const float miss = cross(course, offset);
    const float side = miss + speed * keep_right_m > 0 ? 1 : -1;
    const float shortfall = (touching + clearance_m) * speed - side * miss;
    const bool on_course = closing > 0 && shortfall > 0;
    const float share = 1 - other.moving / 2;
    const float sidestep = on_course ? share * side * shortfall * (inverse * apart * weights) : 0;
    const float nearness = std::max(1 - open_gap * (1 / near_m), 0.0F);
    const float urge = dot(self_.wish, normal);
    const float flight = dot(other.velocity, normal);
    const float brake =
        (on_course ? share * std::max(0.0F, closing - open_gap * closing_rate_hz) : 0) +
        (is_alongside ? patience * nearness * std::max(0.0F, urge - std::max(flight, 0.0F)) : 0);
    steer_ = steer_ - (left_of(course) * sidestep + normal * brake);
    crowding_ += nearness * other.moving;

    const float give = other.weight * (inverse * run * apart);
    const float overlap = std::max(0.0F, -slop_m - gap);
    const float allowed =
        flight + open_gap * ((self_.moving * other.moving > 0 ? gap_share : 1) * (1 / step_s)) -
        overlap * parting_rate_hz * self_.moving;
    const float approach = dot(self_.velocity, normal);
    const bool is_held = std::clamp(urge, approach, approach + gain_mps) > allowed;
    if (is_held) {
      const float firmness = (self_.moving > 0 ? walking_firmness : 1) *
                             (1 + added_firmness * square(give) * square(give));
      const Vec2 hold = normal * (give * firmness);
      hold_x_ = hold_x_ + normal * hold.x;
      hold_zz_ += hold.z * normal.z;
      draw_ = draw_ + hold * allowed;
    }
    push_ =
        push_ - normal * (give * overlap * (self_.moving > 0 ? walking_relaxation : relaxation));

    const bool is_ahead = on_course && gap < in_the_way_m && dot(self_.intent, offset) > 0;
    movers_ += is_ahead || is_held ? other.moving : 0;
    standers_ += is_ahead ? 1 - other.moving : 0;
  }

  Reaction settle() const {
    const Vec2 steered = self_.wish + steer_;
    const float retreat =
        std::max(0.0F, -dot(steered, self_.wish)) / std::max(length_squared(self_.wish), 1e-8F);
    const Vec2 wanted = clamp_length(steered + self_.wish * retreat, length(self_.wish));
    const float crowding = self_.acceleration < prompt_acceleration ? crowding_ * self_.moving : 0;
    const float response =
        (1 + least_response * sluggishness * crowding) / (1 + sluggishness * crowding);
    const Vec2 driven =
        self_.velocity +
        clamp_length((wanted - self_.velocity) * response, self_.acceleration * step_s) + draw_;
    const float xx = 1 + hold_x_.x;
    const float xz = hold_x_.z;
    const float zz = 1 + hold_zz_;
    const Vec2 held = Vec2{zz * driven.x - xz * driven.z, xx * driven.z - xz * driven.x} *
                      (1 / (xx * zz - xz * xz));
    const Vec2 velocity =
        self_.moving == 0 && xx + zz > 2 && length_squared(held) < square(rest_mps)
            ? Vec2{}
            : clamp_length(held, self_.top_speed);
    const Vec2 face = velocity + self_.wish * 0.25F;
    return {velocity, clamp_length(velocity * step_s + push_, self_.top_speed * step_s),
            length_squared(face) > 1e-3F ? yaw_of(face) : no_facing, standers_, movers_};
  }

 private:
  const Body& self_;
  Vec2 steer_;
  Vec2 hold_x_;
  float hold_zz_ = 0;
  Vec2 draw_;
  float crowding_ = 0;
  Vec2 push_;
  float standers_ = 0;
  float movers_ = 0;
};

/// Bodies of many sizes and speeds on two floors, a quarter of them standing.
Bodies random_crowd(Row count, float spread_m) {
  RandomStream random(count, EntityId::none, Tick{}, Purpose::test);
  Entities entities;
  Walkers walkers;
  entities.resize(count);
  walkers.resize(count);
  for (Row row = 0; row < count; ++row) {
    entities.position.set(row, at_height(random.in_disc(spread_m), random.chance(0.3F) ? 3 : 0));
    entities.radius.set(row,
                        random.chance(0.05F) ? random.between(1, 4) : random.between(0.2F, 0.6F));
    walkers.top_speed.set(row, random.between(1, 8));
  }
  Bodies bodies;
  RowSet rows;
  for (Row row = 0; row < count; ++row) {
    rows.insert(row);
  }
  rows.refresh();
  bodies.sort(entities, walkers, rows.blocks());
  for (Row row = 0; row < count; ++row) {
    const float top_speed = walkers.top_speed[row];
    const float moving = random.chance(0.75F) ? 1 : 0;
    const Vec2 wish = random.in_disc(top_speed * moving);
    const Vec2 velocity = random.in_disc(top_speed * moving);
    *bodies.of(row) = {entities.position[row],
                       entities.radius[row],
                       velocity,
                       (velocity + wish) * 0.5F,
                       reach_m(entities.radius[row], top_speed),
                       random.between(0.1F, 2),
                       moving,
                       random.chance(0.2F) ? random.between(0, entities.radius[row]) : 0,
                       wish,
                       top_speed,
                       random.chance(0.1F) ? prompt_acceleration : random.between(2, 20)};
  }
  return bodies;
}

Reaction plain_reaction(const Bodies& bodies, const Body& self) {
  PlainTwin twin(self);
  for (const BodyLayer& layer : bodies.layers()) {
    for (const Body& other : layer.bodies) {
      twin.meet(other);
    }
  }
  return twin.settle();
}

}  // namespace

TEST_CASE("the vector kernel agrees exactly with its plain twin, on every target") {
  const Row count = GENERATE(1U, 17U, 1500U);
  const float spread_m = GENERATE(20.0F, 120.0F);
  const Bodies bodies = random_crowd(count, spread_m);
  std::vector<Reaction> expected(count);
  for (const BodyLayer& layer : bodies.layers()) {
    for (std::uint32_t slot = 0; slot < layer.index.size(); ++slot) {
      expected[layer.index.row_at(slot)] = plain_reaction(bodies, layer.bodies[slot]);
    }
  }
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(count, spread_m, hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<Reaction> reactions(count);
    for (const BodyLayer& layer : bodies.layers()) {
      react({bodies, layer, {0, layer.index.size()}, step_s, floor_gap_m}, reactions);
    }
    hwy::SetSupportedTargetsForTest(0);
    const auto differing = std::mismatch(reactions.begin(), reactions.end(), expected.begin());
    CHECK(differing.first - reactions.begin() == count);
  }
}

}  // namespace throng::motion
