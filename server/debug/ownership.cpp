#include "debug/ownership.hpp"

#include <algorithm>

#include "mind/blackboard.hpp"

namespace throng::debug {
namespace {

bool is_within(Row row, Row first, std::size_t count) {
  return first != no_row && row >= first && row - first < count;
}

bool is_on_chain(Row row, Row first, const Column<Row>& next) {
  while (first != no_row && first != row) {
    first = next[first];
  }
  return first == row;
}

bool owns(const sim::World& world, Row entity, std::string_view table, Row row) {
  const sim::State& state = world.state();
  const combat::Fighters& fighters = state.fighters;
  const std::array<std::pair<const Table*, const SparseColumn<Shelf>*>, 6> shelved{
      {{&state.threats, &fighters.threats},
       {&state.wounds, &fighters.wounds},
       {&state.auras, &fighters.auras},
       {&state.cooldowns, &fighters.cooldowns},
       {&state.traits, &fighters.traits},
       {&state.struck, &fighters.struck}}};
  for (const auto& [items, shelves] : shelved) {
    if (table == items->name()) {
      return is_within(row, (*shelves)[entity][0], (*shelves)[entity][2]);
    }
  }
  if (table == state.memory.name()) {
    return has_brain(state.entities.kind[entity]) &&
           is_within(row, state.minds.memory[entity],
                     world.content()->library.brain_of(state.entities.archetype[entity]).words);
  }
  const senses::Percepts& percepts = state.percepts;
  return (table == state.contacts.name() &&
          is_within(row, percepts.first_contact[entity], percepts.attention[entity])) ||
         (table == state.trails.name() &&
          is_within(row, percepts.trail[entity], percepts.trail_length[entity])) ||
         (table == state.keys.name() && state.entities.key_row[entity] == row) ||
         (table == state.missiles.name() && state.kinetics.missile[entity] == row) ||
         (table == state.routes.name() &&
          is_on_chain(row, state.walkers.route_first[entity], state.routes.next)) ||
         (table == state.stops.name() &&
          is_on_chain(row, state.walkers.first_stop[entity], state.stops.next));
}

std::optional<FieldValue> variable_at(const sim::World& world, const mind::Board& board, Row block,
                                      const std::string& prefix, Row row) {
  for (const auto& [name, address, initial] : board.variables) {
    if (block != no_row && is_within(row, block + address.slot, mind::words_of(address.holds))) {
      return FieldValue{prefix + name,
                        phrase(world, mind::read_variable(world.situation(), block, address),
                               mind::type_of(address.holds))};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_of_entities(const sim::World& world, std::string_view table) {
  const std::vector<Table*>& tables = world.state().entity_tables;
  return std::any_of(tables.begin(), tables.end(),
                     [&](const Table* each) { return each->name() == table; });
}

Ownership find_owner(const sim::World& world, std::string_view table, Row row) {
  const sim::State& state = world.state();
  const mind::Library& library = world.content()->library;
  const auto is_present = [&](Row entity) {
    return entity < state.entities.rows() && state.entities.kind[entity] != EntityKind::vacant;
  };
  if (is_of_entities(world, table)) {
    return {is_present(row) ? row : no_row};
  }
  const bool is_memory = table == state.memory.name();
  for (Row entity = 0; entity < state.entities.rows(); ++entity) {
    if (is_present(entity) && owns(world, entity, table, row)) {
      return {entity,
              is_memory
                  ? variable_at(world, library.brain_of(state.entities.archetype[entity]).board,
                                state.minds.memory[entity], "", row)
                  : std::nullopt};
    }
  }
  for (Row board = 0; is_memory && board < state.boards.rows(); ++board) {
    const bool is_world = board == mind::world_board;
    const std::string prefix =
        is_world ? "world." : "squad " + std::string(state.boards.key[board].view()) + ": ";
    if (auto variable = variable_at(world, is_world ? library.world : library.squad,
                                    state.boards.memory[board], prefix, row)) {
      return {no_row, std::move(variable)};
    }
  }
  return {};
}

}  // namespace throng::debug
