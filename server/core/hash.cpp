#include "core/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

// It has XXH3 use the processor's widest vectors, to the same result.
#ifdef THRONG_HAS_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace throng::inline core {

std::uint64_t hash_bytes(const void* data, std::size_t size) {
  return XXH3_64bits(data, size);
}

std::string to_hex(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace throng::inline core
