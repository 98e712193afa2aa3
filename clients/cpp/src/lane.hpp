/// The commands for one entity, and the search for its zone. They go a batch at a time, so that one
/// that is sent on to another zone is not overtaken.
#pragma once

#include <deque>
#include <set>

#include "throng/cluster.hpp"

namespace throng::client {

struct Errand {
  v1::Command command;
  Cluster::OnResult then;
};

struct Lane {
  /// After a result that says that the entity is not in `zone`. False if there is nowhere left to
  /// look.
  bool look_further(const v1::CommandResult& result, const std::vector<v1::Zone>& zones) {
    if (!result.zone().empty()) {
      actor = result.id() != 0 ? result.id() : actor;
      referrer = std::exchange(zone, result.zone());
      tried.clear();
      return true;
    }
    // It is still on its way, or else the zone that it left will by now have forgotten it too.
    if (!referrer.empty()) {
      zone = std::exchange(referrer, {});
      return true;
    }
    tried.insert(zone);
    for (const v1::Zone& other : zones) {
      if (!tried.contains(other.name())) {
        zone = other.name();
        return true;
      }
    }
    tried.clear();
    return false;
  }

  std::string zone;
  /// Once it is known, an actor is set by this id, so that no zone takes its key for a new one's.
  std::uint64_t actor = 0;
  std::deque<Errand> waiting;
  bool is_under_way = false;
  /// The zone that named `zone`, and those that know nothing of the entity.
  std::string referrer;
  std::set<std::string> tried;
};

}  // namespace throng::client
