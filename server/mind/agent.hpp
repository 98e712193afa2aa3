/// One NPC in the middle of deciding: what it may read, and what it may write.
#pragma once

#include <cstdint>

#include "combat/records.hpp"
#include "core/entities.hpp"
#include "core/moment.hpp"
#include "mind/activity.hpp"
#include "mind/dozes.hpp"
#include "mind/duties.hpp"
#include "mind/intents.hpp"
#include "mind/library.hpp"
#include "mind/minds.hpp"
#include "mind/stations.hpp"
#include "mind/witness.hpp"
#include "motion/kinetics.hpp"
#include "motion/routes.hpp"
#include "motion/steers.hpp"
#include "motion/walkers.hpp"
#include "nav/atlas/atlas.hpp"
#include "senses/awareness.hpp"
#include "senses/rosters.hpp"
#include "tactics/influence.hpp"

namespace throng::mind {

/// NPCs decide in parallel. Each touches only its own rows of what is writable here, and that
/// includes reading: the state, target and yaw of another are out of bounds.
struct Situation {
  const Library& library;
  const senses::Factions& factions;
  const Entities& entities;
  const senses::Rosters& rosters;
  const senses::Trails& trails;
  const tactics::Influence& influence;
  const motion::Routes& routes;
  const Boards& boards;
  const motion::Physics& physics;
  const motion::Missiles& missiles;
  const combat::Records& combat;
  /// Each NPC's place among the world file's spawns.
  const Column<std::uint32_t>& spawners;
  /// Never null.
  const nav::Atlas* atlas;
  Moment now;

  Minds& minds;
  Memory& memory;
  senses::Percepts& percepts;
  senses::Contacts& contacts;
  motion::Walkers& walkers;
  motion::Kinetics& kinetics;
  motion::Steers& steers;
  Column<StateId>& states;
  Column<EntityId>& targets;
  Column<float>& yaws;
  Intents& intents;
  Dozes& dozes;
  Activity& activity;
  Duties& duties;
  Musters& musters;
  Stations& stations;

  /// Whether a door or an obstacle took effect at this tick.
  bool has_new_atlas = false;
  /// Usually null.
  Witness* witness = nullptr;
};

/// How things stand in the innermost machine that is being run.
struct MachineContext {
  Tick entered{};
  Status status = Status::running;
};

struct Drill;
struct Mix;

struct Agent {
  Agent(const Situation& situation, Row own_row)
      : world(situation),
        row(own_row),
        temperament(world.library.temperaments[raw(world.entities.archetype[row])]),
        brain(world.library.brains[temperament.brain]),
        memory(world.minds.memory[row]) {
    if (world.witness != nullptr) [[unlikely]] {
      const EntityId id = world.entities.id[row];
      witness = id == world.witness->npc || id == world.witness->squad ? world.witness : nullptr;
    }
    stir();
  }

  const Situation& world;
  Row row;
  const Temperament& temperament;
  const Brain& brain;
  Row memory;
  /// Null unless it is being watched.
  Witness* witness = nullptr;

  // These last only for one thought.

  /// Null outside any machine.
  const MachineContext* machine = nullptr;
  /// Null outside any blend.
  Mix* mix = nullptr;
  /// Null unless it is a squad that is giving its orders.
  Drill* drill = nullptr;
  /// The candidate of the position query that is being answered.
  Vec3 spot = point_of(content::nowhere);
  /// The `t` of the curve that is being evaluated.
  float curve_time_s = 0;
  /// Whom the skill is aimed at whose condition or motion is being worked out.
  mutable Row subject = no_row;
  StateId label = StateId::none;
  /// A machine takes one transition a tick, so the events that it has not come to must wait.
  bool has_changed_state = false;
  mutable std::uint64_t events_noticed = 0;
  /// The first tick at which one of the timers that it has looked at runs out.
  mutable Tick alarm = senses::never;
  /// Whether a task has ended or a variable was set, so that the next thought may go further.
  mutable bool has_moved_on = false;
  /// Whether it is in the middle of something that needs every tick.
  mutable bool is_hurried = false;

  template <typename... Parameters, typename... Arguments>
  void tell(void (Witness::*news)(const Agent&, Parameters...),
            const Arguments&... arguments) const {
    if (witness != nullptr) [[unlikely]] {
      (witness->*news)(*this, arguments...);
    }
  }

  /// For a candidate that is ruled out. It returns false.
  bool meet(Snag snag, float found = 0, float limit = 0) const {
    tell(&Witness::meets, snag, found, limit);
    return false;
  }

  /// Says that the next thought may differ from this one: see `Dozes`.
  void stir() const { world.dozes.rouse(row); }

  /// It dozes after what it does between these two, unless that stirs it.
  void begin_doze() const {
    if (world.dozes.is_allowed && world.minds.pending[row] == 0) {
      world.dozes[row] = {senses::never, world.entities.hp[row]};
    }
  }

  void end_doze() const {
    Doze& doze = world.dozes[row];
    doze.move = move();
    if (doze.has_read_senses && world.percepts.contacts[row] > 0) {
      stir();
    }
  }

  /// Has it think by then, even in its sleep.
  void set_alarm(Tick tick) const {
    alarm = std::min(alarm, tick);
    world.dozes.rouse_by(row, tick);
  }

  /// A task that may doze asks the time only through these three. This one is for a timer.
  bool has_reached(Tick tick) const {
    if (world.now.tick < tick) {
      set_alarm(tick);
    }
    return world.now.tick >= tick;
  }

