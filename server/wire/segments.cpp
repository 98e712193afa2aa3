#include "wire/segments.hpp"

#include <cmath>

#include "throng/v1/snapshots.pb.h"
#include "wire/geometry.hpp"

namespace throng::wire {
namespace {

/// Slower than this is a nudge from a neighbour.
constexpr float least_segment_speed_mps = 0.2F;

}  // namespace

Vec3 Segment::at(Tick tick) const {
  return tick >= end ? to
                     : from + (to - from) * (static_cast<float>(tick - start) /
                                             static_cast<float>(end - start));
}

Segment plan_segment(Stage& stage, Row row, Tick now, std::uint32_t tick_rate) {
  const Pose pose = stage.detail(row).pose;
  const float speed_mps = length(at_height(pose.velocity, stage.entities().climb[row]));
  if (speed_mps < least_segment_speed_mps) {
    return {pose.position, pose.position, now, now};
  }
  const Vec3 to = stage.destination(row);
  const float ticks = distance(pose.position, to) / speed_mps * static_cast<float>(tick_rate);
  return {pose.position, to, now, now + std::max<std::uint64_t>(std::llround(ticks), 1)};
}

void encode(const Segment& segment, v1::Segment& out) {
  encode(segment.from, *out.mutable_from());
  encode(segment.to, *out.mutable_to());
  out.set_start_tick(raw(segment.start));
  out.set_end_tick(raw(segment.end));
}

}  // namespace throng::wire
