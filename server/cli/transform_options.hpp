/// The flags of every command that reads a level.
#pragma once

#include <fmt/core.h>

#include <array>
#include <vector>

#include "cli/command.hpp"
#include "nav/levels/level.hpp"

namespace throng::cli {

/// `out` must outlive the options.
inline void add_transform_options(std::vector<Option>& options, nav::LevelTransform& out) {
  options.push_back(number_option("--scale", "Metres in one of the level's units (default: 1)",
                                  1e-6F, 1e6F, out.scale));
  options.push_back(
      {"--up", "y|z", "The level's up axis (default: y)", [&out](const std::string& text) {
         out.up = static_cast<nav::UpAxis>(
             parse_choice(text, std::array<std::string_view, 2>{"y", "z"}));
       }});
  options.push_back(number_option(
      "--height-scale",
      fmt::format("Metres from a height map's black to its white (default: {})", out.height_scale),
      1e-3F, max_coordinate_m, out.height_scale));
}

}  // namespace throng::cli
