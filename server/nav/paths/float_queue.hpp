/// The open list of a search on the mesh, whose keys fit in half the bytes of those on a grid.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

namespace throng::nav {

/// Gives the least key first, and of equal keys the lowest node. Keys are not negative.
class FloatQueue {
 public:
  void clear() { heap_.clear(); }
  bool empty() const { return heap_.empty(); }
  float least_key() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(heap_.front() >> 32U));
  }

  void push(float key, std::uint32_t node) {
    heap_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(key)} << 32U | node);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  std::uint32_t pop() {
    std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
    const auto node = static_cast<std::uint32_t>(heap_.back());
    heap_.pop_back();
    return node;
  }

 private:
  std::vector<std::uint64_t> heap_;
};

}  // namespace throng::nav
