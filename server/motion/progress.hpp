/// Judges each walker after its stride: has it arrived, is it held up, or is it stuck?
#pragma once

#include <span>

#include "motion/stride.hpp"

namespace throng::motion {

/// Gaining this much counts as progress, or half a second's walk if that is less.
constexpr float progress_m = 0.5F;
/// So does going at this share of the speed of a goal that moves.
constexpr float keeping_up_share = 0.8F;

/// `strides` has one for each of `rows`.
void judge_progress(const StrideJob& job, std::span<const Row> rows,
                    std::span<const Stride> strides);

}  // namespace throng::motion
