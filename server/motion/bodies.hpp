/// Everyone who takes up room, sorted by place, as they stood before this tick's move. Avoidance
/// reads only this copy, so the order in which walkers move cannot matter. It is all cache.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/entities.hpp"
#include "core/huge_pages.hpp"
#include "core/strip_index.hpp"
#include "motion/walkers.hpp"

namespace throng::motion {

/// One cache line, which kernels read and write four floats at a time.
struct alignas(64) Body {
  Vec3 position;
  float radius = 0;
  Vec2 velocity;
  /// The velocity that others should expect: between the one it has and the one it wants.
  Vec2 intent;
  /// Two bodies notice each other within the sum of their reaches.
  float reach = 0;
  /// In a push, each gives way in proportion to the other's weight.
  float weight = 0;
  /// 1 if it has somewhere to go, and so does its half of any avoiding; else 0.
  float moving = 0;
  /// 1 if it stands because it has reached its goal; else 0.
  float arrived = 0;
  /// The velocity that it would take if it were alone.
  Vec2 wish;
  float top_speed = 0;
  float acceleration = 0;
};

/// How far ahead a body looks at a given speed.
inline float reach_m(float radius_m, float speed_mps) {
  return radius_m + 0.1F + std::min(0.43F * speed_mps, 6.0F);
}

struct BodyLayer {
  StripIndex index;
  /// By slot.
  HugeVector<Body> bodies;
  /// No body of the layer reaches further.
  float max_reach_m = 0;
  /// In ascending order.
  std::vector<Row> rows;
};

class Bodies {
 public:
  /// Gives a slot to all of `awake` who have a radius, but for projectiles and those on links. The
  /// bodies are filled in later.
  void sort(const Entities& entities, const Walkers& walkers, std::span<const Row> awake);

  /// Null for a row that has none.
  Body* of(Row row) { return places_[row]; }
  const Body* of(Row row) const { return places_[row]; }

  /// The ordinary, then the large or fast, who would otherwise widen everyone's search.
  const std::array<BodyLayer, 2>& layers() const { return layers_; }

 private:
  std::array<BodyLayer, 2> layers_;
  std::vector<Body*> places_;
};

}  // namespace throng::motion
