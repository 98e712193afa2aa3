#include "nav/paths/straightener.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// A round moves the line by one vertex wherever it can.
constexpr int most_rounds = 48;
constexpr std::size_t most_round_a_vertex = 16;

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

bool Straightener::finish(const Mesh& mesh, const Place& from, const Place& to, Path& path) {
  std::swap(source_, path.corridor);
  path.corridor.clear();
  path.turns.assign(1, {from.point});
  path.length_m = 0;
  const auto add_turn = [&](Vec3 point, bool counts) {
    path.length_m += counts ? distance(path.turns.back().point, point) : 0;
    path.turns.push_back({point});
  };
  std::size_t begin = 0;
  for (std::size_t hop = 0; hop <= source_.hops.size(); ++hop) {
    const bool is_last = hop == source_.hops.size();
    const std::size_t end = is_last ? source_.polygons.size() : source_.hops[hop].index;
    const Vec3 leg_end = is_last ? to.point : mesh.start_of(source_.hops[hop].passage).point;
    leg_.polygons.assign(source_.polygons.data() + begin, source_.polygons.data() + end);
    if (!straighten(mesh, flat(path.turns.back().point), flat(leg_end))) {
      return false;
    }
    corners_.pop_back();
    for (const Corner& corner : corners_) {
      add_turn(mesh.place_at(leg_.polygons[corner.index], corner.point).point, true);
    }
    add_turn(leg_end, true);
    path.corridor.polygons.insert(path.corridor.polygons.end(), leg_.polygons.begin(),
                                  leg_.polygons.end());
    if (!is_last) {
      const Passage passage = path.turns.back().passage = source_.hops[hop].passage;
      path.corridor.hops.push_back({path.corridor.polygons.size(), passage});
      add_turn(mesh.end_of(passage).point, mesh.link(passage).kind != LinkKind::teleport);
    }
    begin = end;
  }
  return true;
}

}  // namespace throng::nav
