#include "nav/terrain/plot_flood.hpp"

#include <cstring>

namespace throng::nav {

void PlotFlood::lay_out(const Plots& plots, PlotId start, std::uint32_t limit) {
  const int cell = start.index < cells_per_tile ? start.index : plots[start].cell;
  const int column = cell % tile_side;
  const int line = cell / tile_side;
  // The cell past the last that can be reached is looked at too.
  const int reach = static_cast<int>(limit / straight_step) + 1;
  const TileKey first{(column - reach) >> 4, (line - reach) >> 4};
  low_ = start.tile + first;
  tiles_ = {((column + reach) >> 4) - first.x + 1, ((line + reach) >> 4) - first.z + 1};
  first_line_ = line - reach + 1 - first.z * tile_side;
  last_line_ = line + reach - 1 - first.z * tile_side;

  ways_.resize(static_cast<std::size_t>(tiles_.x * tiles_.z) * cells_per_tile);
  for (TileKey key = low_; key.z < low_.z + tiles_.z; ++key.z) {
    for (key.x = low_.x; key.x < low_.x + tiles_.x; ++key.x) {
      const StepTile& steps = plots.steps(key);
      for (int each = 0; each < tile_side; ++each) {
        std::memcpy(&ways_[node_at(key, 0, each)],
                    &steps.ways[static_cast<std::size_t>(each) * tile_side],
                    tile_side * sizeof(ways_[0]));
      }
    }
  }
  unreached_ = static_cast<std::uint16_t>(limit + 1);
  lengths_.resize(ways_.size());
  for (auto each = lengths_.begin(); each != lengths_.end(); each += tile_side) {
    std::fill_n(each, tile_side, std::uint16_t{unreached_});
  }
  others_.clear();
  other_nodes_.resize(std::max(other_nodes_.size(), ways_.size() / cells_per_tile));
  for (std::vector<std::uint32_t>& nodes : other_nodes_) {
    nodes.clear();
    nodes.reserve(cells_per_tile);
  }
  straight_.front = straight_.back = diagonal_.front = diagonal_.back = 0;
  make_room();
}

/// A node enters each queue at most once.
void PlotFlood::make_room() {
  for (Queue* queue : {&straight_, &diagonal_}) {
    queue->items.resize(std::max(queue->items.size(), lengths_.size() + 2));
  }
}

std::uint32_t PlotFlood::node_of(PlotId plot) {
  if (plot.index < cells_per_tile) {
    return node_at(plot.tile, plot.index % tile_side, plot.index / tile_side);
  }
  std::vector<std::uint32_t>& nodes =
      other_nodes_[(plot.tile.z - low_.z) * tiles_.x + plot.tile.x - low_.x];
  const std::size_t place = plot.index - cells_per_tile;
  nodes.resize(std::max(nodes.size(), place + 1));
  if (nodes[place] == 0) {
    nodes[place] = static_cast<std::uint32_t>(lengths_.size());
    others_.push_back(plot);
    lengths_.push_back(unreached_);
    make_room();
  }
  return nodes[place];
}

PlotId PlotFlood::plot_of(std::uint32_t node) const {
  if (node >= ways_.size()) {
    return others_[node - ways_.size()];
  }
  const int column = static_cast<int>(node) % (tiles_.x * tile_side);
  const int line = static_cast<int>(node) / (tiles_.x * tile_side);
  return {low_ + TileKey{column / tile_side, line / tile_side},
          static_cast<std::uint16_t>(line % tile_side * tile_side + column % tile_side)};
}

void PlotFlood::take_other_steps(const Plots& plots, Open from) {
  const PlotId plot = plot_of(from.node);
  for (const auto& [index, step] : plots.steps(plot.tile).others_of(plot.index)) {
    const Open to{node_of(step.from(plot.tile)), from.length + step.length};
    if (to.length < lengths_[to.node]) {
      lengths_[to.node] = static_cast<std::uint16_t>(to.length);
      Queue& queue = step.length == straight_step ? straight_ : diagonal_;
      queue.items[queue.back++] = to;
    }
  }
}

void PlotFlood::run(const Plots& plots, PlotId start, std::uint32_t limit) {
  lay_out(plots, start, limit);
  const int width = tiles_.x * tile_side;
  const std::uint32_t first = node_of(start);
  lengths_[first] = 0;
  straight_.items[straight_.back++] = {first, 0};
  for (;;) {
    Queue& queue = straight_.least() <= diagonal_.least() ? straight_ : diagonal_;
    // From there, no step ends within the limit.
    if (queue.least() > limit || queue.least() + straight_step > limit) {
      return;
    }
    const Open from = queue.items[queue.front++];
    if (from.length != lengths_[from.node]) {
      continue;
    }
    const bool is_first = from.node < ways_.size();
    const unsigned ways = is_first ? ways_[from.node] : StepTile::has_others;
    // It has no branch, since which steps gain is anybody's guess.
    const auto step_into = [&](Queue& into, unsigned first_way, std::uint32_t length) {
      Open* back = &into.items[into.back];
      std::uint16_t* lengths = lengths_.data();
#pragma GCC unroll 4
      for (unsigned way = first_way; way < first_way + 4; ++way) {
        const std::uint32_t node = from.node + step_ways[way].z * width + step_ways[way].x;
        const std::uint32_t known = lengths[node];
        const std::uint32_t gains = ways >> way & static_cast<std::uint32_t>(length < known);
        lengths[node] = static_cast<std::uint16_t>(known + gains * (length - known));
        *back = {node, length};
        back += gains;
      }
      into.back = back - into.items.data();
    };
    if (is_first) {
      step_into(straight_, 0, from.length + straight_step);
      step_into(diagonal_, 4, from.length + diagonal_step);
    }
    if ((ways & StepTile::has_others) != 0) {
      take_other_steps(plots, from);
    }
  }
}

}  // namespace throng::nav
