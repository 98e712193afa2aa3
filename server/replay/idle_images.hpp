/// Copies of idle instances, made a few at a time, so that the tick that takes a keyframe need not
/// copy thousands of them.
#pragma once

#include <map>
#include <memory>

#include "replay/payloads.hpp"

namespace throng::replay {

/// A keyframe that still lacks the tables of some worlds.
struct DraftKeyframe {
  HashedKeyframe keyframe;
  /// By world; null for those that it has.
  std::vector<std::shared_ptr<const StateImage>> borrowed;

  /// For another thread.
  HashedKeyframe complete() &&;
};

class IdleImages {
 public:
  /// After each tick. It copies one world at most.
  void tend(const sim::Simulation& simulation);

  DraftKeyframe capture(const sim::Simulation& simulation, const Ledger& ledger);

 private:
  struct Image {
    std::uint64_t hash = 0;
    std::shared_ptr<const StateImage> tables;
  };

  /// Null unless it is of the world as that now stands.
  std::shared_ptr<const StateImage> find(const sim::WorldReport& world) const;

  std::map<std::string, Image> images_;
  std::size_t cursor_ = 0;
};

}  // namespace throng::replay
