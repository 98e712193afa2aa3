#include "mind/blackboard.hpp"

namespace throng::mind {
namespace {

float seconds_left(const Situation& world, Row at) {
  const Tick due = world.memory.get<Tick>(at);
  return due > world.now.tick
             ? static_cast<float>(due - world.now.tick) / static_cast<float>(world.now.tick_rate)
             : 0;
}

}  // namespace

Vec3 tidy_point(Value value) {
  return point_of(is_valid_point(point_of(value)) ? value : content::nowhere);
}

float tidy_number(float number) {
  // Adding 0 turns -0 into 0.
  return std::isnan(number) ? 0 : number + 0.0F;
}

Handle handle_of(const Entities& entities, Row row) {
  if (row == no_row) {
    return {};
  }
  const std::uint64_t id = raw(entities.id[row]);
  return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32U), row & 0x7FFFFFFFU};
}

Row block_of(const Situation& world, Row row, Scope scope) {
  return scope == Scope::npc
             ? world.minds.memory[row]
             : world.boards.memory[scope == Scope::world ? world_board : world.minds.squad[row]];
}

Value read_variable(const Agent& agent, Address address) {
  const Row block = block_of(agent.world, agent.row, address.scope);
  return address.holds == Holds::entity ? content::entity_value(agent.resolve(
                                              agent.world.memory.get<Handle>(block + address.slot)))
                                        : read_variable(agent.world, block, address);
}

Value read_variable(const Situation& world, Row block, Address address) {
  const Row at = block + address.slot;
  switch (address.holds) {
    case Holds::text:
      return content::index_value(std::min(world.memory.get<std::uint32_t>(at), other_text));
    case Holds::timer:
      return {seconds_left(world, at)};
    case Holds::entity: {
      const auto handle = world.memory.get<Handle>(at);
      return content::entity_value(Mention{handle.id(), handle.row}.find(world.entities));
    }
    case Holds::point:
      return world.memory.get<Value>(at);
    default:
      return {world.memory.get<float>(at)};
  }
}

void write_variable(const Situation& world, Row block, Address address, Value value, bool adds) {
  const Row at = block + address.slot;
  if (address.scope != Scope::npc) {
    world.dozes.has_shared_changed = true;
  }
  switch (address.holds) {
    case Holds::text:
      world.memory.put(at, index_of(value));
      break;
    case Holds::timer:
      world.memory.put(at, world.now.after(value.x + (adds ? seconds_left(world, at) : 0)));
      break;
    case Holds::entity:
      world.memory.put(at, handle_of(world.entities, row_of(value)));
      break;
    case Holds::point:
      world.memory.put(at, tidy_point(value));
      break;
    default:
      world.memory.put(at, tidy_number(value.x + (adds ? world.memory.get<float>(at) : 0)));
  }
}

void write_initial(const Situation& world, Row block, const Board& board) {
  for (const Variable& variable : board.variables) {
    write_variable(world, block, variable.address, variable.initial);
  }
}

void write_settings(const Situation& world, Row block, std::span<const Setting> settings) {
  for (const Setting& setting : settings) {
    write_variable(world, block, setting.address, setting.value);
  }
}

}  // namespace throng::mind
