#include "nav/sight/box_tree.hpp"

#include <array>
#include <span>

namespace throng::nav {
namespace {

constexpr std::size_t max_leaf_items = 4;
constexpr std::size_t bin_count = 16;
/// Below this depth nodes are simply halved, which 32-bit counts survive for 32 levels at most.
constexpr std::size_t max_chosen_depth = max_tree_depth - 32;

void merge(Bounds& box, const Bounds& other) {
  box.low = {std::min(box.low.x, other.low.x), std::min(box.low.y, other.low.y),
             std::min(box.low.z, other.low.z)};
  box.high = {std::max(box.high.x, other.high.x), std::max(box.high.y, other.high.y),
              std::max(box.high.z, other.high.z)};
}

struct Bin {
  Bounds box;
  std::size_t count = 0;

  void add(const Bounds& other, std::size_t items) {
    merge(box, other);
    count += items;
  }

  /// The chance that a ray meets a box goes with its surface.
  float cost() const {
    const Vec3 size = box.size();
    return (size.x * size.y + size.y * size.z + size.z * size.x) * static_cast<float>(count);
  }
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
  // Not std::partition, whose order differs between libraries.
  std::size_t near = 0;
  for (BoxedItem& each : items) {
    if (bin_of(each) <= cut) {
      std::swap(each, items[near++]);
    }
  }
  return near;
}

void grow(std::vector<BoxNode>& nodes, std::size_t node, std::vector<BoxedItem>& all,
          std::size_t depth) {
  const std::uint32_t first = nodes[node].first;
  const std::span<BoxedItem> items(all.data() + first, nodes[node].count);
  if (items.size() <= max_leaf_items) {
    for (const BoxedItem& each : items) {
      merge(nodes[node].box, each.box);
    }
    return;
  }
  const auto near =
      static_cast<std::uint32_t>(depth < max_chosen_depth ? divide(items) : items.size() / 2);
  const auto child = static_cast<std::uint32_t>(nodes.size());
  nodes.push_back({{}, first, near});
  nodes.push_back({{}, first + near, static_cast<std::uint32_t>(items.size()) - near});
  grow(nodes, child, all, depth + 1);
  grow(nodes, child + 1, all, depth + 1);
  nodes[node] = {nodes[child].box, child, 0};
  merge(nodes[node].box, nodes[child + 1].box);
}

}  // namespace

std::vector<BoxNode> build_box_tree(std::vector<BoxedItem>& items) {
  std::vector<BoxNode> nodes;
  if (!items.empty()) {
    nodes.reserve(items.size());
    nodes.push_back({{}, 0, static_cast<std::uint32_t>(items.size())});
    grow(nodes, 0, items, 0);
  }
  return nodes;
}

}  // namespace throng::nav
