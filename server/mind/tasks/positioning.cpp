/// The actions that use layers of influence and tactical points.
#include <array>

#include "mind/blackboard.hpp"
#include "mind/stations.hpp"
#include "mind/tasks/body.hpp"
#include "mind/tasks/positioning.hpp"
#include "tactics/candidates.hpp"

namespace throng::mind {
namespace {

/// In the order of Candidates.
constexpr std::array<std::string_view, 3> candidate_names{"points", "ground", "ring"};
/// In the order of Ask.
constexpr std::array position_parameters{
    Parameter{"from",
              ParameterKind::choice,
              "points",
              "The candidates: tactical points, a lattice over the ground within a walk of the "
              "radius, or a ring at the radius",
              {},
              candidate_names},
    Parameter{"tag", ParameterKind::tag, "", "For points: only those with this tag"},
    Parameter{"around", ParameterKind::point, "position", "The centre"},
    Parameter{"radius", ParameterKind::number, "20", "Metres from the centre",
              tactics::any_query_radius},
    Parameter{"spacing", ParameterKind::number, "2",
              "Metres between candidates, and from any that another has taken", any_spacing},
    Parameter{"where", ParameterKind::condition, "true", "What must hold of the candidate, `spot`"},
    Parameter{"score", ParameterKind::number, "-spot.distance", "The highest wins",
              content::any_number},
    speed_parameter};

Status run_take_position(const Frame& frame, bool is_new) {
  const Agent& agent = frame.agent;
  Stations& stations = agent.world.stations;
  if (!take_body(frame, is_new)) {
    return Status::running;
  }
  const bool has_lost_it =
      stations.query[agent.row] == Status::done && !is_valid_point(stations.point[agent.row]);
  if (is_new || stations.seeker[agent.row] != frame.index || has_lost_it) {
    stations.seeker.update(agent.row, frame.index);
    stations.query.update(agent.row, Status::running);
    set_stage(agent, Stage::fresh);
    if (std::exchange(stations.is_queued.edit(agent.row), 1) == 0) {
      agent.intend(StationRequest{});
    }
  }
  return stations.query[agent.row] != Status::done
             ? stations.query[agent.row]
             : travel(agent, stations.point[agent.row], {frame.number(raw(Ask::speed))});
}

void stop_seeking(const Frame& frame, Status how) {
  Stations& stations = frame.world().stations;
  const Row row = frame.agent.row;
  release_body(frame, how);
  if (stations.seeker[row] == frame.index) {
    stations.seeker.set(row, no_task);
    if (how != Status::done && stations.query[row] == Status::done) {
      stations.point.set(row, point_of(content::nowhere));
    }
  }
}

Status run_leave_position(const Frame& frame, bool /*is_new*/) {
  frame.world().stations.point.update(frame.agent.row, point_of(content::nowhere));
  return Status::done;
}

constexpr Parameter layer_parameter{"layer", ParameterKind::layer, required,
                                    "One of `layers`, or a faction"};
constexpr std::array<std::string_view, 2> slopes{"up", "down"};
constexpr std::array gradient_parameters{
    layer_parameter,
    Parameter{"way", ParameterKind::choice, "up", "To higher values or lower", {}, slopes},
    speed_parameter};

Status run_follow_gradient(const Frame& frame, bool is_new) {
  constexpr float cells_ahead = 3;
  const Agent& agent = frame.agent;
  const tactics::Influence& influence = agent.world.influence;
  if (has_body(frame) && agent.move() == motion::Move::under_way && !is_awake(agent)) {
    return Status::running;
  }
  const Vec3 ahead =
      influence.best(static_cast<tactics::LayerId>(frame.symbol(0)), agent.position(),
                     cells_ahead * influence.playbook().cell_m, frame.symbol(1) == 0 ? 1 : -1);
  const bool is_barred = has_body(frame) && (agent.move() == motion::Move::unreachable ||
                                             agent.move() == motion::Move::stuck);
  if (ahead == agent.position() || is_barred) {
    return status_of(!is_barred);
  }
  if (take_body(frame, is_new)) {
    set_off(agent, ahead, {frame.number(2)});
    wake_after(agent, 0.5F);
  }
  return Status::running;
}

constexpr std::array stamp_parameters{
    Parameter{"layer", ParameterKind::stored_layer, required,
              "One of `layers` that is not derived"},
    Parameter{"at", ParameterKind::point, "position", "Where"},
    Parameter{"strength", ParameterKind::number, "1", "What it adds there", tactics::any_strength},
    Parameter{"reach", ParameterKind::number, "", "Metres that it spreads. By default, the layer's",
              tactics::any_reach}};

Status run_stamp(const Frame& frame, bool /*is_new*/) {
  if (const std::optional<Vec3> point = frame.point(1)) {
    frame.agent.intend(tactics::Stamp{
        static_cast<tactics::LayerId>(frame.symbol(0)), *point, tidy_number(frame.value(2).x),
        frame.has(3) ? std::optional(frame.number(3)) : std::nullopt});
  }
  return Status::done;
}

constexpr std::array positioning_kinds{
    TaskSpec{.name = "take_position",
             .help = "Picks the best place that it can reach and that nobody else has taken, "
                     "reserves it and walks there. It fails if there is none.",
             .parameters = position_parameters,
             .run = run_take_position,
             .stop = stop_seeking,
             .body_use = BodyUse::walks},
    TaskSpec{.name = "leave_position",
             .help = "Gives up the place that it has taken.",
             .form = Form::instant,
             .run = run_leave_position},
    bodily("follow_gradient",
           "Walks up or down a layer of influence. It succeeds where no ground within three cells "
           "is better.",
           gradient_parameters, run_follow_gradient),
    TaskSpec{.name = "stamp",
             .help = "Leaves a trace in a layer of influence, which decays.",
             .form = Form::instant,
             .parameters = stamp_parameters,
             .run = run_stamp,
             .doer = Doer::either}};

}  // namespace

std::span<const TaskSpec> positioning_specs() {
  return positioning_kinds;
}

bool is_position_query(const Task& task) {
  return task.spec->run == run_take_position;
}

}  // namespace throng::mind
