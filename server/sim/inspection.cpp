#include "sim/inspection.hpp"

#include <fmt/format.h>

namespace throng::sim {
namespace {

void add_row(const Table& table, Row row, std::string_view prefix,
             std::vector<FieldValue>& fields) {
  for (FieldValue& each : inspect(table.capture_row(row), 0)) {
    fields.push_back({fmt::format("{}.{}", prefix, each.field), std::move(each.value)});
  }
}

}  // namespace

std::vector<FieldValue> inspect_entity(const State& state, const Names& names, Row row) {
  const Entities& entities = state.entities;
  std::vector<FieldValue> fields{{"id", std::to_string(raw(entities.id[row]))},
                                 {"key", std::string(key_of(entities, state.keys, row))},
                                 {"archetype", std::string(names.of(entities.archetype[row]))},
                                 {"faction", std::string(names.of(entities.faction[row]))},
                                 {"state", std::string(names.of(entities.state[row]))}};
  for (const Table* table : state.entity_tables) {
    add_row(*table, row, table->name(), fields);
  }
  return fields;
}

std::vector<FieldValue> inspect_world(const State& state) {
  std::vector<FieldValue> fields;
  fields.reserve(state.tables.size());
  for (const Table* table : state.tables) {
    fields.push_back({fmt::format("{}.rows", table->name()), std::to_string(table->rows())});
  }
  add_row(state.globals, 0, state.globals.name(), fields);
  for (Row row = 0; row < state.fixtures.rows(); ++row) {
    add_row(state.fixtures, row, fmt::format("{}.{}", state.fixtures.name(), row), fields);
  }
  return fields;
}

}  // namespace throng::sim
