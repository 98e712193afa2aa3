/// Those who go to places, on the navmesh or free of it: their state, and how a brain tells one
/// where to go.
#pragma once

#include <array>
#include <cstdint>

#include "core/entities.hpp"
#include "core/table.hpp"
#include "core/trig.hpp"
#include "core/vec.hpp"
#include "motion/body_spec.hpp"
#include "nav/atlas/representation.hpp"
#include "nav/mesh/link.hpp"
#include "nav/mesh/polygon.hpp"

namespace throng::motion {

/// Where a walker's latest move stands.
enum class Move : std::uint8_t {
  none,
  under_way,
  arrived,
  unreachable,
  stuck,
  /// An obstacle has covered the goal. Whoever chose that may choose another.
  interrupted,
};

enum class Request : std::uint8_t { none, wanted, queued };

/// What stood in a walker's way in its last step.
enum class Blocker : std::uint8_t { none, stander, mover };

/// The next polygons of a route. The rest of a long one waits in `Routes`.
using Corridor = std::array<nav::PolyRef, 32>;

/// A disc that a walker, once inside it, does not leave. A radius of 0 is no tether.
struct Tether {
  Vec2 centre;
  float radius_m = 0;

  bool holds(Vec2 point) const {
    return radius_m > 0 && length_squared(point - centre) <= square(radius_m);
  }
};

/// Has the same rows as `Entities`.
struct Walkers : Table {
  Walkers() : Table("walkers") {}

  Column<Form> form{*this, "form"};
  /// The chart that its polygons are of, and the graph on which it plans.
  Column<nav::ChartId> chart{*this, "chart"};
  Column<nav::Representation> representation{*this, "representation"};
  /// None for an entity that is not a walker. On a link, it is that of the link's end, and in the
  /// air that of `anchor`.
  Column<nav::PolyRef> polygon{*this, "polygon"};
  /// Where a leap will land, or where a fall began.
  SparseColumn<Vec3> anchor{*this, "anchor"};
  /// Where in the polygon its height was last found.
  Column<std::uint8_t> facet{*this, "facet"};
  Column<float> top_speed{*this, "top_speed"};
  Column<float> acceleration{*this, "acceleration"};
  Column<Vec2> tether_centre{*this, "tether_centre"};
  Column<float> tether_radius{*this, "tether_radius"};

  Column<Move> move{*this, "move"};
  /// 1 from its arrival at `goal` until its next move, even if its brain has moved on.
  Column<std::uint8_t> arrived{*this, "arrived"};
  Column<Request> request{*this, "request"};
  Column<Vec3> goal{*this, "goal"};
  Column<nav::PolyRef> goal_polygon{*this, "goal_polygon"};
  /// The speed of this move.
  Column<float> pace{*this, "pace"};
  /// How far short of the goal it stops.
  Column<float> stop_distance{*this, "stop_distance"};
  /// How fast the goal is moving away. The walker slows only to this, and does not arrive, so
  /// whoever sets it keeps it and the goal up to date.
  Column<float> goal_speed{*this, "goal_speed"};

  /// The route runs through corridor[corridor_at .. corridor_end), which begins with `polygon`,
  /// then through `Routes` from `route_next`, to `route_end`. It has none while `corridor_end` is
  /// 0. It is an older goal's while a request waits.
  SparseColumn<Corridor> corridor{*this, "corridor"};
  Column<std::uint8_t> corridor_at{*this, "corridor_at"};
  Column<std::uint8_t> corridor_end{*this, "corridor_end"};
  Column<Row> route_next{*this, "route_next", no_row};
  /// The first row of `Routes` that it owns, read or not.
  Column<Row> route_first{*this, "route_first", no_row};
  Column<Vec2> route_end{*this, "route_end"};

  /// 0 if the route ends at the goal. Else it ends at a stop, and this is how far past that the
  /// walker could brake.
  Column<float> leg_run_out{*this, "leg_run_out"};
  /// The link that starts at that stop, if any.
  Column<nav::Passage> leg_passage{*this, "leg_passage", nav::Passage::none};
  /// The row of `Stops` that comes after it.
  Column<Row> first_stop{*this, "first_stop", no_row};
  /// 1 if its request is only for the leg to `first_stop`.
  Column<std::uint8_t> keeps_stops{*this, "keeps_stops"};
  /// The length of the whole way when it was planned, and how far the goal has moved since.
  Column<float> planned_length{*this, "planned_length"};
  Column<float> drift{*this, "drift"};
  SparseColumn<Vec3> link_start{*this, "link_start"};
  SparseColumn<Tick> link_began_at{*this, "link_began_at"};

  /// The point that it heads for.
  Column<Vec2> corner{*this, "corner"};
  /// How far to the left of the corner it means to pass; negative for the right.
  Column<float> berth{*this, "berth"};
  /// How far past the corner it could brake, given the turns there. 0 when the corner is the end.
  Column<float> run_out{*this, "run_out"};

  /// Metres gained since the stall last began anew; negative for ground lost.
  Column<float> progress{*this, "progress"};
  /// Seconds without progress.
  Column<float> stall{*this, "stall"};
  Column<Blocker> blocker{*this, "blocker"};
  /// Seconds for which it goes on shouldering through those who stand.
  Column<float> shove{*this, "shove"};

  bool has_route(Row row) const { return corridor_end[row] != 0; }
  Tether tether(Row row) const { return {tether_centre[row], tether_radius[row]}; }
};

/// Whether `anchor`, and not its position, is its place on the mesh.
inline bool is_anchored(const Entities& entities, const Walkers& walkers, Row row) {
  return is_airborne(entities.stance[row]) && walkers.form[row] == Form::walker;
}

/// Where the walker stands, or will when it has left its link or the air.
inline nav::Place footing_of(const Entities& entities, const Walkers& walkers, Row row) {
  return {entities.link[row] != LinkKind::none  ? entities.link_end[row]
          : is_anchored(entities, walkers, row) ? walkers.anchor[row]
                                                : entities.position[row],
          walkers.polygon[row]};
}

/// In degrees a second.
constexpr float usual_turn_rate = 540;

/// `yaw`, after it has turned towards `facing` for `seconds`.
inline float turned(float yaw, float facing, float seconds, float turn_rate = usual_turn_rate) {
  const float most = turn_rate * seconds;
  return wrap_degrees(yaw + std::clamp(wrap_degrees(facing - yaw), -most, most));
}

struct Gait {
  /// Capped at the walker's top speed.
  float speed_mps = max_speed_mps;
  float stop_distance_m = 0;
};

// These touch only their own row, so brains may call them in parallel.

/// Starts a move, or gives a new goal to the one under way.
void walk_to(Walkers& walkers, Row row, const nav::Place& goal, Gait gait);

/// Sets the goal and the gait, and nothing else.
void set_goal(Walkers& walkers, Row row, const nav::Place& goal, Gait gait);

/// Ends the move with `outcome`. The walker brakes to a stand.
void end_move(Walkers& walkers, Row row, Move outcome = Move::none);

/// Asks for a new route to the same goal.
void request_route(Walkers& walkers, Row row);

/// Asks for the route to its next stop.
void request_next_leg(Walkers& walkers, Row row);

void set_tether(Walkers& walkers, Row row, const Tether& tether);

}  // namespace throng::motion
