/// Takes the faults out of a letter, so that one of them does not cost all else that is in it.
#pragma once

#include "sim/border/frontier.hpp"

namespace throng::sim {

struct Sifted {
  BorderLetter rest;
  std::string first_fault;
};

/// Absent if the letter is sound. A traveller stays in it if it has an id and a place to be at.
std::optional<Sifted> sift(const Frontier& zone, const BorderLetter& letter);

}  // namespace throng::sim
