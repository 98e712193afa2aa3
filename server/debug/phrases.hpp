/// Numbers, entities and the values of expressions, as the debugger words them.
#pragma once

#include <string>

#include "mind/agent.hpp"
#include "sim/content.hpp"
#include "sim/state.hpp"
#include "sim/world.hpp"
#include "throng/v1/debug.pb.h"

namespace throng::debug {

using Readings = google::protobuf::RepeatedPtrField<v1::Reading>;

void add_reading(Readings& readings, std::string name, std::string value);

/// To a thousandth, or to three digits if it is smaller.
std::string phrase(float number);
std::string phrase(Vec3 point);
std::string metres(float length_m);

/// Empty for what has none.
std::string place_of(const content::Location& at);

/// Its key, or else such as `wolf #12`; `nobody` for no_row.
std::string name_of(const sim::World& world, Row row);
/// The same for one that may have gone.
std::string name_of(const sim::World& world, EntityId id);
void introduce(const sim::World& world, Mention who, v1::Acquaintance& out);

/// no_row if it has gone. Unlike a command, it finds a corpse.
Row row_of(const Entities& entities, EntityId id);

std::string phrase(const sim::World& world, content::Value value, content::Type type);

/// A copy that nobody watches, and on which evaluating leaves no mark that could change a result.
inline mind::Agent aside(mind::Agent agent) {
  agent.witness = nullptr;
  return agent;
}

}  // namespace throng::debug
