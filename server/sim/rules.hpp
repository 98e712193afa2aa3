/// What two runs must share, beside content and inputs, to give the same hashes.
#pragma once

#include <cstdint>

namespace throng::sim {

/// Raised by every change that moves a hash.
constexpr std::uint32_t rules_version = 5;

/// A hash of one fixed bake and some queries on it. It differs where Recast, Detour or the C
/// library round differently, as they do on arm64. Computed on first use, in a few milliseconds.
std::uint64_t arithmetic_fingerprint();

}  // namespace throng::sim
