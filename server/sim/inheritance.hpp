/// Archetypes that `extends` others.
#pragma once

#include <span>
#include <vector>

#include "content/fields.hpp"

namespace throng::sim {

/// The body of each archetype with its parents' keys filled in, and without `extends`. Maps such
/// as `vars` and `senses` are merged key by key. A later parent overrides an earlier one.
std::vector<content::Node> inherit(std::span<const content::Entry> archetypes,
                                   content::Diagnostics& faults);

}  // namespace throng::sim
