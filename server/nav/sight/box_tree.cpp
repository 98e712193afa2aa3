#include "nav/sight/box_tree.hpp"

#include <array>
#include <span>

namespace throng::nav {
namespace {

constexpr std::size_t max_leaf_items = 4;
/// Among fewer items than this, none is set apart for its size.
constexpr std::size_t least_crowd = 64;
constexpr std::size_t bin_count = 16;
/// Below this depth nodes are simply halved, which 32-bit counts survive for 32 levels at most.
constexpr std::size_t max_chosen_depth = max_tree_depth - 32;

constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};

void merge(Bounds& box, const Bounds& other) {
  box.low = {std::min(box.low.x, other.low.x), std::min(box.low.y, other.low.y),
             std::min(box.low.z, other.low.z)};
  box.high = {std::max(box.high.x, other.high.x), std::max(box.high.y, other.high.y),
              std::max(box.high.z, other.high.z)};
}

/// Half of it. The chance that a ray meets a box goes with this.
float surface_of(const Bounds& box) {
  const Vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Returns how many were moved. It is not std::partition, whose order differs between libraries.
template <typename Holds>
std::size_t move_to_front(std::span<BoxedItem> items, Holds holds) {
  std::size_t moved = 0;
  for (BoxedItem& each : items) {
    if (holds(each)) {
      std::swap(each, items[moved++]);
    }
  }
  return moved;
}

struct Bin {
  Bounds box;
  std::size_t count = 0;

  void add(const Bounds& other, std::size_t items) {
    merge(box, other);
    count += items;
  }

  float cost() const { return surface_of(box) * static_cast<float>(count); }
};

/// The last bin on the near side of the cheapest cut. The first and last bins hold items.
std::size_t cheapest_cut(const std::array<Bin, bin_count>& bins) {
  std::array<float, bin_count> costs{};
  Bin before;
  Bin after;
  for (std::size_t bin = 0; bin + 1 < bin_count; ++bin) {
    before.add(bins[bin].box, bins[bin].count);
    after.add(bins[bin_count - 1 - bin].box, bins[bin_count - 1 - bin].count);
    costs[bin] += before.cost();
    costs[bin_count - 2 - bin] += after.cost();
  }
  return std::min_element(costs.begin(), costs.end() - 1) - costs.begin();
}

/// Moves the items of one child to the front, and returns how many they are.
std::size_t divide(std::span<BoxedItem> items) {
  // Twice the centres, which serves as well.
  Bounds centres;
  for (const BoxedItem& each : items) {
    centres.include(each.box.low + each.box.high);
  }
  // A few huge items, such as the ground under a town, would swell every node above their leaves.
  if (items.size() >= least_crowd) {
    const float least_huge = surface_of(centres) / 16;
    const std::size_t huge = move_to_front(
        items, [&](const BoxedItem& each) { return surface_of(each.box) > least_huge; });
    if (huge > 0 && huge <= items.size() / 8) {
      return huge;
    }
  }
  const Vec3 size = centres.size();
  float Vec3::*axis = size.x >= size.z ? &Vec3::x : &Vec3::z;
  axis = size.*axis >= size.y ? axis : &Vec3::y;
  if (size.*axis < 1e-6F) {
    return items.size() / 2;
  }
  const float per_metre = (bin_count - 0.5F) / size.*axis;
  const auto bin_of = [&](const BoxedItem& each) {
    return static_cast<std::uint32_t>(
        (each.box.low.*axis + each.box.high.*axis - centres.low.*axis) * per_metre);
  };
  std::array<Bin, bin_count> bins;
  for (const BoxedItem& each : items) {
    bins[bin_of(each)].add(each.box, 1);
  }
  const std::size_t cut = cheapest_cut(bins);
  return move_to_front(items, [&](const BoxedItem& each) { return bin_of(each) <= cut; });
}

/// Adds a node for these items, which lie within `all`, and those below it. Returns its box.
Bounds grow(std::vector<BoxNode>& nodes, std::span<BoxedItem> items, const BoxedItem* all,
            std::size_t depth) {
  std::array<std::span<BoxedItem>, node_children> parts{items};
  for (std::size_t next = 1; next < node_children; ++next) {
    auto& largest = *std::max_element(parts.begin(), parts.end(), [](auto left, auto right) {
      return left.size() < right.size();
    });
    if (largest.size() > max_leaf_items) {
      const std::size_t near = depth < max_chosen_depth ? divide(largest) : largest.size() / 2;
      parts[next] = largest.subspan(near);
      largest = largest.first(near);
    }
  }
  const std::size_t node = nodes.size();
  nodes.emplace_back();
  Bounds whole;
  for (std::size_t child = 0; child < node_children; ++child) {
    const std::span<BoxedItem> part = parts[child];
    Bounds box;
    if (part.size() > max_leaf_items) {
      nodes[node].children[child] = {static_cast<std::uint32_t>(nodes.size()), 0};
      box = grow(nodes, part, all, depth + 1);
    } else if (!part.empty()) {
      nodes[node].children[child] = {static_cast<std::uint32_t>(part.data() - all),
                                     static_cast<std::uint32_t>(part.size())};
      std::for_each(part.begin(), part.end(), [&](const BoxedItem& each) { merge(box, each.box); });
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      nodes[node].slabs[axis].low[child] = box.low.*axes[axis];
      nodes[node].slabs[axis].high[child] = box.high.*axes[axis];
    }
    merge(whole, box);
  }
  return whole;
}

}  // namespace

std::vector<BoxNode> build_box_tree(std::vector<BoxedItem>& items) {
  std::vector<BoxNode> nodes;
  if (!items.empty()) {
    grow(nodes, items, items.data(), 0);
  }
  return nodes;
}

}  // namespace throng::nav
