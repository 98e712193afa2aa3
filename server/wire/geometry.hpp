/// Points to and from their Protobuf messages.
#pragma once

#include "core/vec.hpp"
#include "throng/v1/geometry.pb.h"

namespace throng::wire {

inline void encode(Vec2 point, v1::Vec2& out) {
  out.set_x(point.x);
  out.set_z(point.z);
}

inline void encode(Vec3 point, v1::Vec3& out) {
  out.set_x(point.x);
  out.set_y(point.y);
  out.set_z(point.z);
}

inline Vec2 decode(const v1::Vec2& point) {
  return {point.x(), point.z()};
}

inline Vec3 decode(const v1::Vec3& point) {
  return {point.x(), point.y(), point.z()};
}

}  // namespace throng::wire
