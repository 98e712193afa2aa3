/// Random commands, made from the schema, so that a new one is tried as soon as it is declared.
#pragma once

#include <vector>

#include "sim/commands.hpp"
#include "sim/simulation.hpp"
#include "soak/dice.hpp"

namespace throng::soak {

/// For the tick after the one that is reported. Two players move, one has a pet, and some of those
/// who wait for the game are answered. Many of the rest are refused.
std::vector<sim::Command> random_commands(Dice& dice, const sim::WorldReport& last);

}  // namespace throng::soak
