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

/// Rows are in no spatial order, so what they point to is fetched this many rows early.
constexpr Row prefetch_rows = 12;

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
void take_strides(const StrideJob& job, std::span<const Row> rows);

}  // namespace throng::motion
