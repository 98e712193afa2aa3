/// Cuts a level's faces into triangles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "nav/levels/level.hpp"

namespace throng::nav {

/// The work grows with at least the square of a face's corners.
constexpr std::size_t max_face_corners = 1024;

/// Appends triangles that cover the face, convex or not, and keep its winding. A face that crosses
/// itself or has no area still gives triangles, though not meaningful ones.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                 std::vector<Triangle>& triangles);

}  // namespace throng::nav
