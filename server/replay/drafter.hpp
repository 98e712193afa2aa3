/// Keeps the tick that takes a keyframe short. Idle instances are copied beforehand, one at a time,
/// and so is the memory for the main world's copy got from the system.
#pragma once

#include <future>
#include <map>
#include <memory>

#include "replay/payloads.hpp"

namespace throng::replay {

/// A keyframe that still lacks the tables of its worlds.
struct DraftKeyframe {
  HashedKeyframe keyframe;
  /// By world.
  std::vector<std::shared_ptr<const StateCopy>> copies;

  /// For another thread.
  HashedKeyframe complete() &&;
};

class Drafter {
 public:
  /// After each tick.
  void tend(const sim::Simulation& simulation, std::uint64_t keyframe_every);

  DraftKeyframe capture(const sim::Simulation& simulation, const Ledger& ledger);

 private:
  struct Image {
    std::uint64_t hash = 0;
    std::shared_ptr<const StateCopy> tables;
  };

  void copy_an_idle_world(const sim::Simulation& simulation);
  void order_room(const sim::Simulation& simulation);
  /// Null unless it is of the world as that now stands.
  std::shared_ptr<const StateCopy> find(const sim::WorldReport& world) const;

  std::map<std::string, Image> images_;
  std::size_t cursor_ = 0;
  std::future<HugeBlock> room_;
};

}  // namespace throng::replay
