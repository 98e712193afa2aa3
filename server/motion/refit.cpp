#include "motion/refit.hpp"

#include <algorithm>
#include <set>

#include "nav/atlas/locate.hpp"
#include "nav/mesh/query.hpp"

namespace throng::motion {
namespace {

using nav::Place;
using nav::PolyRef;

/// Less ground than this may be a crack beside an obstacle.
constexpr float least_refuge_m2 = 2;
/// How much further it is worth going to avoid a crack, and to avoid passing a wall or a door.
constexpr float crack_penalty_m = 4;
constexpr float hidden_penalty_m = 30;
/// An opening that could shorten a way by less is not worth a search.
constexpr float worthwhile_m = 2;

class Refitter {
 public:
  Refitter(const nav::Mesh& before, const nav::Mesh& after, const nav::LineOfSight& sight)
      : before_(before), after_(after), sight_(sight) {}

  bool is_lost(PolyRef polygon) const {
    return polygon != PolyRef::none && !after_.keeps(before_, polygon);
  }

  /// The same spot on the new mesh; none if it is covered.
  Place same_spot(const Place& place) const {
    if (!is_lost(place.polygon)) {
      return place;
    }
    const Place found = after_.nearest_piece(place);
    return distance(flat(found.point), flat(place.point)) < 0.05F ? found : Place{place.point};
  }

  /// The nearest open ground to which the walker could have walked before, so that it is not put
  /// through a wall or onto another floor. If there is none, the nearest of all.
  Place refuge(const Place& place) const {
    Place best{place.point};
    float least_m = HUGE_VALF;
    std::set<PolyRef> seen{place.polygon};
    std::set<std::pair<float, PolyRef>> waiting{{0, place.polygon}};
    while (!waiting.empty() && waiting.begin()->first < least_m) {
      const PolyRef old = waiting.extract(waiting.begin()).value().second;
      for (const PolyRef piece : after_.pieces_of(old)) {
        const Place spot = after_.place_at(piece, after_.polygon(piece).nearest(flat(place.point)));
        const bool was_here =
            distance(before_.polygon(old).nearest(flat(spot.point)), flat(spot.point)) < 0.05F;
        const Vec3 waist{0, 1, 0};
        const float cost_m =
            distance(spot.point, place.point) +
            (after_.area_of(after_.island(piece)) < least_refuge_m2 ? crack_penalty_m : 0) +
            (sight_.is_clear(place.point + waist, spot.point + waist) ? 0 : hidden_penalty_m);
        if (was_here && cost_m < least_m) {
          least_m = cost_m;
          best = spot;
        }
      }
      for (const nav::Portal& portal : before_.portals(old)) {
        if (seen.insert(portal.to).second) {
          waiting.emplace(
              distance(before_.polygon(portal.to).nearest(flat(place.point)), flat(place.point)),
              portal.to);
        }
      }
    }
    return best.polygon != PolyRef::none
               ? best
               : nav::Query(after_).nearest(place.point, nav::anywhere).value_or(best);
  }

  bool is_route_lost(const Walkers& walkers, const Routes& routes, Row row) const {
    const auto holds_lost = [&](std::span<const PolyRef> polygons) {
      return std::any_of(polygons.begin(), polygons.end(),
                         [&](PolyRef each) { return is_lost(each); });
    };
    bool lost = holds_lost(window_of(walkers, row)) || is_shut(walkers.leg_passage[row]);
    for (Row page = walkers.route_next[row]; page != no_row && !lost; page = routes.next[page]) {
      lost = holds_lost(routes.polygons[page]);
    }
    return lost;
  }

  /// Judged by the boxes round its later legs, which have no polygons yet.
  bool are_stops_in_doubt(const Walkers& walkers, const Stops& stops, Row row) const {
    Vec3 last = at_height(walkers.route_end[row], 0);
    for (Row stop = walkers.first_stop[row];; stop = stops.next[stop]) {
      Bounds leg;
      leg.include(last);
      leg.include(last = stop == no_row ? walkers.goal[row] : stops.point[stop]);
      const auto touches = [&](const nav::Mesh::Change& change) {
        return nav::overlap(change.bounds, leg);
      };
      if (std::any_of(after_.changes().begin(), after_.changes().end(), touches) ||
          (stop != no_row && is_shut(stops.passage[stop]))) {
        return true;
      }
      if (stop == no_row) {
        return false;
      }
    }
  }

