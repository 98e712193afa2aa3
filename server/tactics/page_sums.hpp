/// The vector kernels of influence. A lane is a plot, so any vector width gives the same result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "nav/terrain/plot_tile.hpp"

namespace throng::tactics {

/// Values are whole numbers of this fraction of 1, in two's complement, up to `most_units`.
constexpr float units_in_one = 4096;
constexpr std::int32_t most_units = 1 << 30;
constexpr int weight_bits = 8;

using Page = std::array<std::uint32_t, nav::cells_per_tile>;

/// What a source of full weight, `1 << weight_bits`, gives to some plots that follow one another.
struct Line {
  std::array<std::uint16_t, nav::tile_side> weights{};
  /// From the source's own tile.
  std::int8_t across = 0;
  std::int8_t along = 0;
  std::uint8_t page = 0;
  std::uint8_t place = 0;
  /// On open ground: a bit for each weight that is not 0.
  std::uint16_t mask = 0;
};

/// `units` is of a strength that `any_strength` allows.
void add_lines(Page& page, std::span<const Line> lines, std::int32_t units);

/// Moves each value towards its target, and keeps `share` of the difference, rounded towards 0.
/// Returns whether any is then not 0.
bool ease_page(Page& page, const Page& targets, float share);

}  // namespace throng::tactics
