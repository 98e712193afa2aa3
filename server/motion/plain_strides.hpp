/// The vector kernel that moves plain walkers inside their polygons, and judges their progress
/// while all goes well. It is a shortcut through `take_strides` and `judge_progress`, and agrees
/// with those bit for bit: the rejoin test's twin does without it.
#pragma once

#include <array>

#include "motion/stride.hpp"

namespace throng::motion {

/// How far it got with the rows of a block.
struct PlainStrides {
  /// Nothing is left to do for these.
  std::uint64_t done = 0;
  /// These have taken their strides. Those that are not done are on a route, and yet to be judged.
  std::uint64_t moved = 0;
  std::uint64_t must_aim = 0;
  std::array<float, rows_per_chunk> gained_m;
};

/// For the blocks of one job.
void take_plain_strides(const StrideJob& job, std::span<const RowBlock> blocks,
                        std::span<PlainStrides> strides);

}  // namespace throng::motion
