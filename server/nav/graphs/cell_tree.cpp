#include "nav/graphs/cell_tree.hpp"

#include <new>

namespace throng::nav {

void CellTree::start(const Grid& grid, std::uint32_t root) {
  reached_ += 2;
  if (capacity_ < grid.kinds().size() || reached_ == 0) {
    capacity_ = 0;
    nodes_.reset(static_cast<Node*>(std::calloc(grid.kinds().size(), sizeof(Node))));
    if (!nodes_) {
      throw std::bad_alloc();
    }
    capacity_ = grid.kinds().size();
    reached_ = 2;
  }
  // Ties are counted in about sixteenths of a step.
  tie_shift_ = static_cast<unsigned>(std::bit_width(grid.least_toll().straight / 16));
  open_.clear();
  reach(root, root, 0, 0);
}

}  // namespace throng::nav
