/// The points of visibility of a mesh: its jutting corners, and which of them see each other. Each
/// part is worked out when it is first asked for, so a new mesh costs nothing up front.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "nav/graphs/wall_corner.hpp"

namespace throng::nav {

/// Corners are numbered as they are met, so a number must never decide anything. The order of a
/// list of corners depends on the mesh alone.
class CornerGraph {
 public:
  explicit CornerGraph(const Mesh& mesh) : mesh_(&mesh) {}

  std::size_t corner_count() const { return corners_.size(); }
  const WallCorner& corner(std::uint32_t number) const { return corners_[number].wall; }

  /// Replaces `seen` with the corners to which a tangent can be walked from `place`. Returns the
  /// work.
  std::uint32_t look_from(const Place& place, std::vector<std::uint32_t>& seen);

  struct Edge {
    Vec2 point;
    std::uint32_t corner;
  };

  /// The corners that share a tangent with this one.
  std::span<const Edge> edges(std::uint32_t number);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Node {
    WallCorner wall;
    std::vector<Edge> edges;
    bool has_edges = false;
    std::uint64_t seen_in = 0;
  };

  /// A portal whose ends meet those of its neighbours exactly, so that no ray slips between.
  struct Gate {
    Vec2 left;
    Vec2 right;
    std::uint32_t left_corner;
    std::uint32_t right_corner;
    PolyRef to;
    std::uint32_t to_room = none;
  };

  /// A polygon, as its gates.
  struct Room {
    std::uint32_t first_gate;
    std::uint32_t end_gate;
  };

  /// The rays between `right` and `left`, which have just passed through a gate.
  struct Cone {
    Offset left;
    Offset right;
    std::uint32_t gate;
    std::uint32_t depth;
  };

  /// One look round.
  struct Look {
    Vec2 eye;
    /// The corner that the eye is at, if any.
    const WallCorner* corner;
    std::vector<std::uint32_t>& seen;
  };

  std::uint32_t corner_number(const Vertex& vertex);
  std::uint32_t room_of(PolyRef polygon);
  Room room_behind(std::uint32_t gate);

  std::uint32_t look_round(const Look& look, PolyRef polygon);
  void look_through(const Look& look, const Cone& cone);
  void follow(const Look& look, const Cone& cone);
  void notice(const Look& look, std::uint32_t number, Offset to_corner);

  const Mesh* mesh_;
  /// A deque, so that a corner stays where it is while a look from it finds more.
  std::deque<Node> corners_;
  std::vector<Gate> gates_;
  std::vector<Room> rooms_;
  std::unordered_map<PolyRef, std::uint32_t> room_numbers_;
  std::map<std::tuple<PolyRef, float, float>, std::uint32_t> corner_numbers_;

  std::uint64_t looks_ = 0;
  std::vector<PolyRef> touched_;
  std::vector<Cone> cones_;
  std::vector<std::uint32_t> seen_;
};

}  // namespace throng::nav
