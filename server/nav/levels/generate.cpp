#include "nav/levels/generate.hpp"

#include <fmt/core.h>

#include <array>

#include "core/error.hpp"
#include "nav/levels/town.hpp"
#include "nav/levels/valley.hpp"

namespace throng::nav {

std::span<const Generator> generators() {
  static constexpr std::array<Generator, 3> all{{
      {"town", "Flat ground with a lattice of buildings and crates", 1280, 24, 8192, make_town},
      {"valley", "Hills round a village and a fort of two floors", 640, 320, 4096, make_valley},
      {"hills", "The town on rolling ground", 1280, 24, 8192, make_hill_town},
  }};
  return all;
}

const Generator& find_generator(std::string_view kind) {
  std::string kinds;
  for (const Generator& generator : generators()) {
    if (generator.kind == kind) {
      return generator;
    }
    kinds += fmt::format("{}{}", kinds.empty() ? "" : ", ", generator.kind);
  }
  throw InputError(
      fmt::format("there is no kind of level named '{}'; the kinds are {}", kind, kinds));
}

Level generate_level(std::string_view kind, std::uint64_t seed, float size_m) {
  const Generator& generator = find_generator(kind);
  if (!(size_m >= generator.least_size_m && size_m <= generator.most_size_m)) {
    throw InputError(fmt::format("the size is {}; a {} must be from {} to {} m wide", size_m, kind,
                                 generator.least_size_m, generator.most_size_m));
  }
  return generator.make(seed, size_m);
}

}  // namespace throng::nav
