/// One primitive of a glTF mesh, as triangles in its own space.
#pragma once

#include <string>
#include <vector>

#include "nav/levels/gltf_data.hpp"
#include "nav/levels/level.hpp"
#include "nav/levels/placement.hpp"

namespace throng::nav {

struct GltfShape {
  /// Only those that the triangles use, as many primitives may share one long list.
  std::vector<Placement::Column> points;
  std::vector<Triangle> triangles;
};

/// `positions` and `indices` are accessors, and `indices` is -1 if there are none. Points and lines
/// give an empty shape. Throws an InputError that starts with `place`, or with the faulty accessor.
GltfShape read_gltf_shape(GltfData& data, int mode, int positions, int indices,
                          const std::string& place);

}  // namespace throng::nav
