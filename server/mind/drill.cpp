#include "mind/drill.hpp"

#include "combat/health.hpp"
#include "mind/assessment.hpp"
#include "mind/decide.hpp"
#include "mind/forethought.hpp"
#include "mind/sightings.hpp"
#include "motion/goals.hpp"
#include "tactics/formations.hpp"

namespace throng::mind {
namespace {

/// Slower than a body, so that the outer slots do not swing with each of the leader's sidesteps.
constexpr float wheel_rate = 90;
/// Of the slowest member's speed, so that any can catch up.
constexpr float march_share = 0.8F;
/// The leader slows for a follower who is this far from its slot, but not for one who is far off.
constexpr float lag_m = 3;
constexpr float lost_m = 30;

class Sergeant {
 public:
  Sergeant(const Situation& world, Entities& entities, Drill& drill)
      : world_(world),
        entities_(entities),
        boards_(drill.boards),
        board_(drill.board),
        self_(boards_.mind[board_]),
        drill_(drill),
        is_turn_(Rota(world.now, 0.25F).is_due(board_)) {}

  void think() {
    embody();
    if (!is_fighting()) {
      hand_over();
    }
    Agent squad(world_, self_);
    squad.drill = &drill_;
    pool_sightings(squad, drill_.members);
    think_for_squad(squad);
    if (world_.activity.spec != nullptr) {
      world_.activity.set_alarm(self_, squad.has_changed_state ? world_.now.tick + 1 : squad.alarm);
    }
  }

  /// It writes only the drill.
  void keep_formation() {
    const Row leader = drill_.leader();
    const tactics::FormationId id = boards_.formation[board_];
    const tactics::Ranks ranks{id,
                               world_.influence.playbook().formations[raw(id)],
                               boards_.spacing[board_],
                               drill_.members.size() - 1,
                               motion::footing_of(entities_, world_.walkers, leader),
                               boards_.heading[board_]};
    const Vec2 velocity =
        length(entities_.velocity[leader]) > 0.3F ? entities_.velocity[leader] : Vec2{};
    float slowest_mps = motion::max_speed_mps;
    bool is_lagging = false;
    std::size_t number = 0;
    for (std::size_t place = 0; place < drill_.members.size(); ++place) {
      const Row member = drill_.members[place];
      Duty& duty = drill_.duties[place];
      number += member == leader ? 0 : 1;
      if (duty.errand != Errand::none || entities_.has(member, flag::engaged)) {
        continue;
      }
      if (member == leader || id == tactics::FormationId::none) {
        duty.errand = drill_.is_at_ease ? Errand::none : Errand::hold;
        continue;
      }
      if (is_fighting()) {
        duty.errand = Errand::hurry;
        duty.point = ranks.leader.point;
        duty.gait.stop_distance_m = lost_m / 2;
        continue;
      }
      const bool is_known =
          velocity == Vec2{} && !is_turn_ && world_.duties.errand[member] == Errand::follow;
      duty.errand = Errand::follow;
      duty.point =
          is_known ? world_.duties.point[member]
                   : within_reach(member, tactics::place_in(
                                              ranks, number - 1,
                                              world_.atlas->mesh(world_.walkers.chart[leader])));
      duty.velocity = velocity;
      const float off_m = length(flat(entities_.position[member] - duty.point));
      duty.gait.speed_mps =
          std::min(length(velocity) + std::max(off_m, 1.0F), motion::max_speed_mps);
      if (const float top_mps = world_.walkers.top_speed[member]; off_m < lost_m && top_mps > 0) {
        slowest_mps = std::min(slowest_mps, top_mps);
        is_lagging = is_lagging || off_m > lag_m;
      }
    }
    if (Duty& lead = drill_.leaders_duty(); lead.errand == Errand::march) {
      lead.gait.speed_mps = std::min({lead.gait.speed_mps, march_share * slowest_mps,
                                      std::max(world_.walkers.top_speed[leader], 0.01F)}) *
                            (is_lagging ? 0.5F : 1);
    }
  }

  void instruct_all() {
    for (std::size_t place = 0; place < drill_.members.size(); ++place) {
      instruct(drill_.members[place], drill_.duties[place]);
    }
  }

 private:
  bool is_fighting() const { return entities_.has(self_, flag::engaged); }

