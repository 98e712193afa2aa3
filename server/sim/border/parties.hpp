/// Who crosses a border with whom: a pet with its owner, and a squad with its leader. The one that
/// the others go with is the party's head.
#pragma once

#include <vector>

#include "sim/border/frontier.hpp"

namespace throng::sim {

/// The zone that the entity should take its party to; `none` unless it is a head, and has cause.
ZoneId destination_of(const Frontier& zone, Row row);

/// Each after its owner, ascending.
using Pets = std::vector<std::pair<Row, Row>>;
Pets list_pets(const Frontier& zone);

/// The head, and then the others.
std::vector<Row> party_of(const Frontier& zone, const Pets& pets, Row head);

}  // namespace throng::sim
