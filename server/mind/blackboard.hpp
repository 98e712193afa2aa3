/// Reads and writes variables, of whatever scope and type.
#pragma once

#include <span>

#include "mind/agent.hpp"

namespace throng::mind {

Handle handle_of(const Entities& entities, Row row);

/// The first word of the block that holds the NPC's variables of that scope.
Row block_of(const Situation& world, Row row, Scope scope);

Value read_variable(const Agent& agent, Address address);

/// The same from outside any NPC, so an entity need not be remembered.
Value read_variable(const Situation& world, Row block, Address address);

/// Only numbers and timers can be added to. No NaN is ever stored, as its bits could differ
/// between compilers: a number becomes 0, and a point nowhere.
void write_variable(const Situation& world, Row block, Address address, Value value,
                    bool adds = false);

void write_initial(const Situation& world, Row block, const Board& board);
void write_settings(const Situation& world, Row block, std::span<const Setting> settings);

/// A point that is valid, or else exactly nowhere.
Vec3 tidy_point(Value value);
float tidy_number(float number);

}  // namespace throng::mind
