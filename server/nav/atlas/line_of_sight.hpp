/// Whether one point can be seen from another. It never changes, so threads and worlds share it.
#pragma once

#include <memory>
#include <span>

#include "nav/mesh/patch.hpp"
#include "nav/sight/sphere_sweep.hpp"

namespace throng::nav {

class Ground;
class Mesh;
class TriangleTree;
struct Level;

/// Where eyes are above the feet, unless an archetype says otherwise.
constexpr float usual_eye_height_m = 1.5F;

class LineOfSight {
 public:
  /// By the level's triangles. If it has none, walls are the edges of `ground`.
  LineOfSight(const Level& level, const std::shared_ptr<const Ground>& ground);

  /// The same level, with these shut doors, and these obstacles, which stop bodies but not sight.
  LineOfSight with(std::span<const Solid> doors, std::span<const Solid> obstacles = {}) const;

  bool is_clear(Vec3 from, Vec3 to) const;

  /// What a sphere first meets, as its centre goes from `from` by `way`.
  std::optional<Hit> sweep(Vec3 from, Vec3 way, float radius_m) const;

 private:
  class Clutter;

  bool is_clear_over_mesh(Vec3 from, Vec3 to) const;

  /// For a map with no level, it is made of the mesh's floors and edges, and only `sweep` uses it.
  std::shared_ptr<const TriangleTree> level_;
  /// Null if there is a level.
  std::shared_ptr<const Mesh> mesh_;
  /// Null for none.
  std::shared_ptr<const TriangleTree> doors_;
  std::shared_ptr<const Clutter> clutter_;
};

}  // namespace throng::nav
