/// What a benchmark reports.
#pragma once

#include <functional>
#include <string>

namespace throng::bench {

struct Figure {
  std::string name;
  double ours;
  double peer;
  std::string unit;
  /// How many times better ours is, unless the figure says otherwise.
  double ratio;
};

using Report = std::function<void(const Figure&)>;

/// The walk beside DetourCrowd, sparse and dense, and then at ten times the size beside itself.
void run_crowd(const Report& report);

}  // namespace throng::bench
