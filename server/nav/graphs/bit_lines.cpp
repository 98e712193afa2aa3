#include "nav/graphs/bit_lines.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// Moves each bit `cells` along the way of travel.
template <int Step>
std::uint64_t shifted(std::uint64_t bits, unsigned cells) {
  return Step > 0 ? bits << cells : bits >> cells;
}

}  // namespace

BitLines::BitLines(std::uint32_t lines, std::uint32_t cells_per_line)
    : line_count_(lines), line_words_((cells_per_line + 63) / 64), open_(lines * line_words_) {
  jumps_[0].resize(open_.size());
  jumps_[1].resize(open_.size());
}

void BitLines::find_jumps(std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t line = std::max(first, 2U) - 1; line < std::min(end + 1, line_count_ - 1);
       ++line) {
    find_line_jumps<1>(line);
    find_line_jumps<-1>(line);
  }
}

template <int Step>
void BitLines::find_line_jumps(std::uint32_t line) {
  // Words are taken against the way of travel, since what a cell leads to lies ahead of it.
  std::uint64_t carried = 0;
  for (std::size_t left = line_words_; left > 0; --left) {
    const std::size_t word = line * line_words_ + (Step > 0 ? left - 1 : line_words_ - left);
    const auto wall_ends = [&](std::size_t beside) {
      const std::uint64_t earlier = left > 1 ? shifted<-Step>(open_[beside - Step], 63) : 0;
      return open_[beside] & ~(shifted<Step>(open_[beside], 1) | earlier);
    };
    const std::uint64_t points =
        open_[word] & (wall_ends(word - line_words_) | wall_ends(word + line_words_));
    // Each jump point spreads back over the open cells before it, twice as far each round.
    std::uint64_t clear = open_[word];
    std::uint64_t reached = points | (carried & clear);
    for (unsigned cells = 1; cells < 64; cells *= 2) {
      reached |= clear & shifted<-Step>(reached, cells);
      clear &= shifted<-Step>(clear, cells);
    }
    jumps_[Step > 0][word] = {points | ~open_[word], shifted<-Step>(reached, 1) | carried};
    carried = shifted<Step>(reached, 63);
  }
}

}  // namespace throng::nav
