#include "motion/following.hpp"

#include <algorithm>
#include <optional>

#include "nav/atlas/locate.hpp"
#include "nav/mesh/funnel.hpp"

namespace throng::motion {
namespace {

using nav::Corner;

constexpr int max_shortcuts = 4;
/// A route is planned anew once its goal has moved this far, and half as far as it is away.
constexpr float allowed_drift_m = 8;
/// A straight way any longer might cross ground that a tactical path would go round.
constexpr float longest_straight_m = 12;
/// How far wide of its line a walker may swing in a turn. A fast one slows down to keep to this.
constexpr float swing_m = 1;

struct Outlook {
  Corner first;
  std::optional<Corner> second;
  float run_out_m = 0;
};

void drop_route(Walkers& walkers, Row row) {
  walkers.corridor_end.set(row, 0);
  request_route(walkers, row);
}

/// Looks ahead two corners, and further if the walker could not stop by then.
std::optional<Outlook> look_ahead(const Walkers& walkers, Row row, Vec2 from,
                                  const nav::Mesh& mesh) {
  const auto window = window_of(walkers, row);
  const Vec2 end = walkers.route_next[row] == no_row ? walkers.route_end[row]
                                                     : mesh.polygon(window.back()).centre();
  // On a large map each polygon's portals are a cache miss; this way the misses overlap.
  for (const nav::PolyRef polygon : window.first(std::min<std::size_t>(window.size(), 8))) {
    const auto portals = mesh.portals(polygon);
    __builtin_prefetch(portals.data());
    __builtin_prefetch(portals.data() + portals.size());
  }
  const float braking_m = square(walkers.pace[row]) / walkers.acceleration[row];
  std::optional<Outlook> outlook;
  float allowed_m = HUGE_VALF;
  float beyond_m = 0;
  Vec2 last = from;
  Vec2 last_leg;
  const bool whole = nav::pull_string(mesh, window, from, end, [&](const Corner& corner) {
    const Vec2 leg = corner.point - last;
    if (outlook) {
      outlook->second = outlook->second.value_or(corner);
      allowed_m = std::min(allowed_m, beyond_m + turn_allowance_m(last_leg, leg));
      beyond_m += length(leg);
    } else {
      outlook = {corner};
    }
    last = corner.point;
    last_leg = leg;
    return !outlook->second || beyond_m < std::min(braking_m, allowed_m);
  });
  if (!whole || !outlook) {
    return std::nullopt;
  }
  const bool is_last_corner = !outlook->second && walkers.route_next[row] == no_row;
  outlook->run_out_m =
      is_last_corner ? walkers.leg_run_out[row] : std::max(std::min(allowed_m, beyond_m), 0.1F);
  return outlook;
}

/// Whether the straight way is open, and over no ground dearer than its cheaper end.
bool can_go_straight(const nav::Mesh& mesh, const nav::Place& from, Vec2 to,
                     nav::PolyRef to_polygon, nav::Trail& trail) {
  const float allowed = std::min(mesh.cost(from.polygon), mesh.cost(to_polygon));
  const auto is_dearer = [&](nav::PolyRef polygon) {
    return polygon != from.polygon && polygon != to_polygon && mesh.cost(polygon) > allowed;
  };
  return nav::Query(mesh).cast(from, to, trail) >= 1 && trail.last() == to_polygon &&
         std::none_of(trail.span().begin(), trail.span().end(), is_dearer);
}

bool take_shortcut(Walkers& walkers, Row row, Vec3 position, const Corner& to,
                   const nav::Mesh& mesh) {
  const auto window = window_of(walkers, row).first(to.index + 1);
  const nav::PolyRef polygon = window.back();
  // The route may bend to reach cheaper ground.
  const auto is_cheaper = [&](nav::PolyRef each) {
    return mesh.cost(each) < std::max(mesh.cost(window[0]), mesh.cost(polygon));
  };
  // A ray that ends on a vertex could end in any polygon round it, so this one stops just inside.
  const Vec2 inside = to.point + clamp_length(mesh.polygon(polygon).centre() - to.point, 0.05F);
  nav::Trail trail;
  return std::none_of(window.begin(), window.end(), is_cheaper) &&
         can_go_straight(mesh, {position, window[0]}, inside, polygon, trail) &&
         replace_front(walkers, row, window.size(), trail.span());
}

/// Whether all of its way to the goal is in its corridor, and no other has been asked for.
bool is_on_last_stretch(const Walkers& walkers, Row row) {
  return walkers.has_route(row) && walkers.request[row] == Request::none &&
         walkers.leg_run_out[row] <= 0 && walkers.route_next[row] == no_row;
}

/// Everyone keeps right: who has the wall on the right hugs it, and who has it on the left leaves
/// room for them.
float berth_m(const Corner& corner, float radius_m) {
  return corner.opening_m >= 0 ? std::min(0.5F * radius_m, 0.25F * corner.opening_m)
                               : std::max(-2.5F * radius_m, 0.7F * corner.opening_m);
}

}  // namespace

float turn_allowance_m(Vec2 in, Vec2 out) {
  // Its speed across the new leg must die away within `swing_m`.
  const float lengths = length_squared(in) * length_squared(out);
  const float sine_squared = dot(in, out) > 0 && lengths > 0 ? square(cross(in, out)) / lengths : 1;
  return swing_m / std::max(sine_squared, 1e-4F);
}

void follow_trail(Walkers& walkers, const Routes& routes, Row row, const nav::Trail& trail) {
  const auto window = window_of(walkers, row);
  // The latest polygon of the trail that is on the route; the first always is.
  std::size_t left_at = trail.count;
  auto joined = window.end();
  while (joined == window.end() && left_at > 0) {
    joined = std::find(window.begin(), window.end(), trail.polygons[--left_at]);
  }
  const auto passed = static_cast<std::size_t>(joined - window.begin());
  if (left_at + 1 == trail.count && joined != window.end()) {
    walkers.corridor_at.edit(row) += static_cast<std::uint8_t>(passed);
  } else {
    Corridor way_back{};
    const auto strayed = trail.span().subspan(left_at + 1);
    std::reverse_copy(strayed.begin(), strayed.end(), way_back.begin());
    if (joined == window.end() ||
        !replace_front(walkers, row, passed, std::span(way_back).first(strayed.size()))) {
      drop_route(walkers, row);
      return;
    }
  }
  refill_window(walkers, routes, row);
}

void aim(Walkers& walkers, const Routes& routes, Row row, Vec3 position, float radius_m,
         const nav::Mesh& mesh, Shortcut shortcut) {
  std::optional<Outlook> outlook = look_ahead(walkers, row, flat(position), mesh);
  if (outlook && (shortcut == Shortcut::always || (shortcut == Shortcut::at_new_corner &&
                                                   outlook->first.point != walkers.corner[row]))) {
    for (int taken = 0; taken < max_shortcuts && outlook && outlook->second &&
                        take_shortcut(walkers, row, position, *outlook->second, mesh);
         ++taken) {
      refill_window(walkers, routes, row);
      outlook = look_ahead(walkers, row, flat(position), mesh);
    }
  }
  if (!outlook) {
    drop_route(walkers, row);
    return;
  }
  walkers.corner.update(row, outlook->first.point);
  walkers.berth.update(row, berth_m(outlook->first, radius_m));
  walkers.run_out.update(row, outlook->run_out_m);
}

bool head_straight_for(const Entities& entities, Walkers& walkers, Row row, const nav::Mesh& mesh,
                       Vec3 point, Gait gait) {
  const nav::Place from = footing_of(entities, walkers, row);
  if (!is_on_last_stretch(walkers, row) ||
      walkers.representation[row] != nav::Representation::navmesh ||
      !(length_squared(point - from.point) < square(longest_straight_m))) {
    return false;
  }
  nav::Trail trail;
  const auto is_dear = [&](nav::PolyRef polygon) { return mesh.cost(polygon) > mesh.least_cost(); };
  if (nav::Query(mesh).cast(from, flat(point), trail) < 1 ||
      std::any_of(trail.span().begin(), trail.span().end(), is_dear)) {
    return false;
  }
  std::uint8_t facet = trail.count == 1 ? walkers.facet[row] : 0;
  const float y = mesh.height(mesh.polygon(trail.last()), flat(point), facet);
  if (std::abs(y - point.y) > nav::same_floor_m) {
    return false;
  }
  if (!std::ranges::equal(window_of(walkers, row), trail.span())) {
    replace_back(walkers, row, 0, trail.span());
  }
  set_goal(walkers, row, {at_height(flat(point), y), trail.last()}, gait);
  walkers.route_end.set(row, flat(point));
  walkers.corner.set(row, flat(point));
  walkers.berth.update(row, 0);
  walkers.run_out.update(row, 0);
  walkers.drift.update(row, 0);
  return true;
}

bool mend_route(const Entities& entities, Walkers& walkers, const Routes& routes, Row row,
                const nav::Mesh& mesh, const nav::Place& goal, Gait gait) {
  if (!is_on_last_stretch(walkers, row)) {
    return false;
  }
  const Vec3 position = footing_of(entities, walkers, row).point;
  const auto window = window_of(walkers, row);
  const float drift_m = walkers.drift[row] + distance(walkers.route_end[row], flat(goal.point));
  nav::Trail trail;
  if (drift_m > std::max(allowed_drift_m, distance(position, goal.point) / 2) ||
      !can_go_straight(mesh, {at_height(walkers.route_end[row], 0), window.back()},
                       flat(goal.point), goal.polygon, trail)) {
    return false;
  }
  // The route keeps what comes before the first of its polygons that the goal passed through.
  const auto passed = trail.span();
  const auto joint = std::find_first_of(window.begin(), window.end(), passed.begin(), passed.end());
  const auto onward = std::span(std::find(passed.begin(), passed.end(), *joint), passed.end());
  if (!replace_back(walkers, row, static_cast<std::size_t>(joint - window.begin()), onward)) {
    return false;
  }
  set_goal(walkers, row, goal, gait);
  walkers.route_end.set(row, flat(goal.point));
  aim(walkers, routes, row, position, entities.radius[row], mesh, Shortcut::always);
  // On plain ground no search could better a straight line.
  const bool is_best = walkers.run_out[row] == 0 &&
                       walkers.representation[row] == nav::Representation::navmesh &&
                       mesh.cost(goal.polygon) == mesh.least_cost();
  walkers.drift.update(row, is_best ? 0 : drift_m);
  return true;
}

}  // namespace throng::motion
