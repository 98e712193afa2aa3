/// Questions about the mesh near a point. A query holds nothing but its mesh, so it is free to
/// make.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/function_ref.hpp"
#include "core/random.hpp"
#include "core/vec.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// How far from a point to look for ground.
struct Reach {
  float across_m;
  float up_and_down_m;
};

/// For a point that a person typed, who may not know the ground's height there.
constexpr Reach placement_reach{5, 2 * max_coordinate_m};

constexpr Reach anywhere{4 * max_coordinate_m, 2 * max_coordinate_m};

/// The polygons that a short move or a ray passed through, in order.
struct Trail {
  std::array<PolyRef, 32> polygons{};
  std::size_t count = 0;

  std::span<const PolyRef> span() const { return {polygons.data(), count}; }
  PolyRef last() const { return polygons[count - 1]; }
};

class Query {
 public:
  explicit Query(const Mesh& mesh) : mesh_(&mesh) {}

  const Mesh& mesh() const { return *mesh_; }

  /// The nearest ground that `accept` takes. A metre across counts as two up or down, so that a
  /// point above a slope lands straight below itself.
  std::optional<Place> nearest(Vec3 point, Reach reach, FunctionRef<bool(PolyRef)> accept) const;
  std::optional<Place> nearest(Vec3 point, Reach reach, Island island = Island::any) const;

  /// Ground of `island` under or over a random point within `radius_m` of `centre`, on the floor
  /// nearest to it. Each of the `tries` misses if it finds no such ground.
  std::optional<Place> random_place(Vec3 centre, float radius_m, Island island, int tries,
                                    RandomStream& random) const;

  /// Moves a short way towards `to`, sliding along walls. Returns where it ends, in `trail.last()`.
  Vec2 slide(const Place& from, Vec2 to, Trail& trail) const;

  /// Walks straight towards `to`, and returns the share of the way that is open, up to 1. It asks
  /// `enter` before each portal, which counts as a wall if the answer is no.
  float walk(const Place& from, Vec2 to, FunctionRef<bool(const Portal&)> enter) const;

  /// Like `walk`. It also stops when the trail is full.
  float cast(const Place& from, Vec2 to, Trail& trail) const;

 private:
  const Mesh* mesh_;
};

}  // namespace throng::nav
