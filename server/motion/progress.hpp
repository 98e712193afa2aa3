/// Judges each walker after its stride: has it arrived, is it held up, or is it stuck?
#pragma once

#include <span>

#include "motion/stride.hpp"

namespace throng::motion {

/// `strides` has one for each of `rows`.
void judge_progress(const StrideJob& job, std::span<const Row> rows,
                    std::span<const Stride> strides);

}  // namespace throng::motion
