#include "tactics/influence.hpp"

#include <algorithm>

namespace throng::tactics {
namespace {

constexpr int unit = 256;
/// The furthest cell, along an axis, that a member still adds to.
constexpr int spread = static_cast<int>(influence_range_m / influence_cell_m) - 1;
constexpr int stamp_cells = 2 * spread + 1;
/// Added to cell numbers, so that none is negative.
constexpr int cell_bias = 1 << 16;

/// A cell, or a block, of one layer.
struct Square {
  FactionId faction;
  int row;
  int column;

  std::uint64_t key() const {
    return (std::uint64_t{raw(faction)} << 48U) | (static_cast<std::uint64_t>(row) << 24U) |
           static_cast<std::uint64_t>(column);
  }

  static Square from(std::uint64_t key) {
    return {static_cast<FactionId>(key >> 48U), static_cast<int>((key >> 24U) & 0xFFFFFFU),
            static_cast<int>(key & 0xFFFFFFU)};
  }
};

Square cell_at(FactionId faction, Vec2 point) {
  const auto number = [](float metres) {
    return static_cast<int>(std::floor(metres / influence_cell_m)) + cell_bias;
  };
  return {faction, number(point.z), number(point.x)};
}

using Stamp = std::array<std::array<std::uint32_t, stamp_cells>, stamp_cells>;

Stamp make_stamp() {
  Stamp stamp{};
  for (int row = 0; row < stamp_cells; ++row) {
    for (int column = 0; column < stamp_cells; ++column) {
      const float away_m = influence_cell_m * length(Vec2{static_cast<float>(column - spread),
                                                          static_cast<float>(row - spread)});
      stamp[row][column] = static_cast<std::uint32_t>(
          std::lround(unit * std::max(1 - away_m / influence_range_m, 0.0F)));
    }
  }
  return stamp;
}

/// Calls `visit(Square)` for each block that a member in `cell` adds to.
template <typename Visit>
void for_blocks_round(const Square& cell, const Visit& visit) {
  for (int row = (cell.row - spread) / block_cells; row <= (cell.row + spread) / block_cells;
       ++row) {
    for (int column = (cell.column - spread) / block_cells;
         column <= (cell.column + spread) / block_cells; ++column) {
      visit(Square{cell.faction, row, column});
    }
  }
}

Row find_block(const Influence& influence, const Square& block) {
  const auto keys = influence.key.values();
  const auto found = std::lower_bound(keys.begin(), keys.end(), block.key());
  return found != keys.end() && *found == block.key() ? static_cast<Row>(found - keys.begin())
                                                      : no_row;
}

void add_member(Influence& influence, const Square& cell, const Square& block) {
  static const Stamp stamp = make_stamp();
  auto& cells = influence.cells.edit(find_block(influence, block));
  // The stamp's first row and column, counted from the block's.
  const int top = cell.row - spread - block.row * block_cells;
  const int left = cell.column - spread - block.column * block_cells;
  for (int row = std::max(top, 0); row < std::min(top + stamp_cells, block_cells); ++row) {
    for (int column = std::max(left, 0); column < std::min(left + stamp_cells, block_cells);
         ++column) {
      cells[row * block_cells + column] += stamp[row - top][column - left];
    }
  }
}

}  // namespace

float influence_at(const Influence& influence, FactionId faction, Vec2 point) {
  const Square cell = cell_at(faction, point);
  const Row block =
      find_block(influence, {faction, cell.row / block_cells, cell.column / block_cells});
  const int within = (cell.row % block_cells) * block_cells + cell.column % block_cells;
  return block == no_row ? 0 : static_cast<float>(influence.cells[block][within]) / unit;
}

void renumber_layers(const Influence& from, Influence& to, FunctionRef<FactionId(FactionId)> heir) {
  std::vector<std::pair<std::uint64_t, Row>> blocks;
  for (Row row = 0; row < from.rows(); ++row) {
    Square block = Square::from(from.key[row]);
    block.faction = heir(block.faction);
    if (block.faction != FactionId::none) {
      blocks.emplace_back(block.key(), row);
    }
  }
  std::sort(blocks.begin(), blocks.end());
  to.resize(0);
  for (const auto& [key, row] : blocks) {
    to.cells.set(to.append_row(), from.cells[row]);
    to.key.set(to.rows() - 1, key);
  }
}

void InfluenceMapper::update(Influence& influence, const Entities& entities,
                             senses::FactionSet factions, const Moment& now) {
  if (factions == 0 ||
      (raw(now.tick) - 1) % std::max<std::uint64_t>(now.ticks_in(influence_period_s), 1) != 0) {
    return;
  }
  sources_.clear();
  blocks_.clear();
  for (Row row = 0; row < entities.rows(); ++row) {
    if ((senses::only(entities.faction[row]) & factions) != 0 && is_somebody(entities.kind[row])) {
      const Square cell = cell_at(entities.faction[row], flat(entities.position[row]));
      sources_.push_back(cell.key());
      for_blocks_round(cell, [&](const Square& block) { blocks_.push_back(block.key()); });
    }
  }
  std::sort(blocks_.begin(), blocks_.end());
  blocks_.erase(std::unique(blocks_.begin(), blocks_.end()), blocks_.end());
  influence.resize(0);
  for (const std::uint64_t key : blocks_) {
    influence.key.set(influence.append_row(), key);
  }
  for (const std::uint64_t source : sources_) {
    const Square cell = Square::from(source);
    for_blocks_round(cell, [&](const Square& block) { add_member(influence, cell, block); });
  }
}

}  // namespace throng::tactics
