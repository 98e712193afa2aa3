/// Sorts boxes into a bounding volume hierarchy. The result depends on the boxes and their order
/// alone, whichever standard library is used.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/vec.hpp"

namespace throng::nav {

/// No leaf has more nodes above it.
constexpr std::size_t max_tree_depth = 64;

struct BoxedItem {
  Bounds box;
  std::uint32_t item = 0;
};

struct BoxNode {
  Bounds box;
  /// A leaf's first item; or else the first of two children, which lie side by side.
  std::uint32_t first = 0;
  /// 0 unless it is a leaf.
  std::uint32_t count = 0;
};

/// Puts `items` in the leaves' order. The root is first, and there is none if there are no items.
std::vector<BoxNode> build_box_tree(std::vector<BoxedItem>& items);

}  // namespace throng::nav
