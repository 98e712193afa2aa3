/// What is true of an entity in a fight, as bits that every system and every client may read.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace throng::inline core {

using Flags = std::uint16_t;

namespace flag {

// Effects give the first eight. Snapshots hold these numbers: never renumber them.
constexpr Flags stunned = 1U << 0U;
constexpr Flags rooted = 1U << 1U;
constexpr Flags silenced = 1U << 2U;
constexpr Flags feared = 1U << 3U;
constexpr Flags taunted = 1U << 4U;
constexpr Flags fixated = 1U << 5U;
constexpr Flags hidden = 1U << 6U;
constexpr Flags invulnerable = 1U << 7U;
constexpr Flags engaged = 1U << 8U;
constexpr Flags evading = 1U << 9U;
constexpr Flags casting = 1U << 10U;

constexpr Flags of_effects = 0xFF;

}  // namespace flag

constexpr std::array<std::string_view, 11> flag_names{
    "stunned", "rooted",       "silenced", "feared",  "taunted", "fixated",
    "hidden",  "invulnerable", "engaged",  "evading", "casting"};

}  // namespace throng::inline core
