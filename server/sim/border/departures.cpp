#include "sim/border/departures.hpp"

#include <set>

#include "sim/border/likeness.hpp"
#include "sim/border/parcel.hpp"
#include "sim/border/parties.hpp"

namespace throng::sim {
namespace {

/// No party is added to a letter that has this many. The rest go with the next.
constexpr std::size_t travellers_per_letter = 256;

/// Those who leave for one zone in one tick.
class Convoy {
 public:
  Convoy(const Frontier& zone, ZoneId to, std::span<const Row> travellers)
      : zone_(zone),
        state_(zone.state),
        to_(to),
        travellers_(travellers),
        parcel_(new_parcel(zone.content)) {}

  void leave(Exporter& exporter, BorderLetter& letter) {
    for (const Row row : travellers_) {
      zone_.rouser.wake(row);
      pack(row);
    }
    for (const Row row : travellers_) {
      pack_membership(row);
    }
    copy_errands(state_, *parcel_, [&](EntityId id) { return packed_row(id); });
    const std::set<EntityId> acquaintances = list_acquaintances();
    letter.travellers = wrap_up(*parcel_);
    strike_from_queues();
    for (const Row row : minds_) {
      zone_.population.erase(row);
    }
    for (const Row row : travellers_) {
      letter.likenesses.push_back(turn_into_mirror(row));
    }
    for (const EntityId id : acquaintances) {
      if (const Row row = zone_.population.find(id); row != no_row) {
        exporter.offer(row, to_, want_s);
      }
    }
  }

 private:
  Row packed_row(EntityId id) const {
    const auto found = packed_.find(id);
    return found == packed_.end() ? no_row : found->second;
  }

  Row pack(Row row) {
    const Row heir = parcel_->entities.rows();
    for (Table* table : parcel_->entity_tables) {
      table->resize(heir + 1);
    }
    copy_entity(zone_.content, state_, row, *parcel_, heir);
    packed_.emplace(state_.entities.id[row], heir);
    return heir;
  }

  /// A squad's brain goes with its leader.
  void pack_membership(Row row) {
    const Row board = state_.minds.squad[row];
    if (board == mind::no_squad) {
      return;
    }
    mind::Boards& boards = parcel_->boards;
    const Row heir = packed_row(state_.entities.id[row]);
    const auto [found, is_new] = boards_.try_emplace(board, boards.rows());
    const Row copy = found->second;
    if (is_new) {
      boards.copy_row(boards.append_row(), state_.boards, board);
      boards.memory.set(
          copy, copy_run(state_.memory, state_.boards.memory[board],
                         zone_.content.library.squad.words, parcel_->memory, parcel_->free_memory));
      boards.members.set(copy, 0);
      boards.leader.set(copy, heir);
      boards.mind.set(copy, no_row);
    }
    ++boards.members.edit(copy);
    parcel_->minds.squad.set(heir, copy);
    if (state_.boards.leader[board] != row) {
      return;
    }
    boards.leader.set(copy, heir);
    if (const Row self = state_.boards.mind[board]; self != no_row) {
      boards.mind.set(copy, pack(self));
      parcel_->minds.squad.set(boards.mind[copy], copy);
      minds_.push_back(self);
    }
  }

  /// All whom they know of. It also blanks the rows of those, which mean nothing elsewhere.
  std::set<EntityId> list_acquaintances() {
    std::set<EntityId> ids;
    const auto note = [&](EntityId id) {
      ids.insert(id);
      return no_row;
    };
    take_bearings({zone_.now(), zone_.now(), note}, zone_.content, *parcel_);
    return ids;
  }

  /// A mirror has its entity's id and row, so the queues would take it for that.
  void strike_from_queues() {
    const auto strike = [&](Table& queue, const Column<EntityId>& ids) {
      Row kept = 0;
      for (Row place = 0; place < queue.rows(); ++place) {
        if (packed_row(ids[place]) == no_row && kept++ != place) {
          queue.copy_row(kept - 1, queue, place);
        }
      }
      queue.resize(kept);
    };
    strike(state_.path_queue, state_.path_queue.id);
    strike(state_.plan_queue, state_.plan_queue.id);
    strike(state_.station_queue, state_.station_queue.asker.ids);
    for (Row place = 0; place < state_.post.rows(); ++place) {
      if (packed_row(state_.post.ids[place][0]) != no_row) {
        state_.post.ids.edit(place)[0] = EntityId::none;
      }
    }
  }

  Likeness turn_into_mirror(Row row) {
    Likeness likeness = likeness_of(zone_, row);
    ++likeness.crossings;
    likeness.home = raw(to_);
    zone_.population.report(row, EventKind::left_zone).name = zone_.content.zoning[to_].name;
    zone_.population.erase(row);
    add_mirror(zone_, likeness, zone_.population.take_row());
    return likeness;
  }

  const Frontier& zone_;
  State& state_;
  ZoneId to_;
  std::span<const Row> travellers_;
  std::unique_ptr<State> parcel_;
  /// The parcel's rows.
  std::map<EntityId, Row> packed_;
  std::map<Row, Row> boards_;
  /// Of the squads that leave.
  std::vector<Row> minds_;
};

Vec2 heading_of(const Frontier& zone, Row row, const motion::Steer* steer) {
  const motion::Walkers& walkers = zone.state.walkers;
  if (steer != nullptr) {
    return flat(steer->velocity);
  }
  if (walkers.move[row] != motion::Move::under_way) {
    return {};
  }
  return (walkers.has_route(row) ? walkers.corner[row] : flat(walkers.goal[row])) -
         zone.place_of(row);
}

}  // namespace

std::uint32_t send_off(const Frontier& zone, Exporter& exporter, Outbox& outbox) {
  std::uint32_t waiting = 0;
  std::optional<Pets> pets;
  std::map<ZoneId, std::vector<Row>> convoys;
  std::set<Row> booked;
  for (const Row head : zone.minds.activity.awake) {
    const ZoneId to = destination_of(zone, head);
    if (to == ZoneId::none) {
      continue;
    }
    if (!zone.is_open(to)) {
      ++waiting;
      continue;
    }
    std::vector<Row>& convoy = convoys[to];
    if (convoy.size() >= travellers_per_letter) {
      continue;
    }
    if (!pets) {
      pets = list_pets(zone);
    }
    const std::vector<Row> party = party_of(zone, *pets, head);
    if (std::none_of(party.begin(), party.end(), [&](Row row) {
          return zone.state.entities.link[row] != LinkKind::none || booked.contains(row);
        })) {
      convoy.insert(convoy.end(), party.begin(), party.end());
      booked.insert(party.begin(), party.end());
    }
  }
  for (const auto& [to, travellers] : convoys) {
    if (!travellers.empty()) {
      Convoy(zone, to, travellers).leave(exporter, outbox[to]);
    }
  }
  return waiting;
}

void hold_back(const Frontier& zone, motion::Steers& steers) {
  const Zone& own = zone.own_zone();
  for (const Row row : zone.minds.activity.awake) {
    const Vec2 place = zone.place_of(row);
    if (own.outside_m(place) <= zone.content.zoning.margin_m ||
        !has_brain(zone.state.entities.kind[row])) {
      continue;
    }
    const ZoneId to = destination_of(zone, row);
    const Vec2 next =
        place + flat(unit_or(at_height(heading_of(zone, row, steers.of(row)), 0), {}));
    if (to != ZoneId::none && !zone.is_open(to) && own.outside_m(next) > own.outside_m(place)) {
      steers.set(row, {});
    }
  }
}

}  // namespace throng::sim
