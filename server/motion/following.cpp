#include "motion/following.hpp"

#include <algorithm>
#include <optional>

#include "nav/mesh/funnel.hpp"

namespace throng::motion {
namespace {

using nav::Corner;

constexpr int max_shortcuts = 4;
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

/// The braking distance that a walker may still have as it turns from one leg into the next. Its
/// speed across the new leg must die away within `swing_m`.
float turn_allowance_m(Vec2 in, Vec2 out) {
  const float lengths = length_squared(in) * length_squared(out);
  const float sine_squared = dot(in, out) > 0 ? square(cross(in, out)) / lengths : 1;
  return swing_m / std::max(sine_squared, 1e-4F);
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
  const bool is_end = !outlook->second && walkers.route_next[row] == no_row;
  outlook->run_out_m = is_end ? 0 : std::max(std::min(allowed_m, beyond_m), 0.1F);
  return outlook;
}

bool take_shortcut(Walkers& walkers, Row row, Vec3 position, const Corner& to,
                   const nav::Query& query) {
  const nav::PolyRef polygon = window_of(walkers, row)[to.index];
  // A ray that ends on a vertex could end in any polygon round it, so this one stops just inside.
  const Vec2 inside =
      to.point + clamp_length(query.mesh().polygon(polygon).centre() - to.point, 0.05F);
  nav::Trail trail;
  return query.cast({position, walkers.polygon[row]}, inside, trail) >= 1 &&
         trail.last() == polygon && replace_front(walkers, row, to.index + 1, trail.span());
}

/// Everyone keeps right: who has the wall on the right hugs it, and who has it on the left leaves
/// room for them.
float berth_m(const Corner& corner, float radius_m) {
  return corner.opening_m >= 0 ? std::min(0.5F * radius_m, 0.25F * corner.opening_m)
                               : std::max(-2.5F * radius_m, 0.7F * corner.opening_m);
}

}  // namespace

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
         const nav::Query& query, Shortcut shortcut) {
  std::optional<Outlook> outlook = look_ahead(walkers, row, flat(position), query.mesh());
  if (outlook && (shortcut == Shortcut::always || outlook->first.point != walkers.corner[row])) {
    for (int taken = 0; taken < max_shortcuts && outlook && outlook->second &&
                        take_shortcut(walkers, row, position, *outlook->second, query);
         ++taken) {
      refill_window(walkers, routes, row);
      outlook = look_ahead(walkers, row, flat(position), query.mesh());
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

}  // namespace throng::motion
