#include "nav/graphs/visibility_search.hpp"

namespace throng::nav {
namespace {

/// Edges that are judged in one unit of work.
constexpr std::size_t edges_per_work = 2;

}  // namespace

WayResult VisibilitySearch::find(const Place& from, const Place& to, Way& way) {
  way.clear();
  way.work = 1;
  if (!mesh_->is_ground(from.polygon) || !mesh_->is_ground(to.polygon)) {
    return WayResult::off_graph;
  }
  if (mesh_->island(from.polygon) != mesh_->island(to.polygon)) {
    return WayResult::unreachable;
  }
  const Place first = walk_.settle(*mesh_, from);
  const Place last = walk_.settle(*mesh_, to);
  const bool in_plain_view = walk_.cost(*mesh_, first, last).has_value();
  way.work += walk_.work();
  if (in_plain_view) {
    write_way(from, start, to, way);
    return WayResult::found;
  }

  ++search_;
  offers_ = 0;
  goal_ = flat(last.point);
  open_.clear();
  way.work += graph_.look_from(last, seen_);
  keep_up();
  for (const std::uint32_t corner : seen_) {
    visits_[corner].sees_goal = search_;
  }
  way.work += graph_.look_from(first, seen_);
  keep_up();
  for (const std::uint32_t corner : seen_) {
    offer({graph_.corner(corner).point(), corner}, start, flat(first.point), 0);
  }
  for (; !open_.empty(); ++way.work) {
    const std::uint32_t corner = open_.pop();
    // The estimate from a corner that sees the goal is exact, so no other way can be shorter.
    if (visits_[corner].sees_goal == search_) {
      write_way(from, corner, to, way);
      return WayResult::found;
    }
    if (visits_[corner].settled != search_) {
      way.work += leave(corner);
    }
  }
  return WayResult::unreachable;
}

void VisibilitySearch::offer(const CornerGraph::Edge& edge, std::uint32_t parent, Vec2 came_from,
                             double so_far_m) {
  Visit& visit = visits_[edge.corner];
  const double length_m = so_far_m + Offset::between(came_from, edge.point).length();
  if (visit.reached != search_ || (visit.settled != search_ && length_m < visit.length_m)) {
    visit.length_m = length_m;
    visit.came_from = came_from;
    visit.parent = parent;
    visit.reached = search_;
    open_.push(OpenList::priority_of(length_m + Offset::between(edge.point, goal_).length()),
               offers_++, edge.corner);
  }
}

std::uint32_t VisibilitySearch::leave(std::uint32_t corner) {
  const std::span<const CornerGraph::Edge> edges = graph_.edges(corner);
  keep_up();
  Visit& visit = visits_[corner];
  visit.settled = search_;
  const WallCorner& wall = graph_.corner(corner);
  const Offset arriving = Offset::between(visit.came_from, wall.point());
  for (const CornerGraph::Edge& edge : edges) {
    if (wall.is_taut(arriving, Offset::between(wall.point(), edge.point))) {
      offer(edge, corner, wall.point(), visit.length_m);
    }
  }
  return static_cast<std::uint32_t>(3 + edges.size() / edges_per_work);
}

void VisibilitySearch::write_way(const Place& from, std::uint32_t last_corner, const Place& to,
                                 Way& way) const {
  way.points.push_back(to.point);
  for (std::uint32_t corner = last_corner; corner != start; corner = visits_[corner].parent) {
    const Vec3 point = graph_.corner(corner).place().point;
    const Offset arriving = Offset::between(visits_[corner].came_from, flat(point));
    const Offset leaving = Offset::between(flat(point), flat(way.points.back()));
    if (arriving.cross(leaving) != 0 || arriving.dot(leaving) < 0) {
      way.points.push_back(point);
    }
  }
  way.points.push_back(from.point);
  std::reverse(way.points.begin(), way.points.end());
  for (std::size_t index = 1; index < way.points.size(); ++index) {
    way.cost += Offset::between(flat(way.points[index - 1]), flat(way.points[index])).length();
  }
}

}  // namespace throng::nav