  /// Its full health is the most that it has had, so that the dead count as wounds.
  void embody() {
    const Row leader = drill_.leader();
    combat::Fighters& fighters = world_.combat.fighters;
    float hp = 0;
    float full = 0;
    bool is_engaged = false;
    Mention victim;
    for (const Row member : drill_.members) {
      hp += entities_.hp[member];
      full += entities_.max_hp[member];
      // A straggler's fight is its own.
      if (entities_.has(member, flag::engaged) &&
          distance(entities_.position[member], entities_.position[leader]) < 2 * lost_m) {
        is_engaged = true;
        const Mention own = fighters.victim[member];
        victim = own.find(entities_) != no_row && (victim == Mention{} || member == leader)
                     ? own
                     : victim;
      }
    }
    entities_.position.update(self_, entities_.position[leader]);
    entities_.faction.update(self_, entities_.faction[leader]);
    entities_.hp.update(self_, std::min(hp, combat::max_hp));
    entities_.max_hp.update(self_, std::clamp(full, entities_.max_hp[self_], combat::max_hp));
    if (is_engaged && !is_fighting()) {
      fighters.engaged_at.set(self_, world_.now.tick);
    }
    entities_.set_flags(self_, flag::engaged, is_engaged);
    fighters.victim.update(self_, victim);
    if (const Vec2 velocity = entities_.velocity[leader]; length(velocity) > 0.3F) {
      boards_.heading.update(board_, motion::turned(boards_.heading[board_], yaw_of(velocity),
                                                    world_.now.step_s(), wheel_rate));
    }
    entities_.yaw.update(self_, boards_.heading[board_]);
  }

  /// One whose role it is leads again once it has come back to its place.
  void hand_over() {
    const auto is_chief = [&](Row row) { return world_.duties.role[row] == leader_role; };
    for (const Row member : drill_.members) {
      const bool is_back =
          world_.duties.errand[member] != Errand::follow
              ? distance(entities_.position[member], entities_.position[drill_.leader()]) <
                    lost_m / 3
              : length(flat(entities_.position[member] - world_.duties.point[member])) < lag_m;
      if (is_chief(member) && !is_chief(drill_.leader()) && is_back) {
        boards_.leader.set(board_, member);
      }
    }
  }

  /// One that cannot go where its leader can waits well clear of the gap, so as not to block it.
  Vec3 within_reach(Row member, Vec3 slot) const {
    const motion::Walkers& walkers = world_.walkers;
    if (walkers.chart[member] == walkers.chart[drill_.leader()] ||
        walkers.polygon[member] == nav::PolyRef::none) {
      return slot;
    }
    const auto goal = motion::find_goal(world_.atlas->mesh(walkers.chart[member]),
                                        world_.atlas->sight(), walkers.polygon[member], slot);
    if (!goal || !goal->falls_short) {
      return slot;
    }
    return goal->place.point + unit_or(at_height(flat(goal->place.point - slot), 0), {}) *
                                   (4 * entities_.radius[member] + lag_m);
  }

  void instruct(Row member, const Duty& duty) {
    if (world_.duties.assign(member, duty)) {
      world_.dozes.rouse(member);
      world_.activity.nudge_if_awake(member, world_.now);
    }
    const bool assists = world_.library.squads[boards_.kind[board_]].assists &&
                         duty.errand != Errand::retreat && !entities_.has(member, flag::engaged);
    const Row foe = duty.focus != Mention{} ? duty.focus.row
                    : assists               ? world_.combat.fighters.victim.rows[self_]
                                            : no_row;
    const bool is_free =
        world_.minds.order[member] == OrderKind::none || world_.minds.order_yields[member] != 0;
    if (is_turn_ && foe != no_row && is_free && could_join(Agent(world_, member), foe)) {
      world_.intents.raise({member, Provocation{foe, 0, Reason::squad}});
    }
  }

  const Situation& world_;
  Entities& entities_;
  Boards& boards_;
  Row board_;
  Row self_;
  Drill& drill_;
  bool is_turn_;
};

}  // namespace

void Drillmaster::drill(const Situation& world, Entities& entities, Boards& boards,
                        std::span<const Row> squads, WorkerPool& pool) {
  constexpr std::size_t squads_per_job = 32;
  constexpr std::size_t fetched_ahead = 2;
  std::size_t members = 0;
  for (const Row board : squads) {
    members += world.musters.of(board).size();
  }
  duties_.assign(members, {});
  drills_.clear();
  const auto later = [&](std::size_t place) {
    return squads[std::min(place + fetched_ahead, squads.size() - 1)];
  };
  std::span<Duty> left = duties_;
  for (std::size_t place = 0; place < squads.size(); ++place) {
    const std::span<const Row> own = world.musters.of(squads[place]);
    drills_.push_back({boards, squads[place], own, left.first(own.size())});
    left = left.subspan(own.size());
    fetch_squad(world, later(place));
    Sergeant(world, entities, drills_.back()).think();
  }
  pool.run((drills_.size() + squads_per_job - 1) / squads_per_job, [&](std::size_t job, unsigned) {
    const std::size_t end = std::min(drills_.size(), (job + 1) * squads_per_job);
    for (std::size_t place = job * squads_per_job; place < end; ++place) {
      fetch_formation(world, later(place));
      Sergeant(world, entities, drills_[place]).keep_formation();
    }
  });
  for (std::size_t place = 0; place < squads.size(); ++place) {
    fetch_duties(world, later(place));
    Sergeant(world, entities, drills_[place]).instruct_all();
  }
}

}  // namespace throng::mind
