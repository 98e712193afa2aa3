/// Names for entities, moments and definitions, as distinct types.
#pragma once

#include <cstdint>
#include <type_traits>

namespace throng::inline core {

/// Given by the server and never reused. Below 2^53, so that JSON holds it exactly.
enum class EntityId : std::uint64_t { none = 0 };

/// Tick 0 is the world as loaded; the first step makes tick 1.
enum class Tick : std::uint64_t {};

/// Positions in the content's lists of definitions.
enum class ArchetypeId : std::uint16_t { none = 0xFFFF };
enum class FactionId : std::uint16_t { none = 0xFFFF };
enum class StateId : std::uint16_t { none = 0xFFFF };

/// The kinds of off-mesh link.
enum class LinkKind : std::uint8_t { none, jump, ladder, teleport };

/// A position in a table. Rows are reused, so a stored row is checked against an id.
using Row = std::uint32_t;
constexpr Row no_row = 0xFFFFFFFF;

/// The integer inside an id or another enumeration.
template <typename Enum>
constexpr std::underlying_type_t<Enum> raw(Enum value) {
  return static_cast<std::underlying_type_t<Enum>>(value);
}

constexpr Tick operator+(Tick tick, std::uint64_t count) {
  return Tick{raw(tick) + count};
}

constexpr std::uint64_t operator-(Tick later, Tick earlier) {
  return raw(later) - raw(earlier);
}

/// `tick` by a clock that reads `is` when its own reads `was`. The first tick and the last stand
/// for "not yet" and "never", and stay. What came before that clock began is put at its beginning.
constexpr Tick rebased(Tick tick, Tick was, Tick is) {
  if (raw(tick) == 0 || raw(tick) == UINT64_MAX) {
    return tick;
  }
  if (tick >= was) {
    return tick - was < UINT64_MAX - raw(is) ? is + (tick - was) : Tick{UINT64_MAX};
  }
  return Tick{was - tick < raw(is) ? raw(is) - (was - tick) : 1};
}

}  // namespace throng::inline core
