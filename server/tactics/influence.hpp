/// A layer for each faction that says how strongly it is present at a place. A member adds 1 to its
/// own cell, falling in a straight line to 0 at `influence_range_m`, whatever the walls and floors.
/// Only blocks near members are stored, in whole numbers, so the order of adding cannot matter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/entities.hpp"
#include "core/function_ref.hpp"
#include "core/moment.hpp"
#include "senses/factions.hpp"

namespace throng::tactics {

constexpr float influence_cell_m = 4;
constexpr float influence_range_m = 20;
constexpr float influence_period_s = 0.25F;
constexpr int block_cells = 16;

/// Ascending by key.
struct Influence : Table {
  Influence() : Table("influence") {}

  /// The faction, and the block's row and column.
  Column<std::uint64_t> key{*this, "key"};
  /// In 256ths.
  Column<std::array<std::uint32_t, std::size_t{block_cells} * block_cells>> cells{*this, "cells"};
};

float influence_at(const Influence& influence, FactionId faction, Vec2 point);

/// Fills `to` with the layers of `from`, each under its faction's heir, if that is not `none`.
void renumber_layers(const Influence& from, Influence& to, FunctionRef<FactionId(FactionId)> heir);

/// Holds only scratch space.
class InfluenceMapper {
 public:
  /// Redraws the layers of `factions`, at the first tick and then once a period.
  void update(Influence& influence, const Entities& entities, senses::FactionSet factions,
              const Moment& now);

 private:
  std::vector<std::uint64_t> sources_;
  std::vector<std::uint64_t> blocks_;
};

}  // namespace throng::tactics
