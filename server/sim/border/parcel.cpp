#include "sim/border/parcel.hpp"

#include "sim/claims.hpp"

namespace throng::sim {
namespace {

template <typename Items>
void copy_list(const Shelves<Items>& from, Row row, const Shelves<Items>& to, Row heir) {
  to.shelves.update(heir, {});
  for (const Row item : from.of(row)) {
    const Row copy = to.add(heir);
    to.items.copy_row(copy, from.items, item);
  }
}

/// Polygons are of one zone's mesh, whose doors may stand otherwise. The next plans anew.
void forget_route(motion::Walkers& walkers, Row row) {
  walkers.corridor.update(row, {});
  walkers.corridor_at.update(row, 0);
  walkers.corridor_end.update(row, 0);
  walkers.route_first.update(row, no_row);
  walkers.route_next.update(row, no_row);
  walkers.first_stop.update(row, no_row);
  walkers.leg_passage.update(row, nav::Passage::none);
  walkers.leg_run_out.update(row, 0);
  walkers.request.update(row, motion::Request::none);
  if (walkers.move[row] == motion::Move::under_way && walkers.form[row] == motion::Form::walker) {
    motion::request_route(walkers, row);
  }
}

}  // namespace

Row copy_run(const Table& from, Row first, Row rows, Table& to, FreeRuns& free) {
  const Row copy = free.take(to, rows);
  for (Row place = 0; place < rows; ++place) {
    to.copy_row(copy + place, from, first + place);
  }
  return copy;
}

std::unique_ptr<State> new_parcel(const Content& content) {
  auto parcel = std::make_unique<State>();
  parcel->globals.last_id.set(0, last_entity_id);
  for (const auto& [board, words] : {std::pair{mind::world_board, content.library.world.words},
                                     {mind::no_squad, content.library.squad.words}}) {
    parcel->boards.memory.set(board, parcel->free_memory.take(parcel->memory, words));
  }
  return parcel;
}

std::unique_ptr<State> open_parcel(const StateImage& image) {
  auto parcel = std::make_unique<State>();
  parcel->restore(image);
  for (const Table* table : parcel->entity_tables) {
    require(table->rows() == parcel->entities.rows(), *table, 0, "it lacks a row for each entity");
  }
  require(parcel->globals.rows() == 1 && parcel->globals.zone[0] == ZoneId::none, parcel->globals,
          0, "it is no parcel");
  return parcel;
}

StateImage wrap_up(State& parcel) {
  StateImage image;
  for (Table* table : parcel.tables) {
    if (table->rows() == 0) {
      continue;
    }
    TableImage& full = image.emplace_back(table->capture());
    table->resize(0);
    table->resize(full.rows);
    const TableImage blank = table->capture();
    std::erase_if(full.fields, [&](const FieldImage& field) {
      return std::find(blank.fields.begin(), blank.fields.end(), field) != blank.fields.end();
    });
    // An image must have bytes to show for its rows.
    if (full.fields.empty()) {
      full.fields.push_back(blank.fields.front());
    }
  }
  return image;
}

void copy_entity(const Content& content, State& from, Row row, State& to, Row heir) {
  for (std::size_t table = 0; table < to.entity_tables.size(); ++table) {
    to.entity_tables[table]->copy_row(heir, *from.entity_tables[table], row);
  }
  to.entities.key_row.update(heir, no_row);
  to.minds.squad.update(heir, mind::no_squad);
  to.percepts.trail.update(heir, no_row);
  to.percepts.trail_length.update(heir, 0);
  to.wakes.reset_row(heir);
  forget_route(to.walkers, heir);

  const combat::Records old = from.combat_records(content.rulebook, *content.terrain);
  const combat::Records own = to.combat_records(content.rulebook, *content.terrain);
  copy_list(old.threats, row, own.threats, heir);
  copy_list(old.wounds, row, own.wounds, heir);
  copy_list(old.auras, row, own.auras, heir);
  copy_list(old.cooldowns, row, own.cooldowns, heir);
  copy_list(old.traits, row, own.traits, heir);
  copy_list(old.struck, row, own.struck, heir);

  const Row words = has_brain(from.entities.kind[row])
                        ? content.library.brain_of(from.entities.archetype[row]).words
                        : 0;
  to.minds.memory.set(
      heir, copy_run(from.memory, from.minds.memory[row], words, to.memory, to.free_memory));
  to.percepts.first_contact.set(
      heir, copy_run(from.contacts, from.percepts.first_contact[row], from.percepts.attention[row],
                     to.contacts, to.free_contacts));
}

void copy_errands(const State& from, State& to, FunctionRef<Row(EntityId)> heir_of) {
  for (Row place = 0; place < from.post.rows(); ++place) {
    if (mind::Letter letter = from.post.get(place);
        letter.audience == mind::Audience::one && heir_of(letter.to.id) != no_row) {
      letter.to.row = heir_of(letter.to.id);
      to.post.send(letter);
    }
  }
  for (Row place = 0; place < from.plan_queue.rows(); ++place) {
    const EntityId id = from.plan_queue.id[place];
    if (from.entities.holds(from.plan_queue.row[place], id) && heir_of(id) != no_row) {
      to.plan_queue.add(id, heir_of(id), from.plan_queue.planner[place]);
    }
  }
  for (Row place = 0; place < from.station_queue.rows(); ++place) {
    const Mention asker = from.station_queue.asker[place];
    if (asker.find(from.entities) != no_row && has_brain(from.entities.kind[asker.row]) &&
        heir_of(asker.id) != no_row) {
      to.station_queue.asker.update(to.station_queue.append_row(), {asker.id, heir_of(asker.id)});
    }
  }
}

void take_bearings(const mind::Bearings& bearings, const Content& content, State& parcel) {
  const auto row_of = [&](EntityId id) {
    return id == EntityId::none ? no_row : bearings.find(id);
  };
  for (Table* table : parcel.tables) {
    table->rebase(bearings.was, bearings.is);
    // The queues name the parcel's own rows.
    for (Row row = 0; table != &parcel.station_queue && row < table->rows(); ++row) {
      table->relink(row, bearings.find);
    }
  }
  for (Row row = 0; row < parcel.entities.rows(); ++row) {
    parcel.minds.target_row.update(row, row_of(parcel.entities.target[row]));
    if (has_brain(parcel.entities.kind[row])) {
      mind::take_bearings(bearings, content.library.brain_of(parcel.entities.archetype[row]),
                          parcel.minds, parcel.memory, row);
    }
  }
  for (Row board = 0; board < parcel.boards.rows(); ++board) {
    if (parcel.boards.members[board] > 0) {
      mind::take_bearings(bearings, content.library.squad, parcel.memory,
                          parcel.boards.memory[board]);
    }
  }
  for (Row place = 0; place < parcel.post.rows(); ++place) {
    const auto [to, source, subject] = parcel.post.ids[place];
    parcel.post.places.set(place, {row_of(to), row_of(source), row_of(subject)});
  }
}

}  // namespace throng::sim
