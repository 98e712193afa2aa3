/// Names for what a body finds its way on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace throng::nav {

/// Bodies of one size that pay the same costs share a chart.
enum class ChartId : std::uint8_t {};
constexpr std::size_t max_charts = 255;

enum class Representation : std::uint8_t { navmesh, grid, visibility, waypoints };

constexpr std::array<std::string_view, 4> representation_names{"navmesh", "grid", "visibility",
                                                               "waypoints"};

}  // namespace throng::nav
