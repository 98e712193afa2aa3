#include "motion/walkers.hpp"

namespace throng::motion {

void walk_to(Walkers& walkers, Row row, const nav::Place& goal, Gait gait) {
  if (walkers.top_speed[row] == 0 || !is_valid_point(goal.point)) {
    end_move(walkers, row, Move::unreachable);
    return;
  }
  if (walkers.move[row] != Move::under_way) {
    walkers.move.set(row, Move::under_way);
    walkers.arrived.update(row, 0);
    walkers.progress.set(row, 0);
    walkers.stall.update(row, 0);
  }
  set_goal(walkers, row, goal, gait);
  if (walkers.form[row] == Form::walker) {
    request_route(walkers, row);
  }
}

void set_goal(Walkers& walkers, Row row, const nav::Place& goal, Gait gait) {
  walkers.goal.set(row, goal.point);
  walkers.goal_polygon.set(row, goal.polygon);
  walkers.pace.update(row, std::min(gait.speed_mps, walkers.top_speed[row]));
  walkers.stop_distance.update(row, gait.stop_distance_m);
}

void end_move(Walkers& walkers, Row row, Move outcome) {
  walkers.move.update(row, outcome);
  if (outcome != Move::none) {
    walkers.arrived.update(row, outcome == Move::arrived ? 1 : 0);
  }
  walkers.corridor_end.update(row, 0);
  walkers.blocker.update(row, Blocker::none);
  walkers.shove.update(row, 0);
  walkers.goal_speed.update(row, 0);
}

void request_route(Walkers& walkers, Row row) {
  walkers.keeps_stops.update(row, 0);
  if (walkers.request[row] == Request::none) {
    walkers.request.set(row, Request::wanted);
  }
}

void request_next_leg(Walkers& walkers, Row row) {
  if (walkers.request[row] == Request::none) {
    walkers.request.set(row, Request::wanted);
    walkers.keeps_stops.update(row, 1);
  }
}

void set_tether(Walkers& walkers, Row row, const Tether& tether) {
  walkers.tether_centre.update(row, tether.centre);
  walkers.tether_radius.update(row, tether.radius_m);
}

}  // namespace throng::motion
