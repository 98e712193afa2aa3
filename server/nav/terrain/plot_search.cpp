#include "nav/terrain/plot_search.hpp"

#include <algorithm>

namespace throng::nav {

std::uint32_t PlotSearch::sheet_of(const Plots& plots, TileKey key) {
  for (auto place = static_cast<std::uint32_t>(sheets_.size()); place-- > 0;) {
    if (sheets_[place].key == key) {
      return place;
    }
  }
  Sheet& sheet = sheets_.emplace_back(
      Sheet{key, &plots.tile(key), &plots.steps(key), static_cast<std::uint32_t>(places_.size())});
  sheet.beside.fill(unknown);
  places_.resize(places_.size() + sheet.tile->plots.size(), unknown);
  return static_cast<std::uint32_t>(sheets_.size() - 1);
}

std::uint32_t PlotSearch::node_of(const Sheet& sheet, std::uint16_t index, const Rules& rules) {
  std::uint32_t& place = places_[sheet.first + index];
  if (place == unknown) {
    place = static_cast<std::uint32_t>(nodes_.size());
    const Plot& plot = sheet.tile->plots[index];
    nodes_.push_back(
        {.id = {sheet.key, index}, .plot = &plot, .toll = rules.toll({sheet.key, index}, plot)});
    is_done_.push_back(false);
  }
  return place;
}

void PlotSearch::run(const Plots& plots, PlotId start, const Rules& rules) {
  sheets_.clear();
  places_.clear();
  nodes_.clear();
  is_done_.clear();
  const std::uint32_t first_sheet = sheet_of(plots, start.tile);
  const std::uint32_t first_node = node_of(sheets_[first_sheet], start.index, rules);
  nodes_[first_node].cost = 0;
  open_.assign(1, {0, first_node, first_sheet});
  while (!open_.empty()) {
    std::pop_heap(open_.begin(), open_.end());
    const Open next = open_.back();
    open_.pop_back();
    if (is_done_[next.node]) {
      continue;
    }
    is_done_[next.node] = true;
    const Node from = nodes_[next.node];
    if (!rules.visit(from)) {
      return;
    }
    sheets_[next.sheet].steps->for_steps(from.id.index, [&](const PlotStep& step) {
      if (sheets_[next.sheet].beside[step.tile] == unknown) {
        const std::uint32_t found = sheet_of(plots, step.from(from.id.tile).tile);
        sheets_[next.sheet].beside[step.tile] = found;
      }
      const std::uint32_t sheet = sheets_[next.sheet].beside[step.tile];
      const std::uint32_t node = node_of(sheets_[sheet], step.index, rules);
      Node& to = nodes_[node];
      const std::uint64_t cost = from.cost + step.length * (std::uint64_t{from.toll} + to.toll) / 2;
      if (to.toll > 0 && cost < to.cost && !is_done_[node]) {
        to.cost = cost;
        to.parent = next.node;
        open_.push_back({cost + rules.guess(*to.plot), node, sheet});
        std::push_heap(open_.begin(), open_.end());
      }
    });
  }
}

void PlotSearch::flood(const Plots& plots, PlotId start, std::uint32_t limit,
                       FunctionRef<void(const Node&)> visit) {
  run(plots, start,
      {[](PlotId, const Plot&) { return 1U; }, [](const Plot&) { return std::uint64_t{0}; },
       [&](const Node& node) {
         if (node.cost <= limit) {
           visit(node);
         }
         return node.cost <= limit;
       }});
}

}  // namespace throng::nav
