/// Takes in those that another zone has handed over.
#pragma once

#include "sim/border/exporter.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

/// They are those of the letter's likenesses whose home is this zone. Each takes the row of its
/// mirror, if it has one, so that whoever was after it still is.
void take_in(const Frontier& zone, const Consequences& to, const BorderLetter& letter, ZoneId from,
             Exporter& exporter);

}  // namespace throng::sim
