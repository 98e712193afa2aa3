/// Weighted Dirichlet domains: a cone stands on each site, as steep as its weight is small, and a
/// position belongs to the site whose cone is lowest there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "nav/graphs/straight_walk.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

/// A k-d tree of the sites of each island.
class Domains {
 public:
  struct Site {
    Place place;
    float weight = 1;
    std::uint32_t number = 0;
  };

  Domains() = default;
  Domains(const Mesh& mesh, std::span<const Site> sites);

  /// The number of the site with the least distance, as seen from above, divided by weight. Only
  /// those of the place's island compete, if it has any, and only those on its floor, if any are.
  /// A site is on its floor if their heights differ by less than the headroom, or if it is one of
  /// the best `slope_tries` and a straight walk away, as on a slope. Adds to `work`.
  std::optional<std::uint32_t> owner(const Mesh& mesh, const Place& place, StraightWalk& walk,
                                     std::uint32_t& work) const;

  static constexpr std::size_t slope_tries = 16;

 private:
  /// The middle branch of a range holds its median, and speaks for all of it.
  struct Branch {
    Site site;
    Island island;
    Bounds bounds;
    float most_weight = 0;
  };

  class Contest;

  static void build(std::span<Branch> range);

  /// By island.
  std::vector<Branch> branches_;
};

}  // namespace throng::nav
