/// Levels made from a seed, for the demo, tests and benchmarks. Each is a square round the origin.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nav/levels/level.hpp"

namespace throng::nav {

struct Generator {
  std::string_view kind;
  std::string_view help;
  float default_size_m;
  float least_size_m;
  float most_size_m;
  Level (*make)(std::uint64_t seed, float size_m);
};

std::span<const Generator> generators();

/// Throws an InputError that lists the kinds if there is none of this name.
const Generator& find_generator(std::string_view kind);

/// Throws an InputError for an unknown kind, or a size that is out of its range.
Level generate_level(std::string_view kind, std::uint64_t seed, float size_m);

}  // namespace throng::nav
