/// The last part of the crowd step: each walker takes its stride on the mesh, and judges whether it
/// has arrived or is stuck.
#pragma once

#include <span>

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "core/notices.hpp"
#include "motion/avoidance.hpp"
#include "motion/routes.hpp"
#include "motion/steering.hpp"
#include "nav/query.hpp"

namespace throng::motion {

/// A walker reads others only through `bodies`.
struct StrideJob {
  Entities& entities;
  Walkers& walkers;
  const Routes& routes;
  const Bodies& bodies;
  std::span<const Wish> wishes;
  std::span<const Reaction> reactions;
  Moment now;
  float floor_gap_m;
  const nav::Query& query;
  Notices& notices;
};

void take_strides(const StrideJob& job, const RowRange& rows);

}  // namespace throng::motion
