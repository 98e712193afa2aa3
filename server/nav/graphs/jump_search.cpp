#include "nav/graphs/jump_search.hpp"

namespace throng::nav {
namespace {

/// A node that is offered or left takes about two units of work, and so do this many steps along a
/// diagonal.
constexpr std::uint32_t diagonal_steps_per_node = 16;

/// A column and a row of the grid's slots, and the toll of the way there.
struct Spot {
  std::int32_t x;
  std::int32_t z;
  std::uint64_t toll;
};

/// Directions are template arguments, so that each scan compiles to its own few instructions.
class Jumper {
 public:
  Jumper(const Grid& grid, Cell to, CellTree& tree)
      : rows_(grid.rows()),
        columns_(grid.columns()),
        step_(grid.least_toll()),
        stride_(grid.stride()),
        tree_(tree),
        goal_slot_(grid.slot_of(to)),
        goal_(spot_at(goal_slot_, 0)) {}

  std::uint32_t run() {
    for (slot_ = tree_.settle_next(); slot_ != goal_slot_; slot_ = tree_.settle_next()) {
      const Spot here = spot_at(slot_, tree_.toll(slot_));
      const Spot parent = spot_at(tree_.parent(slot_), 0);
      const std::int32_t x = here.x - parent.x;
      const std::int32_t z = here.z - parent.z;
      if (x == 0 && z == 0) {
        leave_start(here);
      } else if (std::abs(x) > std::abs(z)) {
        x > 0 ? go_on<1, 0>(here) : go_on<-1, 0>(here);
      } else {
        z > 0 ? go_on<0, 1>(here) : go_on<0, -1>(here);
      }
      ++nodes_;
    }
    return 2 * (1 + nodes_ + diagonal_steps_ / diagonal_steps_per_node);
  }

 private:
  Spot spot_at(std::uint32_t slot, std::uint64_t toll) const {
    return {static_cast<std::int32_t>(slot % stride_), static_cast<std::int32_t>(slot / stride_),
            toll};
  }

  bool is_open(std::int32_t x, std::int32_t z) const { return rows_.is_open(rows_.bit_of(z, x)); }

  void leave_start(const Spot& start) {
    jump<1, 0>(start);
    jump<-1, 0>(start);
    jump<0, 1>(start);
    jump<0, -1>(start);
    slant<1, 1>(start);
    slant<1, -1>(start);
    slant<-1, 1>(start);
    slant<-1, -1>(start);
  }

  /// Leaves a jump point that was reached going (X, Z).
  template <int X, int Z>
  void go_on(const Spot& here) {
    jump<X, Z>(here);
    turn<X, Z, Z, X>(here);
    turn<X, Z, -Z, -X>(here);
  }

  template <int X, int Z, int SideX, int SideZ>
  void turn(const Spot& here) {
    if (is_open(here.x + SideX, here.z + SideZ) &&
        !is_open(here.x + SideX - X, here.z + SideZ - Z)) {
      jump<SideX, SideZ>(here);
      slant<X + SideX, Z + SideZ>(here);
    }
  }

  /// Goes diagonally, and jumps straight from each cell. Those cells never become nodes: what they
  /// find is credited to the node that the diagonal left.
  template <int X, int Z>
  void slant(Spot here) {
    while (is_open(here.x + X, here.z) && is_open(here.x, here.z + Z) &&
           is_open(here.x + X, here.z + Z)) {
      here = {here.x + X, here.z + Z, here.toll + step_.diagonal};
      ++diagonal_steps_;
      if (here.x == goal_.x && here.z == goal_.z) {
        offer(here);
        return;
      }
      jump<X, 0>(here);
      jump<0, Z>(here);
    }
  }

  template <int X, int Z>
  [[gnu::always_inline]] void jump(const Spot& from) {
    const BitLines& lines = X != 0 ? rows_ : columns_;
    const std::size_t bit = X != 0 ? lines.bit_of(from.z, from.x) : lines.bit_of(from.x, from.z);
    const bool in_line_with_goal = X != 0 ? from.z == goal_.z : from.x == goal_.x;
    const bool leads_to_jump = lines.leads_to_jump<X + Z>(bit);
    if (!leads_to_jump && !in_line_with_goal) {
      return;
    }
    auto steps = static_cast<std::int32_t>(lines.steps_to_stop<X + Z>(bit));
    const std::int32_t to_goal = (goal_.x - from.x) * X + (goal_.z - from.z) * Z;
    if (in_line_with_goal && to_goal > 0 && to_goal <= steps) {
      steps = to_goal;
    } else if (!leads_to_jump) {
      return;
    }
    offer({from.x + X * steps, from.z + Z * steps, from.toll + steps * step_.straight});
  }

  void offer(const Spot& spot) {
    const std::uint32_t slot = spot.z * stride_ + spot.x;
    if (tree_.improves(slot, spot.toll)) {
      tree_.reach(slot, slot_, spot.toll, octile_toll(step_, goal_.x - spot.x, goal_.z - spot.z));
      ++nodes_;
    }
  }

  const BitLines& rows_;
  const BitLines& columns_;
  Grid::Toll step_;
  std::uint32_t stride_;
  CellTree& tree_;
  std::uint32_t goal_slot_;
  Spot goal_;
  /// The node that is being left.
  std::uint32_t slot_ = 0;
  std::uint32_t nodes_ = 0;
  std::uint32_t diagonal_steps_ = 0;
};

}  // namespace

std::uint32_t search_by_jumps(const Grid& grid, Cell from, Cell to, CellTree& tree) {
  tree.start(grid, grid.slot_of(from));
  return Jumper(grid, to, tree).run();
}

}  // namespace throng::nav
