/// A tick's entities and events as JSON Lines, for `--trace` and `--events`.
#pragma once

#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "sim/simulation.hpp"

namespace throng::cli {

/// A line for each entity: world by world, and in id order.
void write_trace(const sim::TickReport& report, OutputFile& file);

JsonObject event_line(Tick tick, const std::string& instance, const Event& event);

/// A line for each event, in the order in which they happened.
void write_events(const sim::TickReport& report, OutputFile& file);

}  // namespace throng::cli
