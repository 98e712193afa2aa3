#include "nav/graphs/corner_graph.hpp"

namespace throng::nav {
namespace {

/// No straight line crosses so many polygons; a cone that does is circling among slivers.
constexpr std::uint32_t max_cone_depth = 1U << 15U;

/// A cone is tried against each gate of a polygon.
constexpr std::uint32_t work_per_cone = 2;

/// How far a gate may lie before the one that leads to it, since its ends have been moved to meet.
constexpr double gate_overlap_m = 0.01;

/// Where a ray from the origin meets the line of a gate that faces it, in lengths of the ray.
double reach_along(Offset ray, Offset left, Offset right) {
  return right.cross(left) / ray.cross(left - right);
}

}  // namespace

std::uint32_t CornerGraph::look_from(const Place& place, std::vector<std::uint32_t>& seen) {
  return look_round({flat(place.point), nullptr, seen}, place.polygon);
}

std::span<const CornerGraph::Edge> CornerGraph::edges(std::uint32_t number) {
  Node& node = corners_[number];
  if (!node.has_edges) {
    look_round({node.wall.point(), &node.wall, seen_}, node.wall.place().polygon);
    node.edges.reserve(seen_.size());
    for (const std::uint32_t other : seen_) {
      if (other != number) {
        node.edges.push_back({corner(other).point(), other});
      }
    }
    node.has_edges = true;
  }
  return node.edges;
}

std::uint32_t CornerGraph::corner_number(const Vertex& vertex) {
  if (vertex.polygon == PolyRef::none) {
    return none;
  }
  const auto [entry, is_new] =
      corner_numbers_.try_emplace({vertex.polygon, vertex.point.x, vertex.point.z}, none);
  if (is_new) {
    if (const std::optional<WallCorner> wall = WallCorner::at(*mesh_, vertex)) {
      entry->second = static_cast<std::uint32_t>(corners_.size());
      corners_.push_back({*wall});
    }
  }
  return entry->second;
}

std::uint32_t CornerGraph::room_of(PolyRef polygon) {
  const auto [entry, is_new] =
      room_numbers_.try_emplace(polygon, static_cast<std::uint32_t>(rooms_.size()));
  if (is_new) {
    const auto first_gate = static_cast<std::uint32_t>(gates_.size());
    for (const Portal& portal : mesh_->portals(polygon)) {
      const Vertex left = vertex_at(*mesh_, polygon, portal, &Portal::left);
      const Vertex right = vertex_at(*mesh_, polygon, portal, &Portal::right);
      gates_.push_back(
          {left.point, right.point, corner_number(left), corner_number(right), portal.to});
    }
    rooms_.push_back({first_gate, static_cast<std::uint32_t>(gates_.size())});
  }
  return entry->second;
}

CornerGraph::Room CornerGraph::room_behind(std::uint32_t gate) {
  if (gates_[gate].to_room == none) {
    const std::uint32_t room = room_of(gates_[gate].to);
    gates_[gate].to_room = room;
  }
  return rooms_[gates_[gate].to_room];
}

// An eye on a gate or a vertex is in all the polygons that meet there, and sees the whole of each.
std::uint32_t CornerGraph::look_round(const Look& look, PolyRef polygon) {
  ++looks_;
  look.seen.clear();
  cones_.clear();
  touched_.assign(1, polygon);
  for (std::size_t next = 0; next < touched_.size(); ++next) {
    const std::uint32_t number = room_of(touched_[next]);
    for (std::uint32_t index = rooms_[number].first_gate; index < rooms_[number].end_gate;
         ++index) {
      const Gate& gate = gates_[index];
      const Offset left = Offset::between(look.eye, gate.left);
      const Offset right = Offset::between(look.eye, gate.right);
      notice(look, gate.left_corner, left);
      notice(look, gate.right_corner, right);
      if (distance_to_segment(look.eye, gate.left, gate.right) > 2 * rounding_m(look.eye)) {
        follow(look, {left, right, index, 0});
      } else if (std::find(touched_.begin(), touched_.end(), gate.to) == touched_.end()) {
        touched_.push_back(gate.to);
      }
    }
  }
  auto work = static_cast<std::uint32_t>(touched_.size());
  for (; !cones_.empty(); work += work_per_cone) {
    const Cone cone = cones_.back();
    cones_.pop_back();
    look_through(look, cone);
  }
  return work;
}

void CornerGraph::look_through(const Look& look, const Cone& cone) {
  const Room room = room_behind(cone.gate);
  const Offset entry_left = Offset::between(look.eye, gates_[cone.gate].left);
  const Offset entry_right = Offset::between(look.eye, gates_[cone.gate].right);
  for (std::uint32_t index = room.first_gate; index < room.end_gate; ++index) {
    const Gate& gate = gates_[index];
    const Offset left = Offset::between(look.eye, gate.left);
    const Offset right = Offset::between(look.eye, gate.right);
    const bool left_within = left.cross(cone.left) >= 0;
    const bool right_within = cone.right.cross(right) >= 0;
    if (left_within && cone.right.cross(left) >= 0) {
      notice(look, gate.left_corner, left);
    }
    if (right_within && right.cross(cone.left) >= 0) {
      notice(look, gate.right_corner, right);
    }
    if (right.cross(left) <= 0 || cone.right.cross(left) <= 0 || right.cross(cone.left) <= 0) {
      continue;
    }
    const Cone onward{left_within ? left : cone.left, right_within ? right : cone.right, index,
                      cone.depth + 1};
    // Where rounding has dented an edge, one of its gates can face the eye from before the entry.
    const Offset ray = onward.left + onward.right;
    const double lead = reach_along(ray, entry_left, entry_right) - reach_along(ray, left, right);
    if (lead <= 0 || lead * ray.length() <= gate_overlap_m) {
      follow(look, onward);
    }
  }
}

// A cone of no width is dropped: whatever it would see is seen from the corner that pinched it.
void CornerGraph::follow(const Look& look, const Cone& cone) {
  const bool may_hold_tangents = look.corner == nullptr || look.corner->is_tangent(cone.left) ||
                                 look.corner->is_tangent(cone.right);
  if (cone.right.cross(cone.left) > 0 && cone.depth < max_cone_depth && may_hold_tangents) {
    cones_.push_back(cone);
  }
}

void CornerGraph::notice(const Look& look, std::uint32_t number, Offset to_corner) {
  if (number == none) {
    return;
  }
  Node& node = corners_[number];
  if (node.seen_in != looks_ && node.wall.is_tangent(to_corner * -1) &&
      (look.corner == nullptr || look.corner->is_tangent(to_corner))) {
    node.seen_in = looks_;
    look.seen.push_back(number);
  }
}

}  // namespace throng::nav
