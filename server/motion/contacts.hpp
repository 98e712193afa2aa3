/// When two moving bodies first touch. A walker or an actor is upright circles, and a free body is
/// spheres.
#pragma once

#include <optional>

#include "motion/body_spec.hpp"
#include "nav/sight/sphere_sweep.hpp"

namespace throng::motion {

struct Placed {
  const BodySpec& body;
  /// An actor's is not its spec's.
  float radius_m;
  Vec3 middle;
  float yaw;
};

/// `way` is how `mover` moves as seen from `other`. The normal points at the mover. Bodies that
/// overlap and are parting do not touch, unless `counts_overlap`.
std::optional<nav::Hit> first_contact(const Placed& mover, Vec3 way, const Placed& other,
                                      bool counts_overlap);

}  // namespace throng::motion
