/// Reads an animator's keyframes.
#pragma once

#include "content/expression.hpp"
#include "content/node.hpp"
#include "mind/reading/context.hpp"

namespace throng::mind {

/// `node` is a list of keys, or the name of a file that is one. The result is no program to run,
/// but `keyframe_width` constants for each of at least two keys, whose times ascend.
Expression read_keyframes(const content::Node& node, ReadingContext& context);

}  // namespace throng::mind
