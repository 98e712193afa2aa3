/// The town that benchmarks run on.
#pragma once

#include <cstdint>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// Flat ground at y = 0. Nine in ten points of a 24 m lattice have a slightly turned building of 8
/// to 18 m, and half of the crossings between them a crate of 1 to 2 m. Streets run along the
/// multiples of 24 m, and the crossing at the origin is clear. A larger town holds a smaller one of
/// its seed.
Level make_town(std::uint64_t seed, float size_m);

/// The same on hills.
Level make_hill_town(std::uint64_t seed, float size_m);

}  // namespace throng::nav
