/// Maps for the tests of the graphs, and plain checks of what is found on them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "core/random.hpp"
#include "nav/levels/cells.hpp"
#include "nav/levels/shapes.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::nav {

RandomStream test_stream(std::uint64_t seed);

/// Specks and walls, from none to so many that the map falls apart.
Cells random_cells(std::uint64_t seed, int width, int height);

/// 1 for each passable cell, and 0 for the others.
std::vector<float> costs_of(const Cells& cells);

Mesh mesh_of(const Level& level, float radius_m = 0.4F);

/// Level ground round the origin, with walls 3 m high.
Level walled_yard(float width_m, float depth_m, std::initializer_list<Footprint> walls = {});

/// A yard 40 m square with a deck over it at y = 4, from x = -10 to 10 and z = 0 to 10. A ramp 4 m
/// wide climbs to the deck along x = 0, from z = -14.
Level deck_over_yard();

Place place_on(const Mesh& mesh, Vec3 point);
Place random_place_on(const Mesh& mesh, const std::vector<PolyRef>& ground, RandomStream& random);

/// Whether there is ground all along the way, looked for every 5 cm, with no jump between floors,
/// and at the height of each of its points.
bool stays_on_ground(const Mesh& mesh, const std::vector<Vec3>& points);

}  // namespace throng::nav
