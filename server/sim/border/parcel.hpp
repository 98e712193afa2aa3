/// Those who are handed over travel as a small world of their own. So whatever is declared in an
/// entity's tables goes along, and the check of a keyframe serves for what arrives.
#pragma once

#include <memory>
#include <span>

#include "mind/bearings.hpp"
#include "sim/content.hpp"
#include "sim/state.hpp"

namespace throng::sim {

/// It has only the world's own blackboards, which are blank.
std::unique_ptr<State> new_parcel(const Content& content);
/// Throws an InputError if the tables do not fit together. What is in them is yet to be checked.
std::unique_ptr<State> open_parcel(const StateImage& image);

/// Leaves out what holds only initial values. It empties the parcel.
StateImage wrap_up(State& parcel);

/// With its lists, its memory and its contacts. The heir is blank, and gets no key, squad, trail or
/// route.
void copy_entity(const Content& content, State& from, Row row, State& to, Row heir);

/// The blows that they have yet to feel, and their places in the queues for plans and positions.
/// `heir_of` is no_row for those that are not meant.
void copy_errands(const State& from, State& to, FunctionRef<Row(EntityId)> heir_of);

/// Puts all that is in a sound parcel on another world's clock and rows.
void take_bearings(const mind::Bearings& bearings, const Content& content, State& parcel);

/// Returns the first row of the copy.
Row copy_run(const Table& from, Row first, Row rows, Table& to, FreeRuns& free);

}  // namespace throng::sim