  /// This is for a pause, which may as well last until the NPC next thinks.
  bool has_rested_until(Tick tick) const {
    if (world.now.tick < tick) {
      world.dozes.rouse_by(row, tick);
    }
    return world.now.tick >= tick;
  }

  /// Whether it is the NPC's turn for work that is spread over ticks, or an event has come. If that
  /// work changes nothing now, it would change nothing at the next turn, so only a turn that is yet
  /// to come rouses it.
  bool has_turn(std::uint64_t period) const {
    const std::uint64_t past = period <= 1 ? 0 : (raw(world.now.tick) + row) % period;
    return past <= world.activity.wakes.skips[row] || world.minds.pending[row] != 0 ||
           world.activity.is_asleep(row) || has_rested_until(world.now.tick + (period - past));
  }

  Vec3 position() const { return world.entities.position[row]; }
  const motion::BodySpec& body() const {
    return motion::spec_of(world.entities, world.physics, row);
  }
  /// Whether it is off the mesh for good, as all but a walker are.
  bool is_free() const { return world.walkers.form[row] != motion::Form::walker; }
  const nav::Mesh& mesh() const { return world.atlas->mesh(world.walkers.chart[row]); }
  nav::Place place() const { return motion::footing_of(world.entities, world.walkers, row); }
  /// Whether physics has left it in control of its body.
  bool has_footing() const { return is_free() || !motion::is_loose(world.entities.stance[row]); }
  /// With its effects.
  float top_speed_mps() const { return world.walkers.top_speed[row]; }
  FactionId faction() const { return world.entities.faction[row]; }
  const combat::Rules& rules() const { return world.combat.rules_of(row); }
  /// Its row of `Boards`.
  Row squad() const { return world.minds.squad[row]; }
  bool is_squad() const { return world.entities.kind[row] == EntityKind::squad; }
  /// Who it is to others: itself, or for a squad its leader.
  Row front() const { return is_squad() ? world.boards.leader[squad()] : row; }
  std::span<const Vec3> route() const {
    const std::uint32_t spawner = is_squad() ? world.boards.route[squad()] : world.spawners[row];
    return spawner < world.library.routes.size() ? world.library.routes[spawner]
                                                 : std::span<const Vec3>();
  }
  Row owner() const { return world.combat.fighters.owner[row].find(world.entities); }
  Row victim() const {
    return world.entities.has(row, flag::engaged)
               ? world.combat.fighters.victim[row].find(world.entities)
               : no_row;
  }
  /// Whom the game or its squad has it attack.
  Mention focus() const {
    return world.minds.order[row] == OrderKind::attack ? world.minds.order_target[row]
                                                       : world.duties.focus[row];
  }
  /// Its victim, or else as its senses have it.
  Row enemy() const {
    const Row chosen = victim();
    world.dozes.note_senses_read(row);
    return chosen != no_row || world.percepts.contacts[row] == 0 ? chosen : awareness().enemy();
  }
  /// Its victim cannot shake it off, so of that one it knows the truth.
  senses::Glimpse belief_of(Row other) const {
    return other == victim()
               ? senses::Glimpse{world.entities.position[other], world.entities.velocity[other]}
               : awareness().belief_of(other);
  }
  Vec3 home() const { return world.minds.home[row]; }
  motion::Move move() const { return world.walkers.move[row]; }
  Vec3 eye() const { return position() + Vec3{0, temperament.senses.eye_height_m, 0}; }

  senses::Awareness awareness() const {
    world.dozes.note_senses_read(row);
    return {world.percepts,     world.contacts, world.trails, world.entities,
            temperament.senses, world.now,      row};
  }

  /// Whether it sees or hears an enemy; for anyone else, whether nothing solid is between them.
  bool perceives(Row other) const;

  RandomStream random(Purpose purpose, std::uint32_t instance = 0) const {
    return world.now.random(world.entities.id[row], purpose, instance);
  }

  template <typename T>
  T recall(Slot slot) const {
    return world.memory.get<T>(memory + slot);
  }

  template <typename T>
  void note(Slot slot, const T& value) const {
    if (world.memory.put(memory + slot, value)) {
      stir();
    }
  }

  Handle handle(Row other) const;
  /// no_row if it has gone, or is forgotten.
  Row resolve(const Handle& handle) const;

  /// Those of `events` that are pending, which then count as noticed.
  std::uint64_t notice(std::uint64_t events) const {
    events &= world.minds.pending[row];
    events_noticed |= events;
    return events;
  }

  /// The random numbers in an expression depend on `epoch`, and so hold still while that does.
  Value evaluate(const Expression& expression, Tick epoch) const {
    return expression.is_constant() ? Value{expression.code[0].constant} : run(expression, epoch);
  }

  Value evaluate(const Expression& expression) const {
    return evaluate(expression, world.now.tick);
  }

  /// An empty condition holds.
  bool holds(const Expression& condition) const {
    return condition.empty() || evaluate(condition).x != 0;
  }

  /// A shared variable changes only after all have decided.
  void assign(Address address, Value value, bool adds = false) const;

  template <typename Act>
  void intend(const Act& act) const {
    stir();
    const Intent intent{row, act};
    tell(&Witness::intends, intent);
    world.intents.raise(intent);
  }

 private:
  Value run(const Expression& expression, Tick epoch) const;
};

/// NaN, as from 0 / 0, gives the least.
inline float clamp_to(float value, content::Range range) {
  return value > range.least ? std::min(value, range.most) : range.least;
}

}  // namespace throng::mind
