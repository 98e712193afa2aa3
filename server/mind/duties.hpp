/// What squads ask of their members. A member's own brain comes first: it does its duty only while
/// it would otherwise stand, wander or fight.
#pragma once

#include <span>
#include <vector>

#include "core/mention.hpp"
#include "mind/brain.hpp"
#include "motion/walkers.hpp"

namespace throng::mind {

struct Agent;

enum class Errand : std::uint8_t {
  none,
  hold,
  /// To its place in the formation.
  follow,
  /// The rest go to a point. The first is the leader's.
  march,
  hurry,
  retreat,
};

struct Duty {
  Errand errand = Errand::none;
  Vec3 point;
  /// How the point is moving.
  Vec2 velocity;
  motion::Gait gait;
  /// Whom it should attack.
  Mention focus;
  /// Unless it is 0, the gap at which it waits for its turn to attack.
  float stand_off_m = 0;
};

/// Has the same rows as `Entities`. A member writes only `begun` and `progress`.
struct Duties : Table {
  Duties() : Table("duties") {}
  /// The number of a text.
  SparseColumn<std::uint32_t> role{*this, "role"};
  SparseColumn<Errand> errand{*this, "errand"};
  SparseColumn<Vec3> point{*this, "point"};
  SparseColumn<Vec2> velocity{*this, "velocity"};
  SparseColumn<float> speed{*this, "speed"};
  SparseColumn<float> within{*this, "within"};
  Mentions<> focus{*this, "focus", "focus_row"};
  SparseColumn<float> stand_off{*this, "stand_off"};
  /// The errand that its body is on, and how that stands.
  SparseColumn<Errand> begun{*this, "begun"};
  SparseColumn<Status> progress{*this, "progress"};

  /// Returns whether that changed anything.
  bool assign(Row row, const Duty& duty);
};

/// The members of each squad, the oldest first. It is a cache.
struct Musters {
  /// By row of `Boards`.
  std::vector<std::vector<Row>> members;

  std::span<const Row> of(Row board) const {
    return board < members.size() ? members[board] : std::span<const Row>();
  }
};

/// For an action that has the body. Returns false if the NPC has no errand.
bool do_duty(const Agent& agent);

}  // namespace throng::mind
