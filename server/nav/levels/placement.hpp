/// Where a node of a scene stands: an affine transform, in doubles so that a deep hierarchy or a
/// quantised mesh loses nothing.
#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace throng::nav {

struct Placement {
  using Column = std::array<double, 3>;

  /// Where the three axes go, and then the origin.
  std::array<Column, 4> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};

  /// From 16 numbers, column by column.
  static Placement of_matrix(std::span<const double> matrix) {
    Placement placement;
    for (std::size_t column = 0; column < 4; ++column) {
      placement.columns[column] = {matrix[column * 4], matrix[column * 4 + 1],
                                   matrix[column * 4 + 2]};
    }
    return placement;
  }

  /// Scales, then turns by a quaternion (x, y, z, w), then moves. An empty part does nothing.
  static Placement of_parts(std::span<const double> translation, std::span<const double> rotation,
                            std::span<const double> scale) {
    Placement placement;
    if (!rotation.empty()) {
      const auto [x, y, z, w] = std::array{rotation[0], rotation[1], rotation[2], rotation[3]};
      // Exporters round, so the quaternion is seldom of unit length.
      const double two = 2 / (x * x + y * y + z * z + w * w);
      placement.columns = {
          {{1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)},
           {two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)},
           {two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)}}};
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (double& part : placement.columns[axis]) {
        part *= scale.empty() ? 1 : scale[axis];
      }
      placement.columns[3][axis] = translation.empty() ? 0 : translation[axis];
    }
    return placement;
  }

  /// `weight` is 1 for a point, and 0 for a direction.
  Column apply(const Column& value, double weight = 1) const {
    Column result{};
    for (std::size_t row = 0; row < 3; ++row) {
      result[row] = columns[0][row] * value[0] + columns[1][row] * value[1] +
                    columns[2][row] * value[2] + columns[3][row] * weight;
    }
    return result;
  }

  /// Where a child of this stands.
  Placement operator*(const Placement& child) const {
    return {{apply(child.columns[0], 0), apply(child.columns[1], 0), apply(child.columns[2], 0),
             apply(child.columns[3])}};
  }

  /// Whether it turns anticlockwise triangles clockwise.
  bool mirrors() const {
    const auto& [a, b, c, origin] = columns;
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) <
           0;
  }
};

}  // namespace throng::nav
