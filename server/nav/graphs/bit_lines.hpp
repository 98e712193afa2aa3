/// A grid's rows, or its columns, as bits, so that a jump along one passes 64 cells at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::nav {

/// A jump point is an open cell at which a wall on either hand of the traveller has just ended. In
/// the functions that take it, `Step` is the way along the line: 1 or -1.
class BitLines {
 public:
  BitLines() = default;
  /// All blocked. The first and last line, and each line's first and last cell, must stay so.
  BitLines(std::uint32_t lines, std::uint32_t cells_per_line);

  std::uint32_t line_count() const { return line_count_; }
  /// What `bit_of` gains from one line to the next.
  std::size_t line_bits() const { return line_words_ * 64; }
  std::size_t bit_of(std::uint32_t line, std::uint32_t cell) const {
    return line * line_bits() + cell;
  }

  void set_open(std::size_t bit, bool open) {
    std::uint64_t& word = open_[bit / 64];
    word = (word & ~(std::uint64_t{1} << (bit % 64))) | (std::uint64_t{open} << (bit % 64));
  }

  /// Brings the jumps up to date after `set_open` on lines from `first` up to, but without, `end`.
  void find_jumps(std::uint32_t first, std::uint32_t end);

  bool is_open(std::size_t bit) const { return ((open_[bit / 64] >> (bit % 64)) & 1U) != 0; }

  std::span<const std::uint64_t> open_words(std::uint32_t line) const {
    return {open_.data() + line * line_words_, line_words_};
  }

  /// Whether a jump point comes before any wall, beyond the open cell at `bit`.
  template <int Step>
  bool leads_to_jump(std::size_t bit) const {
    return ((jumps<Step>()[bit / 64].leads >> (bit % 64)) & 1U) != 0;
  }

  /// The steps from the open cell at `bit` to the next jump point or blocked cell.
  template <int Step>
  std::uint32_t steps_to_stop(std::size_t bit) const {
    const std::size_t first = bit + Step;
    const Jumps* word = jumps<Step>() + first / 64;
    const std::uint32_t skipped = Step > 0 ? first % 64 : 63 - first % 64;
    std::uint64_t stops = Step > 0 ? word->stops >> skipped : word->stops << skipped;
    std::uint32_t steps = 1;
    for (std::uint32_t passed = 64 - skipped; stops == 0; passed = 64) {
      steps += passed;
      word += Step;
      stops = word->stops;
    }
    return steps + (Step > 0 ? std::countr_zero(stops) : std::countl_zero(stops));
  }

 private:
  struct Jumps {
    std::uint64_t stops = ~std::uint64_t{0};
    std::uint64_t leads = 0;
  };

  template <int Step>
  const Jumps* jumps() const {
    return jumps_[Step > 0].data();
  }

  template <int Step>
  void find_line_jumps(std::uint32_t line);

  std::uint32_t line_count_ = 0;
  std::size_t line_words_ = 0;
  std::vector<std::uint64_t> open_;
  /// Backwards, and forwards.
  std::array<std::vector<Jumps>, 2> jumps_;
};

}  // namespace throng::nav
