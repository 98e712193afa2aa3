/// Flow charts of a world's brains. Each brain is a cluster, and so is each that it runs.
#pragma once

#include <string>

#include "authoring/chart.hpp"
#include "sim/content.hpp"

namespace throng::authoring {

/// `name` is a brain's, or else an archetype's. Throws an InputError if it is neither.
Chart chart_of_brain(const sim::Content& content, const std::string& name);

/// The world's own brains. If it has none, the stock ones that its archetypes use. Throws an
/// InputError if that leaves nothing.
Chart chart_of_world(const sim::Content& content);

}  // namespace throng::authoring
