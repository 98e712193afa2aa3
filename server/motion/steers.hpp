/// How a brain wants a body to move in this one tick, in place of a route. Steers are made as NPCs
/// decide and are gone once they have moved, so they are no state.
#pragma once

#include <cstdint>
#include <vector>

#include "core/row_block.hpp"
#include "core/stance.hpp"
#include "motion/walkers.hpp"

namespace throng::motion {

constexpr float no_facing = 1000;

enum class Drive : std::uint8_t {
  none,
  /// Within the archetype's acceleration, and round other bodies.
  eased,
  /// At once, and round other bodies.
  prompt,
  /// At once, and others must make way.
  forced,
};

struct Steer {
  Drive drive = Drive::eased;
  /// The mean over the tick, and what it has become by the end.
  Vec3 velocity;
  Vec3 end_velocity = velocity;
  /// `no_facing` is the way that it goes.
  float facing = no_facing;
  float turn_rate = usual_turn_rate;
  Stance stance = Stance::afoot;
  /// For a walker's `leaping`.
  nav::Place landing;
  float airtime_s = 0;
};

class Steers {
 public:
  /// Not for parallel phases.
  void clear(Row rows) {
    marks_.reset(rows);
    steers_.resize(marks_.blocks());
  }

  void set(Row row, const Steer& steer) {
    marks_.insert(row);
    std::vector<Steer>& block = steers_[row / rows_per_chunk];
    block.resize(rows_per_chunk);
    block[row % rows_per_chunk] = steer;
  }

  /// Replaces the steer that it has, if any, with one to stand.
  void hold(Row row, float yaw) {
    if (row / rows_per_chunk < marks_.blocks() && of(row) != nullptr) {
      set(row, {.drive = Drive::forced, .facing = yaw});
    }
  }

  /// Null if it has none.
  const Steer* of(Row row) const {
    return marks_.has(row) ? &steers_[row / rows_per_chunk][row % rows_per_chunk] : nullptr;
  }

  /// The rows that have one, of the block that holds `row`.
  std::uint64_t among(Row row) const { return marks_.among(row); }

 private:
  RowBits marks_;
  /// By block. That of rows which were never steered is empty.
  std::vector<std::vector<Steer>> steers_;
};

/// Turns the body by one tick's worth: to the steer's facing, or else the way that it goes.
inline void face_as_steered(Entities& entities, Row row, const Steer& steer, float step_s) {
  const Vec2 way = entities.velocity[row] + flat(steer.end_velocity) * 0.25F;
  if (steer.facing != no_facing || length_squared(way) > 1e-3F) {
    entities.yaw.update(
        row, turned(entities.yaw[row], steer.facing != no_facing ? steer.facing : yaw_of(way),
                    step_s, steer.turn_rate));
  }
}

}  // namespace throng::motion
