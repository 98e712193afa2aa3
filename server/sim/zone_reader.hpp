/// Reads the world file's `zones`.
#pragma once

#include "content/fields.hpp"
#include "sim/zones.hpp"

namespace throng::sim {

/// A grid is cut from the map, which is read later.
struct ZoningDraft {
  Zoning zoning;
  /// 0 unless it is a grid.
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

  Zoning fit(const Bounds& ground) const;
};

ZoningDraft read_zoning(content::Fields& world);

}  // namespace throng::sim
