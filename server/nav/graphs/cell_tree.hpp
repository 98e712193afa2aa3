/// What a search of a grid has learnt so far: the cheapest known way to each cell that it reached.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "nav/graphs/grid.hpp"
#include "nav/graphs/open_list.hpp"

namespace throng::nav {

/// The toll of the shortest way over open ground to a cell that lies so many cells off.
inline std::uint64_t octile_toll(const Grid::Toll& toll, std::int32_t x, std::int32_t z) {
  const std::uint64_t longer = std::max(std::abs(x), std::abs(z));
  const std::uint64_t shorter = std::min(std::abs(x), std::abs(z));
  return (longer - shorter) * toll.straight + shorter * toll.diagonal;
}

/// Cells are named by their slots.
class CellTree {
 public:
  /// Forgets the last search, without a pass over the cells. The root is its own parent.
  void start(const Grid& grid, std::uint32_t root);

  std::uint64_t toll(std::uint32_t slot) const { return nodes_.get()[slot].toll; }
  std::uint32_t parent(std::uint32_t slot) const { return nodes_.get()[slot].parent; }
  bool is_settled(std::uint32_t slot) const { return nodes_.get()[slot].mark == reached_ + 1; }

  /// Whether a way at this toll would be the cheapest yet.
  bool improves(std::uint32_t slot, std::uint64_t toll) const {
    const Node& node = nodes_.get()[slot];
    return node.mark < reached_ || toll < node.toll;
  }

  /// `ahead` is a toll that the rest of the way cannot beat. Of equal ways, that with the least
  /// ahead goes first.
  void reach(std::uint32_t slot, std::uint32_t parent, std::uint64_t toll, std::uint64_t ahead) {
    nodes_.get()[slot] = {toll, parent, reached_};
    open_.push(toll + ahead, static_cast<std::uint32_t>(ahead >> tie_shift_), slot);
  }

  /// Settles the most promising cell. There must be one, as there is while a goal in the root's
  /// component is unsettled.
  std::uint32_t settle_next() {
    std::uint32_t slot = open_.pop();
    while (is_settled(slot)) {
      slot = open_.pop();
    }
    nodes_.get()[slot].mark = reached_ + 1;
    return slot;
  }

 private:
  struct Node {
    std::uint64_t toll;
    std::uint32_t parent;
    std::uint32_t mark;
  };

  struct Free {
    void operator()(Node* nodes) const { std::free(nodes); }
  };

  /// From calloc, so that the parts of a large grid that no search visits take no memory.
  std::unique_ptr<Node, Free> nodes_;
  std::size_t capacity_ = 0;
  /// The mark of this search's cells. One more marks those that are settled.
  std::uint32_t reached_ = 0;
  unsigned tie_shift_ = 0;
  OpenList open_;
};

}  // namespace throng::nav
