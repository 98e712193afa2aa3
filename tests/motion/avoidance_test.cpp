#include "motion/avoidance.hpp"

#include <hwy/targets.h>

#include <numeric>
#include "core/random.hpp"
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
    const float touching = self_.radius + other.radius;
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
    if (closing > 0 && shortfall > 0) {
      const float share = 1 - other.moving / 2;
      const float sidestep = share * side * shortfall * (inverse * apart * weights);
      const float brake = share * std::max(0.0F, closing - open_gap * closing_rate_hz);
      steer_ = steer_ - (left_of(course) * sidestep + normal * brake);
      if (dot(self_.intent, offset) > 0 && gap < in_the_way_m) {
        (other.moving > 0 ? movers_ : standers_) += 1;
      }
    }

    const float give = other.weight * (inverse * run * apart);
    const float impact = dot(self_.velocity - other.velocity, normal) - open_gap * (1 / step_s);
    impulse_ = impulse_ - normal * (give * std::max(0.0F, impact));
    push_ = push_ - normal * (give * std::max(0.0F, -slop_m - gap) * relaxation);
  }

  Reaction settle() const {
    const Vec2 steered = self_.wish + steer_;
    const float retreat =
        std::max(0.0F, -dot(steered, self_.wish)) / std::max(length_squared(self_.wish), 1e-8F);
    const Vec2 wanted = clamp_length(steered + self_.wish * retreat, length(self_.wish));
    const Vec2 struck = self_.velocity + impulse_;
    const Vec2 velocity = clamp_length(
        struck + clamp_length(wanted - struck, self_.acceleration * step_s), self_.top_speed);
    const Vec2 face = velocity + self_.wish * 0.25F;
    return {velocity, clamp_length(velocity * step_s + push_, self_.top_speed * step_s),
            length_squared(face) > 1e-3F ? yaw_of(face) : no_facing, standers_, movers_};
  }

 private:
  const Body& self_;
  Vec2 steer_;
  Vec2 impulse_;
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
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  bodies.sort(entities, walkers, rows);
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
                       0,
                       wish,
                       top_speed,
                       random.between(2, 20)};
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
