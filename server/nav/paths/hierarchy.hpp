/// The upper level of a long search: the gates by which each cluster is left and entered, and the
/// way to each gate from every polygon of its cluster. Like its mesh it never changes, and it
/// shares the tables of the clusters that the mesh shares.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// The middle of a portal that leads out of a cluster, or an end of a link.
struct Gate {
  PolyRef polygon;
  Vec2 point;
  /// One of these is none.
  PolyRef beyond = PolyRef::none;
  Passage passage = Passage::none;
};

/// The way from one polygon to one gate.
struct Signpost {
  /// From the polygon's middle. Infinite if the gate is in another room.
  float cost = HUGE_VALF;
  /// The place in the cluster of the polygon to go to next.
  std::uint32_t next : 20 = 0;
  /// The direction in which the cost rises, times `unit`.
  std::int32_t away_x : 6 = 0;
  std::int32_t away_z : 6 = 0;

  static constexpr float unit = 31;
};

struct ClusterTable {
  /// Those of portals first.
  std::vector<Gate> gates;
  /// By gate, then by polygon.
  std::vector<Signpost> signposts;
  /// By gate, then by gate: the cost of walking between them.
  std::vector<float> crossings;

  std::span<const Signpost> signposts_to(std::size_t gate) const {
    const std::size_t count = signposts.size() / gates.size();
    return {&signposts[gate * count], count};
  }
};

class Hierarchy {
 public:
  static constexpr std::uint32_t no_gate = 0xFFFFFFFF;

  /// A gate, by its number among all clusters'.
  struct Node {
    std::uint32_t cluster = 0;
    /// The gate from which a walker can come in by this one, if any; its point; and what that
    /// costs.
    std::uint32_t behind = no_gate;
    Vec2 behind_point;
    float entry_cost = 0;
    /// The gate by which a walker who leaves by this one comes in, if any.
    std::uint32_t ahead = no_gate;
  };

  /// `before`, if given, is that of the mesh that this one was made from. `threads` may be 0 for
  /// one per core, and never changes the result.
  explicit Hierarchy(std::shared_ptr<const Mesh> mesh, const Hierarchy* before = nullptr,
                     unsigned threads = 1);

  const Mesh& mesh() const { return *mesh_; }
  const ClusterTable& table(std::uint32_t cluster) const { return *tables_[cluster]; }
  /// A cluster's gates are numbered from this.
  std::uint32_t first_node(std::uint32_t cluster) const { return first_nodes_[cluster]; }
  std::span<const Node> nodes() const { return nodes_; }

  const Gate& gate(std::uint32_t node) const {
    const std::uint32_t cluster = nodes_[node].cluster;
    return table(cluster).gates[node - first_node(cluster)];
  }

 private:
  void pair_gates();

  std::shared_ptr<const Mesh> mesh_;
  std::vector<std::shared_ptr<const ClusterTable>> tables_;
  std::vector<std::uint32_t> first_nodes_;
  std::vector<Node> nodes_;
};

}  // namespace throng::nav
