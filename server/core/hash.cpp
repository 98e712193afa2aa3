#include "core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

// It has XXH3 use the processor's widest vectors, to the same result.
#ifdef THRONG_HAS_XXHASH_DISPATCH
#include <immintrin.h>
#include <xxh_x86dispatch.h>
#endif

namespace throng::inline core {

#ifdef THRONG_HAS_XXHASH_DISPATCH
namespace {

/// XXH3 uses no vectors up to this size.
constexpr std::size_t max_scalar_bytes = 240;

/// The library leaves the upper halves of the vector registers in use, which slows all scalar
/// floating point from then on.
[[gnu::target("avx")]] void clear_upper_halves() {
  _mm256_zeroupper();
}

}  // namespace
#endif

std::uint64_t hash_bytes(const void* data, std::size_t size) {
  const std::uint64_t hash = XXH3_64bits(data, size);
#ifdef THRONG_HAS_XXHASH_DISPATCH
  if (size > max_scalar_bytes && __builtin_cpu_supports("avx")) {
    clear_upper_halves();
  }
#endif
  return hash;
}

std::string to_hex(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace throng::inline core
