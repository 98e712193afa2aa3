/// Sorts boxes into a bounding volume hierarchy. The result depends on the boxes and their order
/// alone, whichever standard library is used.
#pragma once

#include <array>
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

constexpr std::size_t node_children = 4;

/// The boxes of up to four children, laid out to be tested side by side. One that is absent is
/// empty.
struct alignas(64) BoxNode {
  /// A lane for each child. Each is plain float arithmetic, on any processor.
  using Planes = float __attribute__((vector_size(node_children * sizeof(float))));

  struct Slab {
    Planes low;
    Planes high;
  };

  struct Child {
    /// A leaf's first item, or else a node.
    std::uint32_t first;
    /// 0 unless it is a leaf.
    std::uint32_t count;
  };

  /// By axis.
  std::array<Slab, 3> slabs;
  std::array<Child, node_children> children;
};

/// Puts `items` in the leaves' order. The root is first, and there is none if there are no items.
std::vector<BoxNode> build_box_tree(std::vector<BoxedItem>& items);

}  // namespace throng::nav
