/// A live world's state as text, for a person who is looking for a fault.
#pragma once

#include <vector>

#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// Its names, and then its row of every table that has one, as `table.field`.
std::vector<FieldValue> inspect_entity(const State& state, const Names& names, Row row);

/// The size of every table, as `table.rows`, and then the world's own fields and its doors.
std::vector<FieldValue> inspect_world(const State& state);

}  // namespace throng::sim
