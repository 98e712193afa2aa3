/// Random worlds. All have the same names, so that any command or brain may fit any of them.
#pragma once

#include <string>

#include "sim/load.hpp"
#include "soak/dice.hpp"

namespace throng::soak {

/// Of the square, round the origin, that the ground covers.
constexpr float half_side_m = 30;

/// A world with nobody in it, on one of a few maps.
sim::Package random_ground(Dice& dice);

/// The text of a world file for that ground. It loads.
std::string random_world(Dice& dice, const sim::Package& ground);

}  // namespace throng::soak
