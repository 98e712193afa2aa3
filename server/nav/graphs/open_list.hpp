/// The open list of a search: a binary heap whose order is total, so ties fall the same way always.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace throng::nav {

class OpenList {
 public:
  /// A priority with the order of `value`, which must not be negative.
  static std::uint64_t priority_of(double value) { return std::bit_cast<std::uint64_t>(value); }

  bool empty() const { return heap_.empty(); }
  void clear() { heap_.clear(); }

  /// A node may be pushed again with a lower priority; the search skips its later pops.
  void push(std::uint64_t priority, std::uint32_t tie, std::uint32_t node) {
    heap_.emplace_back();
    raise(heap_.size() - 1, (Key{priority} << 64U) | (std::uint64_t{tie} << 32U) | node);
  }

  /// The node with the least priority, then the least tie, then the least number.
  std::uint32_t pop() {
    const auto node = static_cast<std::uint32_t>(heap_.front());
    const std::size_t last = heap_.size() - 1;
    // The last key nearly always belongs at the bottom, so the hole sinks without comparing to it.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
      heap_[hole] = heap_[child];
      hole = child;
    }
    if (hole != last) {
      raise(hole, heap_[last]);
    }
    heap_.pop_back();
    return node;
  }

 private:
  using Key = __uint128_t;

  void raise(std::size_t hole, Key key) {
    for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
      heap_[hole] = heap_[(hole - 1) / 2];
    }
    heap_[hole] = key;
  }

  std::vector<Key> heap_;
};

}  // namespace throng::nav
