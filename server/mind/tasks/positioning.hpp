/// What the rest of the server needs to know of `take_position`.
#pragma once

#include "mind/brain.hpp"

namespace throng::mind {

bool is_position_query(const Task& task);

}  // namespace throng::mind
