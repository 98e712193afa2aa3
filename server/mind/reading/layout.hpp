/// The last step of compiling a brain: what follows from the shape of its tree.
#pragma once

#include "content/diagnostics.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

/// Gives the events and tasks their words of memory, and finds the gates and the first label.
void lay_out(Brain& brain, const content::Location& at, content::Diagnostics& faults);

}  // namespace throng::mind
