/// Motion as straight runs, each of which holds until the entity strays from it.
#pragma once

#include "wire/stage.hpp"

namespace throng::v1 {
class Segment;
}

namespace throng::wire {

/// An entity's yaw is sent anew once it has turned by more.
constexpr float segment_yaw_slack = 15;

struct Segment {
  Vec3 from;
  Vec3 to;
  Tick start{};
  Tick end{};

  /// From `start` on.
  Vec3 at(Tick tick) const;
};

Segment plan_segment(Stage& stage, Row row, Tick now, std::uint32_t tick_rate);
void encode(const Segment& segment, v1::Segment& out);

}  // namespace throng::wire
