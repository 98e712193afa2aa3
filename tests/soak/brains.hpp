/// Random brains, made from the lists of tasks and words, so that a new one is tried as soon as it
/// is declared. They use the names that `worlds.cpp` defines, and need not compile.
#pragma once

#include <string>

#include "mind/task.hpp"
#include "soak/dice.hpp"

namespace throng::soak {

/// As YAML on one line.
std::string random_brain(Dice& dice, mind::Doer doer);

}  // namespace throng::soak
