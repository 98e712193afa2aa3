/// When a walker counts as being at its goal.
#pragma once

#include "core/vec.hpp"
#include "motion/bodies.hpp"

namespace throng::motion {

constexpr float least_tolerance_m = 0.1F;
constexpr float tolerance_per_radius = 0.25F;

/// How near a lone walker must come.
inline float arrival_tolerance_m(float radius_m) {
  return least_tolerance_m + tolerance_per_radius * radius_m;
}

/// A walker that has come up against other bodies on its way to `goal`.
struct Latecomer {
  Vec3 position;
  float radius_m;
  Vec3 goal;
  float stop_distance_m;
  /// Whether no corner lies between it and the goal. A crowd beyond a wall is no reason to stop.
  bool in_view;
  /// Whether it has given up on getting any nearer.
  bool resigned;
};

/// Whether it is as near as others allow: those with the same goal fill the disc between it and the
/// goal, or someone stands on the goal, or, where walls keep a crowd from forming a disc, it is
/// resigned and next to one who has arrived.
bool has_joined_crowd(const Latecomer& walker, const Bodies& bodies, const Column<Vec3>& goals,
                      float floor_gap_m);

}  // namespace throng::motion
