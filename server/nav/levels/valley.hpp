/// The demo's level.
#pragma once

#include <cstdint>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// Rolling ground that rises to hills in the north and south. Whatever the seed and size, a village
/// stands round (-90, 0, 0) and a fort round (90, 0, 0), on level ground. The fort is 48 m square,
/// with gates to the west and east, and ramps to an upper floor at y = 4 over its eastern half.
Level make_valley(std::uint64_t seed, float size_m);

}  // namespace throng::nav
