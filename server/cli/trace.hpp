/// A tick's entities and events as JSON Lines or CSV, for `--trace` and `--events`.
#pragma once

#include "cli/csv_row.hpp"
#include "cli/json_object.hpp"
#include "cli/sheet.hpp"
#include "sim/simulation.hpp"

namespace throng::cli {

/// Of the entities that clients are shown.
std::vector<Row> rows_in_id_order(const Entities& entities);

JsonObject entity_line(Tick tick, const sim::View& view, Row row);

/// A line for each entity: world by world, and in id order.
void write_trace(const sim::TickReport& report, Sheet& sheet);

JsonObject event_line(Tick tick, const std::string& instance, const Event& event);

/// A line of JSON, or a row with a column for every field that such a line can have.
void write_entity(Tick tick, const sim::View& view, Row row, Sheet& sheet);
void write_event(Tick tick, const std::string& instance, const Event& event, Sheet& sheet);
std::string entity_heading();
std::string event_heading();

/// In a few words, such as `warden evade_began: leash`.
std::string describe_event(const Event& event);

/// A line for each event, in the order in which they happened.
void write_events(const sim::TickReport& report, Sheet& sheet);

}  // namespace throng::cli
