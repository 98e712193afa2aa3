/// A bit for each patch of ground on which somebody stands, to tell at a glance that nobody is
/// near. The pattern repeats across the map, so it can only err towards somebody.
#pragma once

#include <cstdint>
#include <vector>

#include "core/vec.hpp"

namespace throng::senses {

class Occupancy {
 public:
  void clear() { words_.assign(std::size_t{side} * words_per_line, 0); }

  void add(Vec2 point) {
    std::uint64_t* line = &words_[line_at(patch_of(point.z))];
    const std::uint32_t column = patch_of(point.x) % side;
    line[column / 64] |= std::uint64_t{1} << (column % 64);
    line[side / 64] = line[0];
  }

  bool may_have_any(Vec2 centre, float radius_m) const {
    if (radius_m > 30 * patch_m) {
      return true;
    }
    // The same count for every centre keeps the loop predictable.
    const auto count = static_cast<std::uint32_t>(radius_m * (2 / patch_m)) + 2;
    const std::uint32_t column = patch_of(centre.x - radius_m) % side;
    const std::uint32_t first_line = patch_of(centre.z - radius_m);
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    for (std::uint32_t line = first_line; line < first_line + count; ++line) {
      low |= words_[line_at(line) + column / 64];
      high |= words_[line_at(line) + column / 64 + 1];
    }
    const std::uint64_t from_column = low >> (column % 64) | high << 1U << (63 - column % 64);
    return (from_column & ((std::uint64_t{1} << count) - 1)) != 0;
  }

 private:
  static constexpr float patch_m = 16;
  static constexpr std::uint32_t side = 256;
  /// The last word of a line repeats its first.
  static constexpr std::uint32_t words_per_line = side / 64 + 1;

  /// In doubles, the bias costs no precision.
  static std::uint32_t patch_of(float metres) {
    return static_cast<std::uint32_t>(static_cast<double>(metres / patch_m) + (1U << 24U));
  }

  static std::size_t line_at(std::uint32_t line) {
    return std::size_t{line % side} * words_per_line;
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace throng::senses
