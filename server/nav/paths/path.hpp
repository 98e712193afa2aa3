/// What a search gives, whichever representation it ran on.
#pragma once

#include <cstdint>
#include <vector>

#include <span>
#include "nav/mesh/link.hpp"
#include "nav/mesh/polygon.hpp"

namespace throng::nav {

/// A link that is taken between two polygons of a corridor.
struct Hop {
  /// The place in the corridor of the polygon where it lands.
  std::size_t index;
  Passage passage;
};

/// Polygons from a start to a goal. Each leads to the next by a portal, or else by a hop.
struct Corridor {
  std::vector<PolyRef> polygons;
  std::vector<Hop> hops;

  void clear() {
    polygons.clear();
    hops.clear();
  }

  /// Stepping back to the polygon before undoes the step.
  void step_to(PolyRef polygon) {
    const std::size_t leg = polygons.size() - (hops.empty() ? 0 : hops.back().index);
    if (leg >= 2 && polygons[polygons.size() - 2] == polygon) {
      polygons.pop_back();
    } else if (leg == 0 || polygons.back() != polygon) {
      polygons.push_back(polygon);
    }
  }

  void hop_to(PolyRef polygon, Passage passage) {
    hops.push_back({polygons.size(), passage});
    polygons.push_back(polygon);
  }
};

struct Turn {
  Vec3 point;
  /// The link that leads from here to the next turn, if that is not a walk.
  Passage passage = Passage::none;
  /// Whether the ground's cost changes here. The line is not taut at such a turn.
  bool is_border = false;
};

struct Path {
  /// The start, each corner, and the end.
  std::vector<Turn> turns;
  /// Empty for a path on a graph other than the mesh, whose turns are not all taut.
  Corridor corridor;

  /// Along its turns, without its teleports.
  double length_m = 0;

  /// Becomes a walk through these points, with no corridor.
  void take_turns(std::span<const Vec3> points) {
    corridor.clear();
    turns.clear();
    length_m = 0;
    for (const Vec3 point : points) {
      if (turns.size() < 2 || turns.back().point != point) {
        length_m += turns.empty() ? 0 : distance(turns.back().point, point);
        turns.push_back({point});
      }
    }
  }
};

}  // namespace throng::nav
