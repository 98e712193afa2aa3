#include "sim/border/arrivals.hpp"

#include "core/error.hpp"
#include "motion/refit.hpp"
#include "sim/border/likeness.hpp"
#include "sim/border/parcel.hpp"
#include "sim/border/rebirth.hpp"
#include "sim/claims.hpp"
#include "sim/rules.hpp"
#include "sim/state_check.hpp"

namespace throng::sim {
namespace {

/// For which the zone that an entity has left can say where it went.
constexpr float forwarding_s = 10;
/// A goal whose ground is farther off than this has been covered by an obstacle.
constexpr float goal_slack_m = 0.5F;

/// Finds a walker's place and goal on this zone's mesh.
void find_ground(const Frontier& zone, State& parcel, Row row) {
  motion::Walkers& walkers = parcel.walkers;
  Entities& entities = parcel.entities;
  const auto archetype = raw(entities.archetype[row]);
  const Vec3 footing = motion::footing_of(entities, walkers, row).point;
  require(archetype < zone.content.archetypes.size() && is_valid_point(footing) &&
              is_valid_point(walkers.goal[row]),
          entities, row, "it has no place in this world");
  const auto ground_at = [&](Vec3 point) {
    return motion::nearest_ground(*zone.minds.atlas, zone.content.archetypes[archetype].chart,
                                  point)
        .value_or(nav::Place{point});
  };
  const nav::Place place = ground_at(footing);
  walkers.polygon.set(row, place.polygon);
  walkers.facet.set(row, 0);
  if (motion::is_anchored(entities, walkers, row)) {
    walkers.anchor.set(row, place.point);
  } else {
    entities.position.set(row, place.point);
  }
  walkers.goal_polygon.set(row, nav::PolyRef::none);
  if (walkers.move[row] == motion::Move::under_way) {
    const nav::Place goal = ground_at(walkers.goal[row]);
    walkers.goal_polygon.set(row, goal.polygon);
    if (distance(goal.point, walkers.goal[row]) > goal_slack_m) {
      motion::end_move(walkers, row, motion::Move::interrupted);
    }
  }
}

class Reception {
 public:
  Reception(const Frontier& zone, const BorderLetter& letter)
      : zone_(zone), state_(zone.state), letter_(letter) {
    for (const Likeness& likeness : letter.likenesses) {
      if (likeness.home == raw(zone.own())) {
        expected_.emplace(likeness.id, &likeness);
      }
    }
  }

  void run(const Consequences& to, ZoneId from, Exporter& exporter) {
    if (expected_.empty()) {
      return;
    }
    const std::string fault = unpack();
    if (fault.empty()) {
      move_in();
    } else {
      bear_anew(zone_, to, expected_, parcel_.get(), letter_.tick);
    }
    for (const auto& [id, likeness] : expected_) {
      const Row row = zone_.population.find(id);
      if (row == no_row) {
        continue;
      }
      state_.passports.reset_row(row);
      state_.passports.crossings.set(row, likeness->crossings);
      state_.passports.since.set(row, zone_.now());
      to.report(row, EventKind::entered_zone, fault.empty() ? Reason::none : Reason::reset,
                letter_.from)
          .text = fault;
      to.rouse(row);
      exporter.offer(row, from, forwarding_s);
    }
  }

 private:
  /// Returns why their minds cannot be used as they are; empty if they can.
  std::string unpack() {
    try {
      parcel_ = open_parcel(letter_.travellers);
      if (letter_.content_key != zone_.content.source_key) {
        return "it left a zone that had other content";
      }
      if (letter_.rules_version != rules_version) {
        return "it left a zone that had other rules";
      }
      const Entities& entities = parcel_->entities;
      for (Row row = 0; row < entities.rows(); ++row) {
        if (has_brain(entities.kind[row]) && parcel_->walkers.form[row] == motion::Form::walker) {
          find_ground(zone_, *parcel_, row);
        }
      }
      check_state(*parcel_, zone_.content, *zone_.minds.atlas, letter_.tick);
    } catch (const InputError& error) {
      return error.what();
    }
    std::size_t found = 0;
    for (Row row = 0; row < parcel_->entities.rows(); ++row) {
      const EntityKind kind = parcel_->entities.kind[row];
      if (is_somebody(kind) && !is_mirror(kind) && expected_.contains(parcel_->entities.id[row])) {
        ++found;
      } else if (kind != EntityKind::squad) {
        return "the letter has the state of one that it does not name";
      }
    }
    return found == expected_.size() ? "" : "the letter lacks the state of one that it names";
  }

