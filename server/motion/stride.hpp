/// The last part of the crowd step: each walker takes its stride on the mesh.
#pragma once

#include <span>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/notices.hpp"
#include "motion/avoidance.hpp"
#include "motion/kinetics.hpp"
#include "motion/routes.hpp"
#include "nav/atlas/atlas.hpp"

namespace throng::motion {

/// A push of less does not move one who stands, so that a packed crowd stops and does not creep.
constexpr float least_push_m = 0.0015F;

/// A walker looks for its corner this often when it is this near to a turn, and else this seldom.
constexpr float turn_aim_period_s = 0.2F;
constexpr float at_turn_m = 2;
constexpr float aim_period_s = 2;

/// One who is held up asks this often whether it has come to a crowd round its goal.
constexpr float crowd_check_period_s = 0.2F;

/// Of other walkers, one reads only their bodies and their goals, which this phase leaves alone.
struct StrideJob {
  Entities& entities;
  Walkers& walkers;
  const Routes& routes;
  const Bodies& bodies;
  std::span<const Reaction> reactions;
  Moment now;
  float floor_gap_m;
  const nav::Atlas& atlas;
  Notices& notices;
  const Arena& arena;
  const Steers& steers;
  /// See `Crowd::takes_shortcuts`.
  bool takes_shortcuts;
  Rota turn_aims{now, turn_aim_period_s};
  Rota aims{now, aim_period_s};
  Rota crowd_checks{now, crowd_check_period_s};

  const nav::Mesh& mesh_of(Row row) const { return atlas.mesh(walkers.chart[row]); }
};

/// How one walker's stride went.
struct Stride {
  /// Towards its corner.
  float gained_m = 0;
  /// Whether it was following a route; if not, the rest says nothing.
  bool on_route = false;
  /// By a wall or the tether.
  bool hindered = false;
  bool must_aim = false;
};

/// Moves the rows of one `RowSet::for_jobs` job, renews their corners, and judges their
/// progress.
void take_strides(const StrideJob& job, std::span<const RowBlock> blocks);

}  // namespace throng::motion
