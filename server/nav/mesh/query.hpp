/// Questions to the mesh that Detour answers. A query object holds scratch space, so each worker
/// has its own; no answer depends on what was asked before.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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

/// The polygons that a short move or a ray passed through, in order.
struct Trail {
  std::array<PolyRef, 32> polygons{};
  std::size_t count = 0;

  std::span<const PolyRef> span() const { return {polygons.data(), count}; }
  PolyRef last() const { return polygons[count - 1]; }
};

struct SearchResult {
  /// Otherwise the corridor ends as near to the goal as the search came.
  bool complete = false;
  /// The nodes that it used.
  std::uint32_t work = 0;
};

class Query {
 public:
  explicit Query(const Mesh& mesh);
  Query(Query&&) noexcept;
  ~Query();

  const Mesh& mesh() const { return *mesh_; }

  /// The nearest ground of `island`. A metre across counts as two up or down, so that a point above
  /// a slope lands straight below itself.
  std::optional<Place> nearest(Vec3 point, Reach reach, Island island = Island::any) const;

  /// Ground of `island` under or over a random point within `radius_m` of `centre`, on the floor
  /// nearest to it. Each of the `tries` misses if it finds no such ground.
  std::optional<Place> random_place(Vec3 centre, float radius_m, Island island, int tries,
                                    RandomStream& random) const;

  /// Moves a short way towards `to`, sliding along walls. Returns where it ends, in `trail.last()`.
  Vec2 slide(const Place& from, Vec2 to, Trail& trail) const;

  /// Walks straight towards `to`, and returns the share of the way that is open, up to 1. A way
  /// through more polygons than a trail holds counts as shut from the start.
  float cast(const Place& from, Vec2 to, Trail& trail) const;

  /// Replaces `corridor` with the polygons from `from` to `to`. It is never left empty.
  SearchResult search(const Place& from, const Place& to, std::vector<PolyRef>& corridor);

 private:
  struct Scratch;
  const Mesh* mesh_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace throng::nav
