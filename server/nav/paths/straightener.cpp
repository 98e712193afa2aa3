#include "nav/paths/straightener.hpp"

#include <algorithm>
#include "nav/paths/crossing.hpp"

namespace throng::nav {
namespace {

/// A round moves the line by one vertex wherever it can.
constexpr int most_rounds = 48;
constexpr std::size_t most_round_a_vertex = 16;
constexpr int border_sweeps = 6;

bool is_same_vertex(Vec2 a, Vec2 b) {
  return length_squared(a - b) < square(hairline_m(a) / 3);
}

}  // namespace

void Straightener::pass_other_side(const Mesh& mesh, const Corner& corner, std::size_t& copied) {
  const std::vector<PolyRef>& polygons = leg_.polygons;
  const bool turns_left = corner.opening_m < 0;
  // The corridor goes round the vertex from polygons[first] to polygons[last].
  const auto hinges = [&](std::size_t index) {
    const Portal& portal = *mesh.portal(polygons[index], polygons[index + 1]);
    return is_same_vertex(turns_left ? portal.left : portal.right, corner.point);
  };
  std::size_t first = corner.index;
  std::size_t last = corner.index + 1;
  while (first > 0 && hinges(first - 1)) {
    --first;
  }
  while (last + 1 < polygons.size() && hinges(last)) {
    ++last;
  }
  if (first + 1 < copied) {
    return;
  }
  float allowed_cost = banned;
  for (std::size_t index = first + 1; index < last; ++index) {
    allowed_cost = std::min(allowed_cost, mesh.cost(polygons[index]));
  }
  allowed_cost = std::min({allowed_cost, mesh.cost(polygons[first]), mesh.cost(polygons[last])});

  fan_.clear();
  for (PolyRef at = polygons[first]; at != polygons[last];) {
    const auto portals = mesh.portals(at);
    const auto next = std::find_if(portals.begin(), portals.end(), [&](const Portal& portal) {
      return is_same_vertex(turns_left ? portal.right : portal.left, corner.point);
    });
    if (next == portals.end() || mesh.cost(next->to) > allowed_cost ||
        fan_.size() == most_round_a_vertex) {
      return;
    }
    fan_.push_back(at = next->to);
  }
  for (; copied <= first; ++copied) {
    better_.step_to(polygons[copied]);
  }
  for (const PolyRef polygon : fan_) {
    better_.step_to(polygon);
  }
  copied = last + 1;
}

bool Straightener::straighten(const Mesh& mesh, Vec2 from, Vec2 to) {
  for (int round = 0;; ++round) {
    corners_.clear();
    const auto keep = [&](const Corner& corner) {
      corners_.push_back(corner);
      return true;
    };
    if (!pull_string(mesh, leg_.polygons, from, to, keep)) {
      return false;
    }
    better_.clear();
    std::size_t copied = 0;
    for (std::size_t index = 0; index + 1 < corners_.size() && round < most_rounds; ++index) {
      pass_other_side(mesh, corners_[index], copied);
    }
    if (copied == 0) {
      return true;
    }
    for (; copied < leg_.polygons.size(); ++copied) {
      better_.step_to(leg_.polygons[copied]);
    }
    std::swap(leg_, better_);
  }
}

void Straightener::place_borders(const Mesh& mesh, Vec2 from) {
  const std::vector<PolyRef>& polygons = leg_.polygons;
  marks_.assign(1, {from, 0, nullptr});
  std::size_t index = 0;
  for (const Corner& corner : corners_) {
    const Vec2 last = marks_.back().point;
    const bool is_end = &corner == &corners_.back();
    for (; index < corner.index + (is_end ? 0 : 1); ++index) {
      if (mesh.cost(polygons[index]) != mesh.cost(polygons[index + 1])) {
        const Portal* portal = mesh.portal(polygons[index], polygons[index + 1]);
        marks_.push_back(
            {portal == nullptr ? last : crossing(*portal, last, corner.point), index + 1, portal});
      }
    }
    if (is_end || !is_same_vertex(marks_.back().point, corner.point)) {
      marks_.push_back({corner.point, index, nullptr});
    }
  }
  for (int sweep = 0; sweep < border_sweeps; ++sweep) {
    for (std::size_t at = 1; at + 1 < marks_.size(); ++at) {
      if (Mark& mark = marks_[at]; mark.border != nullptr) {
        mark.point = cheapest_crossing(*mark.border, marks_[at - 1].point,
                                       mesh.cost(polygons[mark.index - 1]), marks_[at + 1].point,
                                       mesh.cost(polygons[mark.index]));
      }
    }
  }
}

void Straightener::add_leg(const Mesh& mesh, Vec3 to, Path& path) {
  for (const Corner& corner : corners_) {
    const Vec3 point = &corner == &corners_.back()
                           ? to
                           : mesh.place_at(leg_.polygons[corner.index], corner.point).point;
    path.length_m += distance(path.turns.back().point, point);
    path.turns.push_back({point});
  }
  path.corridor.polygons.insert(path.corridor.polygons.end(), leg_.polygons.begin(),
                                leg_.polygons.end());
}

bool Straightener::add_walk(const Mesh& mesh, std::span<const PolyRef> polygons, Vec3 to,
                            Path& path) {
  const auto pull = [&](std::span<const PolyRef> part, Vec3 end) {
    leg_.polygons.assign(part.begin(), part.end());
    return straighten(mesh, flat(path.turns.back().point), flat(end));
  };
  const auto differ = [&](PolyRef a, PolyRef b) { return mesh.cost(a) != mesh.cost(b); };
  if (!pull(polygons, to)) {
    return false;
  }
  if (std::adjacent_find(leg_.polygons.begin(), leg_.polygons.end(), differ) ==
      leg_.polygons.end()) {
    add_leg(mesh, to, path);
    return true;
  }
  place_borders(mesh, flat(path.turns.back().point));
  walk_ = leg_.polygons;
  std::size_t begin = 0;
  for (const Mark& mark : marks_) {
    const bool is_end = &mark == &marks_.back();
    if (mark.border == nullptr && !is_end) {
      continue;
    }
    const Vec3 end = is_end ? to : mesh.place_at(walk_[mark.index], mark.point).point;
    if (!pull(std::span(walk_).first(is_end ? walk_.size() : mark.index).subspan(begin), end)) {
      return false;
    }
    add_leg(mesh, end, path);
    path.turns.back().is_border = !is_end;
    begin = mark.index;
  }
  return true;
}

bool Straightener::finish(const Mesh& mesh, const Place& from, const Place& to, Path& path) {
  std::swap(source_, path.corridor);
  path.corridor.clear();
  path.turns.assign(1, {from.point});
  path.length_m = 0;
  const std::span<const PolyRef> polygons = source_.polygons;
  std::size_t begin = 0;
  for (const Hop& hop : source_.hops) {
    const Vec3 start = mesh.start_of(hop.passage).point;
    const Vec3 end = mesh.end_of(hop.passage).point;
    if (!add_walk(mesh, polygons.first(hop.index).subspan(begin), start, path)) {
      return false;
    }
    path.turns.back().passage = hop.passage;
    path.turns.push_back({end});
    path.length_m += mesh.link(hop.passage).kind == LinkKind::teleport ? 0 : distance(start, end);
    path.corridor.hops.push_back({path.corridor.polygons.size(), hop.passage});
    begin = hop.index;
  }
  return add_walk(mesh, polygons.subspan(begin), to.point, path);
}

}  // namespace throng::nav
