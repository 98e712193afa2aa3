/// The commands for one entity, and the search for its zone. They go a share at a time, so that one
/// that is sent on to another zone is not overtaken.
#pragma once

#include <deque>
#include <set>
#include <span>

#include "errand.hpp"

namespace throng::client {

/// What a batch can still take.
struct Room {
  std::size_t commands = 1000;
  /// Under the protocol's limit by the batch's own fields.
  std::size_t bytes = (std::size_t{1} << 20U) - 64;

  bool take(const Errand& errand) {
    const std::size_t size = errand.bytes();
    if (commands == 0 || size > bytes) {
      return false;
    }
    --commands;
    bytes -= size;
    return true;
  }
};

struct Lane {
  /// The next errands to send. They must be answered before any more are taken.
  std::vector<Errand> take_share(Room& room) {
    std::vector<Errand> share;
    for (; !waiting.empty(); waiting.pop_front()) {
      // One that makes the entity would be applied even if those before it were sent on.
      const Errand& next = waiting.front();
      const bool begins_share = next.place || (next.sets_actor_by_key() && id == 0);
      if ((begins_share && !share.empty()) || !room.take(next)) {
        break;
      }
      share.push_back(std::move(waiting.front()));
    }
    return share;
  }

  v1::Command command_of(const Errand& errand) const {
    v1::Command command = errand.command;
    if (errand.sets_actor_by_key() && id != 0) {
      command.mutable_set_actor()->set_id(id);
    }
    return command;
  }

  /// Puts back those that are to be sent elsewhere, and returns the places of the others.
  std::vector<std::size_t> take_results(const std::vector<Errand>& share,
                                        std::span<const v1::CommandResult> results,
                                        const std::vector<v1::Zone>& zones) {
    std::vector<std::size_t> finished;
    std::vector<Errand> again;
    std::optional<bool> goes_on;
    for (std::size_t place = 0; place < share.size(); ++place) {
      const v1::CommandResult& result = results[place];
      const bool is_astray = !result.zone().empty() || result.entity_not_found();
      if (is_astray && !goes_on) {
        // An actor that no zone has any more is made anew.
        goes_on = look_further(result, zones) || forget_entity();
      }
      if (is_astray && goes_on == true) {
        again.push_back(share[place]);
      } else {
        note(share[place].command, result);
        finished.push_back(place);
      }
    }
    waiting.insert(waiting.begin(), again.begin(), again.end());
    return finished;
  }

  /// False if it knew of none.
  bool forget_entity() {
    is_actor = false;
    return std::exchange(id, 0) != 0;
  }

  std::string zone;
  /// Once it is known, an actor is set by this, so that no zone takes its key for a new one's.
  std::uint64_t id = 0;
  bool is_actor = false;
  std::deque<Errand> waiting;
  /// It is in a zone's queue, or has a share under way.
  bool is_busy = false;

 private:
  /// After a result that says that the entity is not in `zone`. False if there is nowhere left to
  /// look.
  bool look_further(const v1::CommandResult& result, const std::vector<v1::Zone>& zones) {
    if (!result.zone().empty()) {
      id = result.id() != 0 ? result.id() : id;
      referrer_ = std::exchange(zone, result.zone());
      tried_.clear();
      return true;
    }
    // It is still on its way, or else the zone that it left will by now have forgotten it too.
    if (!referrer_.empty()) {
      zone = std::exchange(referrer_, {});
      return true;
    }
    tried_.insert(zone);
    for (const v1::Zone& other : zones) {
      if (!tried_.contains(other.name())) {
        zone = other.name();
        return true;
      }
    }
    return false;
  }

  void note(const v1::Command& command, const v1::CommandResult& result) {
    referrer_.clear();
    tried_.clear();
    if (result.refusal().empty() && command.has_set_actor()) {
      id = result.id();
      is_actor = true;
    } else if (result.refusal().empty() && (command.has_despawn() || command.has_spawn())) {
      forget_entity();
    }
  }

  /// The zone that named `zone`, and those that know nothing of the entity.
  std::string referrer_;
  std::set<std::string> tried_;
};

}  // namespace throng::client
