/// What the serial phases of a tick may change.
#pragma once

#include <vector>

#include "combat/health.hpp"
#include "mind/agent.hpp"
#include "mind/planning.hpp"
#include "mind/post.hpp"
#include "motion/bodies.hpp"
#include "sim/border_commands.hpp"
#include "sim/population.hpp"
#include "tactics/sources.hpp"

namespace throng::sim {

struct Healing {
  Mention healer;
  Mention healed;
  float threat = 0;
};

/// What waits for a later phase of the same tick.
struct Pending {
  std::vector<Healing> healings;
  std::vector<mind::Shot> shots;
  std::vector<mind::Summoning> summonings;
  /// Those whose time is up.
  std::vector<Mention> departures;
  std::vector<combat::Death> deaths;
  /// Those that came over a border, and those that are to go over one.
  std::vector<Deed> deeds;
};

struct Consequences {
  const mind::Situation& minds;
  const combat::Records& combat;
  Entities& entities;
  mind::Post& post;
  mind::PlanQueue& plans;
  Population& population;
  motion::Kinetics& kinetics;
  senses::Rosters& rosters;
  Pending& pending;
  tactics::Influence& influence;
  mind::StationQueue& station_queue;
  /// Good from the survey until the move.
  const motion::Bodies& bodies;

  Tick now() const { return minds.now.tick; }
  bool is_game_in_charge() const { return combat.book.authority == combat::Authority::game; }
  const RowSet& awake() const { return minds.activity.awake; }
  /// no_row is nobody.
  void rouse(Row row) const { minds.activity.rouse(row, minds.now); }
  void leave_trace(const tactics::Happening& happening) const {
    tactics::leave_trace(influence, combat, happening, minds.now);
  }
  void send(const mind::Letter& letter) const {
    post.send(letter);
    if (letter.event == mind::EventId::noise) {
      leave_trace(
          {tactics::Cause::noise, letter.source.find(entities), letter.origin, letter.value});
    }
  }
  Mention mention(Row row) const { return Mention::of(entities, row); }
  bool is_abroad(Row row) const { return is_mirror(entities.kind[row]); }
  /// Has the zone that owns a mirror's entity do it.
  void forward(Row mirror, Deed deed) const {
    deed.target = entities.id[mirror];
    pending.deeds.push_back(std::move(deed));
  }

  /// The caller may fill in more of the event, before it reports another.
  Event& report(Row row, EventKind kind, Reason reason, std::string_view name = {}) const {
    Event& event = population.report(row, kind);
    event.reason = reason;
    event.name = name;
    return event;
  }
};

inline motion::Arena arena_of(const Consequences& to) {
  return {to.entities,  to.minds.walkers,       to.kinetics, to.minds.physics, *to.minds.atlas,
          to.minds.now, to.minds.activity.awake};
}

}  // namespace throng::sim
