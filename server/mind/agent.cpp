#include "mind/agent.hpp"

#include "content/evaluate.hpp"
#include "mind/blackboard.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

struct ExpressionHost {
  const Agent& agent;
  Tick epoch;

  Value variable(const content::Instruction& read) const {
    // An NPC's own numbers and truths are most of what is read.
    return read.detail <= Address{Scope::npc, Holds::truth}.instruction().detail
               ? Value{agent.recall<float>(static_cast<Slot>(read.index))}
               : read_variable(agent, Address::of(read));
  }

  Value word(const content::Instruction& call, const Value* arguments) const {
    return words()[call.index].read({agent, arguments, epoch, call.site});
  }

  void for_group(std::uint8_t group, float range_m, FunctionRef<void(Row)> visit) const {
    for_members(agent, GroupId{group}, range_m, visit);
  }

  bool precedes(Row one, Row other) const {
    return agent.world.entities.id[one] < agent.world.entities.id[other];
  }
};

}  // namespace

Value Agent::run(const Expression& expression, Tick epoch) const {
  return content::evaluate(expression.code, ExpressionHost{*this, epoch});
}

bool Agent::perceives(Row other) const {
  const senses::Awareness mind = awareness();
  const Row contact = mind.known_contact(other);
  return contact != no_row
             ? mind.is_perceived(contact)
             : senses::can_see(world.atlas->sight(), eye(), world.entities.position[other]);
}

Handle Agent::handle(Row other) const {
  Handle made = handle_of(world.entities, other);
  made.is_sensed = other != no_row && awareness().known_contact(other) != no_row ? 1 : 0;
  return made;
}

Row Agent::resolve(const Handle& handle) const {
  const bool is_there = world.entities.holds(handle.row, handle.id()) &&
                        (handle.is_sensed == 0 || awareness().known_contact(handle.row) != no_row);
  return is_there ? handle.row : no_row;
}

void Agent::assign(Address address, Value value, bool adds) const {
  if (address.scope != Scope::npc) {
    intend(SharedWrite{address, value, adds});
  } else if (address.holds == Holds::entity) {
    note(address.slot, handle(row_of(value)));
  } else {
    write_variable(world, memory, address, value, adds);
  }
}

}  // namespace throng::mind
