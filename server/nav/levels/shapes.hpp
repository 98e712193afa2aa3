/// The pieces that generated levels are made of.
#pragma once

#include "core/vec.hpp"
#include "nav/levels/level.hpp"

namespace throng::nav {

/// A rectangle on the ground. Its depth runs along its yaw.
struct Footprint {
  Vec2 centre;
  float width_m = 1;
  float depth_m = 1;
  float yaw = 0;
  /// The ground's rise over a metre, which the foot of a wall follows.
  Vec2 slope;
};

/// The corners run anticlockwise as seen from the front.
void add_quad(Level& level, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/// A surface that faces up, at `back_y` along the back of the footprint and `front_y` along its
/// front.
void add_ramp(Level& level, const Footprint& footprint, float back_y, float front_y);

inline void add_floor(Level& level, const Footprint& footprint, float y) {
  add_ramp(level, footprint, y, y);
}

/// Four walls and a flat top. Nothing can be walked on inside it.
void add_block(Level& level, const Footprint& footprint, float ground_y, float top_y);

/// Four walls and a steep roof. Nothing can be walked on inside it or on it.
void add_house(Level& level, const Footprint& footprint, float ground_y, float eaves_y);

}  // namespace throng::nav
