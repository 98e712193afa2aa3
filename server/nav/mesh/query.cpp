#include "nav/mesh/query.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// The share of the way from `from` at which it leaves the polygon, up to 1.
float share_inside(const Polygon& polygon, Vec2 from, Vec2 way) {
  float share = 1;
  Vec2 start = polygon.corners.back();
  for (const Vec2 end : polygon.corners) {
    if (const float outwards = cross(way, end - start); outwards > 0) {
      share = std::min(share, cross(end - start, from - start) / outwards);
    }
    start = end;
  }
  return std::max(share, 0.0F);
}

/// A point that lies on a wall may be outside it by rounding.
bool is_on_outline(const Polygon& polygon, Vec2 point) {
  const float hair_m = hairline_m(point);
  bool is_far = false;
  Vec2 start = polygon.corners.back();
  for (const Vec2 end : polygon.corners) {
    const float beyond = cross(point - start, end - start);
    is_far |= beyond * std::abs(beyond) > square(hair_m) * length_squared(end - start);
    start = end;
  }
  return !is_far && distance(polygon.nearest_on_outline(point), point) < hair_m / 8;
}

/// The one that the line leaves by, if any.
const Portal* portal_ahead(std::span<const Portal> portals, Vec2 from, Vec2 way) {
  for (const Portal& portal : portals) {
    const float left = cross(way, portal.left - from);
    const float right = cross(way, portal.right - from);
    if (left >= 0 && right <= 0 && left > right) {
      return &portal;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<Place> Query::nearest(Vec3 point, Reach reach,
                                    FunctionRef<bool(PolyRef)> accept) const {
  std::optional<Place> best;
  float best_cost = HUGE_VALF;
  float within_m = 0;
  const auto consider = [&](PolyRef ref) {
    const Polygon& polygon = mesh_->polygon(ref);
    if (within_m == 0 && !polygon.contains(flat(point))) {
      return;
    }
    const Vec2 spot = polygon.nearest(flat(point));
    const float across = distance(spot, flat(point));
    if (across > reach.across_m || 2 * across > best_cost) {
      return;
    }
    const Place place = mesh_->place_at(ref, spot);
    const float rise = std::abs(place.point.y - point.y);
    const float cost = 2 * across + rise;
    if (rise <= reach.up_and_down_m &&
        (cost < best_cost || (cost == best_cost && ref < best->polygon)) && accept(ref)) {
      best_cost = cost;
      best = place;
    }
  };
  // Most points are on the ground, so it looks straight down first, and then ever wider.
  for (;;) {
    mesh_->baked().for_polygons_near(flat(point), within_m, [&](PolyRef baked) {
      for (const PolyRef ref : mesh_->pieces_of(baked)) {
        consider(ref);
      }
    });
    const float needed_m = std::min(reach.across_m, best_cost / 2 - hairline_m(flat(point)));
    if (within_m >= needed_m) {
      return best;
    }
    within_m = std::min(needed_m, 4 * within_m + 4);
  }
}

std::optional<Place> Query::nearest(Vec3 point, Reach reach, Island island) const {
  return nearest(point, reach, [&](PolyRef ref) {
    return island == Island::any || mesh_->island(ref) == island;
  });
}

std::optional<Place> Query::random_place(Vec3 centre, float radius_m, Island island, int tries,
                                         RandomStream& random) const {
  // Drawing from the part of the disc's square that the mesh spans keeps a huge radius from
  // missing.
  const Bounds& all = mesh_->bounds();
  const Vec2 low{std::max(centre.x - radius_m, all.low.x),
                 std::max(centre.z - radius_m, all.low.z)};
  const Vec2 high{std::min(centre.x + radius_m, all.high.x),
                  std::min(centre.z + radius_m, all.high.z)};
  for (; tries > 0; --tries) {
    const Vec3 point{random.between(low.x, high.x), centre.y, random.between(low.z, high.z)};
    if (distance(flat(point), flat(centre)) <= radius_m) {
      if (const auto place = nearest(point, {0, placement_reach.up_and_down_m}, island)) {
        return place;
      }
    }
  }
  return std::nullopt;
}

Vec2 Query::slide(const Place& from, Vec2 to, Trail& trail) const {
  const Vec2 middle = (flat(from.point) + to) * 0.5F;
  const float radius_m = distance(middle, to) + hairline_m(to) / 8;
  // Breadth first, through the portals that touch the circle on the way.
  Trail seen{{from.polygon}, 1};
  std::array<std::uint8_t, std::tuple_size_v<decltype(seen.polygons)>> parents{};
  std::uint8_t best = 0;
  Vec2 end = flat(from.point);
  for (std::uint8_t next = 0; next < seen.count && end != to; ++next) {
    const Polygon& polygon = mesh_->polygon(seen.polygons[next]);
    const Vec2 spot = polygon.contains(to) ? to : polygon.nearest_on_outline(to);
    if (length_squared(spot - to) < length_squared(end - to)) {
      best = next;
      end = spot;
    }
    for (const Portal& portal : mesh_->portals(seen.polygons[next])) {
      const auto known = seen.span();
      if (seen.count < seen.polygons.size() &&
          length_squared(nearest_on_segment(middle, portal.left, portal.right) - middle) <=
              square(radius_m) &&
          std::find(known.begin(), known.end(), portal.to) == known.end()) {
        parents[seen.count] = next;
        seen.polygons[seen.count++] = portal.to;
      }
    }
  }
  trail.count = 0;
  for (; best != 0; best = parents[best]) {
    trail.polygons[trail.count++] = seen.polygons[best];
  }
  trail.polygons[trail.count++] = from.polygon;
  std::reverse(trail.polygons.begin(),
               trail.polygons.begin() + static_cast<std::ptrdiff_t>(trail.count));
  return end;
}

float Query::walk(const Place& from, Vec2 to, FunctionRef<bool(const Portal&)> enter) const {
  const Vec2 start = flat(from.point);
  const Vec2 way = to - start;
  PolyRef at = from.polygon;
  // The polygons of a damaged file could lead in a circle.
  for (std::uint32_t steps = 0; steps < mesh_->index_count(); ++steps) {
    const Polygon& polygon = mesh_->polygon(at);
    if (polygon.contains(to)) {
      return 1;
    }
    const Portal* portal = portal_ahead(mesh_->portals(at), start, way);
    if (portal != nullptr && cross(portal->left - portal->right, to - portal->right) >= 0) {
      return 1;
    }
    if (portal == nullptr || !enter(*portal)) {
      return is_on_outline(polygon, to) ? 1 : std::min(share_inside(polygon, start, way), 0.9999F);
    }
    at = portal->to;
  }
  return 0;
}

float Query::cast(const Place& from, Vec2 to, Trail& trail) const {
  trail.polygons[0] = from.polygon;
  trail.count = 1;
  return walk(from, to, [&](const Portal& portal) {
    const bool has_room = trail.count < trail.polygons.size();
    if (has_room) {
      trail.polygons[trail.count++] = portal.to;
    }
    return has_room;
  });
}

}  // namespace throng::nav
