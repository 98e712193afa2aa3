/// Random commands, made from the schema, so that a new one is tried as soon as it is declared.
#pragma once

#include <vector>

#include "sim/commands.hpp"
#include "sim/view.hpp"
#include "soak/dice.hpp"

namespace throng::soak {

/// For the tick after the one that `view` shows. Two players move, and many of the rest are
/// refused.
std::vector<sim::Command> random_commands(Dice& dice, const sim::View& view);

}  // namespace throng::soak
