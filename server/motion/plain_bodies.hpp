/// The vector kernel that makes the bodies of plain walkers, which most are: on their feet, with no
/// steer, and not held up. It is a shortcut through `Crowd::fill_bodies`, and agrees with that bit
/// for bit: the rejoin test's twin does without it.
#pragma once

#include "core/row_block.hpp"
#include "motion/bodies.hpp"
#include "motion/kinetics.hpp"
#include "motion/steers.hpp"

namespace throng::motion {

/// Those that are on their feet, off any link, and have no steer.
inline RowBlock plain_rows(const Arena& arena, const Steers& steers, RowBlock block) {
  return block.only(~(pick_with_bits(&arena.entities.stance[block.first]) |
                      pick_with_bits(&arena.entities.link[block.first]) |
                      steers.among(block.first)));
}

/// Returns those of the `plain` rows whose bodies it has filled.
std::uint64_t fill_plain_bodies(const Arena& arena, RowBlock plain, Bodies& bodies);

}  // namespace throng::motion
