/// 64-bit hashes that are the same on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace throng::inline core {

/// XXH3 of the bytes.
std::uint64_t hash_bytes(const void* data, std::size_t size);

inline std::uint64_t hash_bytes(std::string_view bytes) {
  return hash_bytes(bytes.data(), bytes.size());
}

/// Spreads every bit of `value` over the result, one to one (the finaliser of SplitMix64).
constexpr std::uint64_t mix(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
  value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
  return value ^ (value >> 31U);
}

/// Extends `hash` by `value`. The order of the values matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  return mix(mix(hash + 0x9E3779B97F4A7C15U) ^ value);
}

/// Sixteen hexadecimal digits: the form in which users see a hash.
std::string to_hex(std::uint64_t hash);

}  // namespace throng::inline core
