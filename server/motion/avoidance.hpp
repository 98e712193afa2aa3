/// The vector kernel of the crowd step: how each body moves, given its wish and its neighbours.
///
/// Each lane is one body, and meets its own neighbours one at a time, in slot order. A lane that
/// has none left adds exactly zero. So a body's sums are the same at any vector width, whichever
/// bodies share its vector.
#pragma once

#include <cstdint>
#include <span>

#include "core/strip_index.hpp"
#include "core/vec.hpp"
#include "motion/bodies.hpp"
#include "motion/steers.hpp"

namespace throng::motion {

struct alignas(32) Reaction {
  /// Within its acceleration of the last, unless it would have run into someone.
  Vec2 velocity;
  /// How far to move: by the velocity, and out of any overlap.
  Vec2 stride;
  /// The yaw to turn towards, or `no_facing` if it is all but still.
  float facing = 0;
  /// How many standing and moving bodies are close in its way.
  float standers = 0;
  float movers = 0;

  bool operator==(const Reaction&) const = default;
};

namespace avoidance {

/// Bodies try to pass with this much room between them.
constexpr float clearance_m = 0.15F;
/// A course that would pass this near to dead centre passes on the right, so that the two agree.
constexpr float keep_right_m = 0.2F;
/// Added to a gap before dividing by it, which bounds the sidestep on contact.
constexpr float softening_m = 0.45F;
/// A body brakes when it would close a gap sooner than in 1 / this many seconds.
constexpr float closing_rate_hz = 7.5F;

/// Another counts as near, the more the nearer, within this gap.
constexpr float near_m = 1.3F;
/// Behind one who goes its way, it gives up this share of what it would gain on that one.
constexpr float patience = 0.34F;
/// The share of its radius that a body can give up. For one who goes its way, it gives up only the
/// second share of that, unless the queue stands for long.
constexpr float most_narrowing = 0.6F;
constexpr float alongside_narrowing = 0.17F;
/// Among others on the move it changes its velocity by less than it would like, or a crowd would
/// zigzag. Each that touches it adds this much sluggishness, and it keeps at least this response.
constexpr float sluggishness = 0.5F;
constexpr float least_response = 0.12F;

/// Between two on the move, a contact lets this share of a gap close in one step. It has one who
/// walks back out of an overlap at this rate.
constexpr float gap_share = 0.45F;
constexpr float parting_rate_hz = 7;
/// A contact allows for this much that the body may gain in the step.
constexpr float gain_mps = 0.5F;
/// A contact holds this much more firmly against a far heavier body, so that each gives way about
/// by its share. It holds one who walks less firmly, or a crowd would lock.
constexpr float added_firmness = 20;
constexpr float walking_firmness = 0.18F;
/// Overlap that is left alone, so that a packed crowd comes to rest.
constexpr float slop_m = 0.03F;
/// The share of an overlap that one step undoes. More would make chains of bodies ring.
constexpr float relaxation = 0.6F;
constexpr float walking_relaxation = 0.45F;
/// One who stands, and whom a contact leaves with less than this, is still.
constexpr float rest_mps = 0.1F;

/// A body within this gap, and on course, is in the way.
constexpr float in_the_way_m = 0.5F;
/// Only this many of one cell are offered as neighbours, which bounds the cost of a heap.
constexpr std::uint32_t max_per_cell = 64;

}  // namespace avoidance

struct AvoidanceJob {
  const Bodies& bodies;
  const BodyLayer& layer;
  SlotRange slots;
  float step_s;
  /// Bodies whose feet differ by this much in height are on different floors.
  float floor_gap_m;
};

/// Writes `reactions[row]` for the bodies in the job's slots.
void react(const AvoidanceJob& job, std::span<Reaction> reactions);

}  // namespace throng::motion
