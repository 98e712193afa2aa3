/// An entity as it stands, in the terms of its world's files.
#pragma once

#include "debug/phrases.hpp"

namespace throng::debug {

void portray(const sim::World& world, Row row, v1::Portrait& out);

/// The world's variables, with their prefix.
void read_world_variables(const sim::World& world, Readings& out);

}  // namespace throng::debug