  void move_in() {
    State& parcel = *parcel_;
    std::map<EntityId, Row> rows;
    for (Row row = 0; row < parcel.entities.rows(); ++row) {
      const EntityId id = parcel.entities.id[row];
      if (const Row mirror = expected_.contains(id) ? zone_.population.find(id) : no_row;
          mirror != no_row) {
        zone_.population.erase(mirror);
      }
      heirs_.push_back(rows[id] = zone_.population.take_row());
    }
    const auto heir_of = [&](EntityId id) { return rows.contains(id) ? rows[id] : no_row; };
    const auto find = [&](EntityId id) {
      return rows.contains(id) ? rows[id] : zone_.population.find(id);
    };
    take_bearings({letter_.tick, Tick{raw(zone_.now()) - 1}, find}, zone_.content, parcel);
    for (Row row = 0; row < parcel.entities.rows(); ++row) {
      settle(row);
    }
    // A squad's own entity is nobody, so nothing is lost by the id that it gets here.
    const Row first_plan = state_.plan_queue.rows();
    copy_errands(parcel, state_, heir_of);
    for (Row place = first_plan; place < state_.plan_queue.rows(); ++place) {
      state_.plan_queue.id.set(place, state_.entities.id[state_.plan_queue.row[place]]);
    }
    for (Row board = 0; board < parcel.boards.rows(); ++board) {
      if (parcel.boards.members[board] > 0) {
        form_squad(board);
      }
    }
  }

  void settle(Row row) {
    const Row heir = heirs_[row];
    copy_entity(zone_.content, *parcel_, row, state_, heir);
    if (state_.entities.kind[heir] == EntityKind::squad) {
      state_.entities.id.set(heir, zone_.population.take_id());
      zone_.population.admit(heir, {});
    } else {
      zone_.population.admit(heir, claim_key(zone_, expected_[state_.entities.id[heir]]->key));
    }
    zone_.minds.dozes.rouse(heir);
    if (is_valid_point(state_.stations.point[heir])) {
      zone_.quartermaster.note(heir, state_.stations.point[heir]);
    }
  }

  /// If some of the squad are here already, the smaller part joins the larger.
  void form_squad(Row packed) {
    const mind::Boards& old = parcel_->boards;
    mind::Boards& boards = state_.boards;
    Squads& squads = zone_.population.squads();
    const std::string key(old.key[packed].view());
    const auto join = [&](Row row) { squads.join(row, key, state_.duties.role[row]); };
    const Row resident = squads.find(key);
    const bool prevails =
        !key.empty() && (resident == no_row || boards.members[resident] < old.members[packed]);
    std::vector<Row> joiners;
    while (prevails && squads.find(key) != no_row) {
      joiners.push_back(zone_.minds.musters.of(resident).back());
      zone_.population.leave_squad(joiners.back());
    }
    for (Row row = 0; row < parcel_->entities.rows(); ++row) {
      if (parcel_->minds.squad[row] == packed && row != old.mind[packed]) {
        join(heirs_[row]);
      }
    }
    const Row self = old.mind[packed] == no_row ? no_row : heirs_[old.mind[packed]];
    if (!prevails) {
      return self == no_row ? void() : zone_.population.erase(self);
    }
    std::for_each(joiners.begin(), joiners.end(), join);
    const Row board = squads.find(key);
    const auto [memory, members] = std::pair(boards.memory[board], boards.members[board]);
    boards.copy_row(board, old, packed);
    boards.memory.set(board, memory);
    boards.members.set(board, members);
    boards.leader.set(board, heirs_[old.leader[packed]]);
    boards.mind.set(board, self);
    boards.awake_until.set(board, {});
    for (Row word = 0; word < zone_.content.library.squad.words; ++word) {
      state_.memory.copy_row(memory + word, parcel_->memory, old.memory[packed] + word);
    }
    if (self != no_row) {
      state_.minds.squad.set(self, board);
    }
  }

  const Frontier& zone_;
  State& state_;
  const BorderLetter& letter_;
  Travellers expected_;
  std::unique_ptr<State> parcel_;
  /// By the parcel's rows.
  std::vector<Row> heirs_;
};

}  // namespace

void take_in(const Frontier& zone, const Consequences& to, const BorderLetter& letter, ZoneId from,
             Exporter& exporter) {
  Reception(zone, letter).run(to, from, exporter);
}

}  // namespace throng::sim
