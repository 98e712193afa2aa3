/// What the checks of a keyframe share.
#pragma once

#include <fmt/core.h>

#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/free_runs.hpp"

namespace throng::sim {

inline void require(bool holds, const Table& table, Row row, std::string_view cause) {
  if (!holds) {
    throw InputError(
        fmt::format("the keyframe does not fit this world, or is damaged: {}, row {}: {}",
                    table.name(), row, cause));
  }
}

inline bool within(float value, float least, float most) {
  return value >= least && value <= most;
}

/// Sees that each row of a pooled table has at most one owner.
class Claims {
 public:
  Claims(const Table& pool, const FreeRows& free) : taken_(pool.rows()) {
    for (Row place = 0; place < free.rows(); ++place) {
      require(take(free.row[place]), free, place, "it frees a row twice, or one that is not there");
    }
  }

  Claims(const Table& pool, const FreeRuns& free) : taken_(pool.rows()) {
    for (Row place = 0; place < free.rows(); ++place) {
      require(take(free.first[place], free.length[place]) &&
                  (place == 0 || free.length[place - 1] <= free.length[place]),
              free, place, "it frees rows twice, out of order, or that are not there");
    }
  }

  bool take(Row first, Row count = 1) {
    for (std::size_t row = first; row < std::size_t{first} + count; ++row) {
      if (row >= taken_.size() || taken_[row]) {
        return false;
      }
      taken_[row] = true;
    }
    return true;
  }

 private:
  std::vector<bool> taken_;
};

}  // namespace throng::sim
