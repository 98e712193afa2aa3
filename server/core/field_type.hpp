/// The shapes that a field of a state table may have: one scalar, or a fixed number of them. No
/// shape has padding, so a field's bytes are exactly its value.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "core/vec.hpp"

namespace throng::inline core {

/// Keyframes store these numbers: never renumber them.
enum class Scalar : std::uint8_t { u8 = 1, u16 = 2, u32 = 3, u64 = 4, f32 = 5, text = 6 };

/// 0 for a number that is no Scalar.
constexpr std::size_t size_of(Scalar scalar) {
  switch (scalar) {
    case Scalar::u8:
    case Scalar::text:
      return 1;
    case Scalar::u16:
      return 2;
    case Scalar::u32:
    case Scalar::f32:
      return 4;
    case Scalar::u64:
      return 8;
  }
  return 0;
}

struct FieldType {
  Scalar scalar = Scalar::u8;
  std::uint32_t count = 1;

  constexpr std::size_t size() const { return size_of(scalar) * count; }
  bool operator==(const FieldType&) const = default;
};

/// A string of at most `capacity` bytes with no NUL in it, padded with NULs.
template <std::size_t capacity>
struct Text {
  std::array<char, capacity> characters{};

  static Text from(std::string_view text) {
    Text result;
    text.copy(result.characters.data(), capacity);
    return result;
  }

  std::string_view view() const {
    const std::string_view all(characters.data(), capacity);
    return all.substr(0, all.find('\0'));
  }
};

/// The shape of T. It is defined only for the types that a column may hold.
template <typename T>
struct FieldTypeOf;

template <typename T>
requires(std::is_unsigned_v<T> && !std::is_same_v<T, bool>) struct FieldTypeOf<T> {
  static constexpr FieldType value{static_cast<Scalar>(std::bit_width(sizeof(T))), 1};
};

template <typename T>
requires std::is_enum_v<T>
struct FieldTypeOf<T> : FieldTypeOf<std::underlying_type_t<T>> {
};

template <>
struct FieldTypeOf<float> {
  static constexpr FieldType value{Scalar::f32, 1};
};

template <typename T, std::size_t count>
struct FieldTypeOf<std::array<T, count>> {
  static constexpr FieldType value{FieldTypeOf<T>::value.scalar,
                                   FieldTypeOf<T>::value.count* count};
};

template <>
struct FieldTypeOf<Vec2> : FieldTypeOf<std::array<float, 2>> {};

template <>
struct FieldTypeOf<Vec3> : FieldTypeOf<std::array<float, 3>> {};

template <std::size_t capacity>
struct FieldTypeOf<Text<capacity>> {
  static constexpr FieldType value{Scalar::text, capacity};
};

}  // namespace throng::inline core
