/// Everyone who takes up room, sorted by place, as they stood before this tick's move. Avoidance
/// reads only this copy, so the order in which walkers move cannot matter. It is all cache.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/entities.hpp"
#include "core/huge_pages.hpp"
#include "core/row_block.hpp"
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
  /// By how much less than its radius it can squeeze past those who go another way. What is over
  /// `avoidance::most_narrowing` is for those who go the same way.
  float narrowing = 0;
  /// The velocity that it would take if it were alone.
  Vec2 wish;
  float top_speed = 0;
  float acceleration = 0;
};

/// Times its radius squared: one who stands holds its ground against one who walks.
constexpr float standing_weight = 6;
constexpr float immovable_weight = 1e7F;

/// That of a body which takes up its wish at once.
constexpr float prompt_acceleration = 1e6F;

constexpr float reach_margin_m = 0.1F;
constexpr float look_ahead_s = 0.43F;
constexpr float most_look_ahead_m = 6;

/// How far ahead a body looks at a given speed.
inline float reach_m(float radius_m, float speed_mps) {
  return radius_m + reach_margin_m + std::min(look_ahead_s * speed_mps, most_look_ahead_m);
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
  void sort(const Entities& entities, const Walkers& walkers, std::span<const RowBlock> awake);

  /// Null for a row that has none.
  Body* of(Row row) { return owners_.has(row) ? places_[row] : nullptr; }
  const Body* of(Row row) const { return owners_.has(row) ? places_[row] : nullptr; }
  /// Those of the rows from `first` to the end of its block. One of a row that has none is no good.
  Body* const* places_from(Row first) { return &places_[first]; }
  /// The rows that have one, of the block from `first`.
  std::uint64_t among(Row first) const { return owners_.among(first); }

  /// Calls `visit(Row)` for each that has a body or is on a link within `radius_m`, and some
  /// others.
  template <typename Visit>
  void for_rows_near(Vec2 centre, float radius_m, const Visit& visit) const {
    for (const BodyLayer& layer : layers_) {
      layer.index.for_rows_near(centre, radius_m, visit);
    }
    std::for_each(on_links_.begin(), on_links_.end(), visit);
  }

  /// By row: `Walkers::arrived` as it was.
  std::vector<std::uint8_t> arrived;

  /// The ordinary, then the large or fast, who would otherwise widen everyone's search.
  const std::array<BodyLayer, 2>& layers() const { return layers_; }

 private:
  std::array<BodyLayer, 2> layers_;
  /// Good for the rows that have a bit in `owners_`.
  std::vector<Body*> places_;
  RowBits owners_;
  std::vector<Row> on_links_;
};

}  // namespace throng::motion