  bool may_have_shortcut(Vec2 from, Vec2 to, float planned_m) const {
    return std::any_of(
        after_.changes().begin(), after_.changes().end(), [&](const nav::Mesh::Change& change) {
          const float least_m = distance(from, nav::nearest_in(change.bounds, from)) +
                                distance(to, nav::nearest_in(change.bounds, to));
          return change.is_opening &&
                 std::max(least_m, distance(from, to)) + worthwhile_m < planned_m;
        });
  }

 private:
  bool is_shut(nav::Passage passage) const {
    return passage != nav::Passage::none && after_.cost(passage) == nav::banned;
  }

  const nav::Mesh& before_;
  const nav::Mesh& after_;
  const nav::LineOfSight& sight_;
};

void refit_footing(Entities& entities, Walkers& walkers, Row row, const Refitter& refitter) {
  const Place old = footing_of(entities, walkers, row);
  if (refitter.is_lost(old.polygon)) {
    const Place same = refitter.same_spot(old);
    const Place place = same.polygon != PolyRef::none ? same : refitter.refuge(old);
    walkers.polygon.set(row, place.polygon);
    if (entities.link[row] != LinkKind::none) {
      entities.link_end.set(row, place.point);
    } else if (is_anchored(entities, walkers, row)) {
      walkers.anchor.set(row, place.point);
    } else {
      entities.position.set(row, place.point);
    }
  }
}

void refit_move(const Entities& entities, Walkers& walkers, const Routes& routes,
                const Stops& stops, Row row, const Refitter& refitter) {
  const bool is_goal_lost = refitter.is_lost(walkers.goal_polygon[row]);
  if (is_goal_lost) {
    const Place goal = refitter.same_spot({walkers.goal[row], walkers.goal_polygon[row]});
    if (goal.polygon == PolyRef::none) {
      end_move(walkers, row, Move::interrupted);
      return;
    }

    walkers.goal_polygon.set(row, goal.polygon);
  }
  if (!walkers.has_route(row) || refitter.is_route_lost(walkers, routes, row)) {
    walkers.corridor_end.update(row, 0);
    request_route(walkers, row);
    return;
  }
  const bool has_later_legs = walkers.leg_run_out[row] > 0;
  const bool has_turns = has_later_legs || walkers.run_out[row] > 0;
  if (is_goal_lost || (has_later_legs && refitter.are_stops_in_doubt(walkers, stops, row)) ||
      (has_turns &&
       refitter.may_have_shortcut(flat(entities.position[row]), flat(walkers.goal[row]),
                                  walkers.planned_length[row] + walkers.drift[row]))) {
    request_route(walkers, row);
  }
}

}  // namespace

void refit_walkers(Entities& entities, Walkers& walkers, const Routes& routes, const Stops& stops,
                   const nav::Atlas& before, const nav::Atlas& after, WorkerPool& pool) {
  pool.for_rows(entities.rows(), [&](const RowRange& rows) {
    for (Row row = rows.begin; row < rows.end; ++row) {
      if (walkers.polygon[row] == PolyRef::none) {
        continue;
      }
      const Refitter refitter(before.mesh(walkers.chart[row]), after.mesh(walkers.chart[row]),
                              after.sight());
      refit_footing(entities, walkers, row, refitter);
      if (walkers.move[row] == Move::under_way && walkers.polygon[row] != PolyRef::none) {
        refit_move(entities, walkers, routes, stops, row, refitter);
      }
    }
  });
}

std::optional<Place> nearest_ground(const nav::Atlas& atlas, nav::ChartId chart, Vec3 point) {
  const nav::Mesh& mesh = atlas.mesh(chart);
  const auto place =
      nav::locate(mesh, atlas.sight(), point, nav::placement_reach.across_m + mesh.radius_m());
  return place ? place : nav::Query(mesh).nearest(point, nav::anywhere);
}

void resettle(Entities& entities, Walkers& walkers, Row row, const nav::Atlas& atlas) {
  const Vec3 old = footing_of(entities, walkers, row).point;
  const Place place = nearest_ground(atlas, walkers.chart[row], old).value_or(Place{old});
  entities.position.update(row, place.point);
  entities.stance.update(row, Stance::afoot);
  entities.climb.update(row, 0);
  entities.link.update(row, LinkKind::none);
  entities.link_end.update(row, {});
  entities.link_ends_at.update(row, {});
  walkers.polygon.update(row, place.polygon);
  walkers.facet.update(row, 0);
  walkers.goal_polygon.update(row, PolyRef::none);
  walkers.leg_passage.update(row, nav::Passage::none);
  walkers.arrived.update(row, 0);
  end_move(walkers, row);
}

}  // namespace throng::motion
