/// A squad's turn. Its brain runs on an entity of its own, which stands where its leader does and
/// which nobody else can see or name.
#pragma once

#include <vector>

#include "mind/agent.hpp"

namespace throng::mind {

class Frame;

/// What a squad's actions work on. Duties last for one tick, so an action gives them at each.
struct Drill {
  Boards& boards;
  Row board;
  std::span<const Row> members;
  /// One for each member.
  std::span<Duty> duties;
  /// Whether the leader is left to its own brain.
  bool is_at_ease = false;

  Row leader() const { return boards.leader[board]; }
  Duty& leaders_duty() const {
    return duties[static_cast<std::size_t>(std::find(members.begin(), members.end(), leader()) -
                                           members.begin())];
  }
};

/// It holds only scratch space.
class Drillmaster {
 public:
  /// `squads` are rows of `Boards` that have their entities. They think one by one, work out their
  /// formations in parallel, and then give their members the duties.
  void drill(const Situation& world, Entities& entities, Boards& boards,
             std::span<const Row> squads, WorkerPool& pool);

 private:
  std::vector<Drill> drills_;
  std::vector<Duty> duties_;
};

// What `move_to` and `wander` are for a squad. They are in tasks/commanding.cpp.
Status march(const Agent& squad, Vec3 point, motion::Gait gait);
void roam(const Agent& squad, Vec3 centre, float radius_m, float pause_s, float speed_mps);

}  // namespace throng::mind
