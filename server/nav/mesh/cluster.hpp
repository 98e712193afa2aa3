/// A mesh's version of one cluster of its ground: the unit that is rebuilt when the world changes,
/// and that meshes share when it does not.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/mesh/ground.hpp"
#include "nav/mesh/patch.hpp"

namespace throng::nav {

/// By Detour's number for an area type: what a metre of it costs, or `banned`.
using AreaCosts = std::array<float, 64>;

struct Cluster {
  /// One for each baked polygon, and then the pieces of those that are cut.
  std::vector<Polygon> polygons;
  std::vector<Portal> portals;
  /// By baked polygon: where its pieces start. Then the total.
  std::vector<std::uint32_t> piece_starts;

  // By polygon.
  std::vector<PolyRef> refs;
  std::vector<float> costs;
  /// Polygons that can be walked between without leaving the cluster are in one room.
  std::vector<std::uint32_t> rooms;

  std::vector<float> room_areas;

  /// A portal that leads out of the cluster.
  struct Exit {
    PolyRef from;
    Portal portal;

    bool operator==(const Exit&) const = default;
  };
  std::vector<Exit> exits;

  bool operator==(const Cluster&) const = default;
};

/// `patches` may be all of the mesh's, in the order in which they are laid.
Cluster build_cluster(const Ground& ground, std::uint32_t number, const AreaCosts& costs,
                      std::span<const Patch* const> patches);

}  // namespace throng::nav
