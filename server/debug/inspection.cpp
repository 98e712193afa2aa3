#include "debug/inspection.hpp"

#include <fmt/core.h>

#include "debug/portrait.hpp"
#include "throng/v1/requests.pb.h"

namespace throng::debug {
namespace {

void add_field(v1::Inspection& out, std::string name, std::string value) {
  v1::InspectedField& field = *out.add_fields();
  field.set_name(std::move(name));
  field.set_value(std::move(value));
}

void add_row(const Table& table, Row row, std::string_view prefix, v1::Inspection& out) {
  for (FieldValue& each : core::inspect(table.capture_row(row), 0)) {
    add_field(out, fmt::format("{}.{}", prefix, each.field), std::move(each.value));
  }
}

void inspect_entity(const sim::World& world, Row row, v1::Inspection& out) {
  portray(world, row, *out.mutable_portrait());
  const v1::Portrait& portrait = out.portrait();
  add_field(out, "id", std::to_string(portrait.id()));
  add_field(out, "key", portrait.key());
  add_field(out, "archetype", portrait.archetype());
  add_field(out, "faction", portrait.faction());
  add_field(out, "state", portrait.state());
  for (const Table* table : world.state().entity_tables) {
    add_row(*table, row, table->name(), out);
  }
}

void inspect_world(const sim::World& world, v1::Inspection& out) {
  const sim::State& state = world.state();
  read_world_variables(world, *out.mutable_blackboard());
  for (const Table* table : state.tables) {
    add_field(out, fmt::format("{}.rows", table->name()), std::to_string(table->rows()));
  }
  add_row(state.globals, 0, state.globals.name(), out);
  for (Row row = 0; row < state.fixtures.rows(); ++row) {
    add_row(state.fixtures, row, fmt::format("{}.{}", state.fixtures.name(), row), out);
  }
}

}  // namespace

Row find_for_inspection(const sim::World& world, const sim::EntityRef& entity) {
  const Row row = entity.id && !entity.key ? row_of(world.state().entities, *entity.id) : no_row;
  return row != no_row ? row : world.find(entity);
}

void inspect(const sim::Simulation& simulation, const std::string& instance,
             const std::optional<sim::EntityRef>& entity, v1::Inspection& out) {
  const sim::World& world = simulation.examine(instance);
  if (entity) {
    inspect_entity(world, find_for_inspection(world, *entity), out);
  } else {
    inspect_world(world, out);
  }
}

}  // namespace throng::debug
