/// Tells apart builds of Recast, Detour and the C library that round differently.
#pragma once

#include <cstdint>

namespace throng::nav {

/// A hash of one fixed tile's bake and of some queries on it.
std::uint64_t fingerprint();

}  // namespace throng::nav
