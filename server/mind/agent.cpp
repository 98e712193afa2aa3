#include "mind/agent.hpp"

#include "combat/formula.hpp"
#include "content/evaluate.hpp"
#include "mind/blackboard.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

/// It also notes when the value could next be another: see `Dozes`.
struct ExpressionHost {
  const Agent& agent;
  Tick epoch;
  const content::Instruction* end;

  static bool is_own_number(const content::Instruction& read) {
    return read.detail <= Address{Scope::npc, Holds::truth}.instruction().detail;
  }

  Value variable(const content::Instruction& read) const {
    // An NPC's own numbers and truths are most of what is read.
    if (is_own_number(read)) {
      return {agent.recall<float>(static_cast<Slot>(read.index))};
    }
    if (read.detail >= combat::first_figure_detail) {
      agent.stir();
      return {combat::read_figure(agent.world.combat, agent.world.now, read, agent.row,
                                  agent.subject != no_row ? agent.subject : agent.victim())};
    }
    const Address address = Address::of(read);
    const Value value = read_variable(agent, address);
    if (address.scope != Scope::npc) {
      agent.world.dozes.note_shared_read(agent.row);
    }
    if (address.holds == Holds::timer && value.x > 0) {
      watch_clock(read, value.x, -1);
    } else if (address.holds == Holds::entity && row_of(value) != no_row) {
      agent.stir();
    }
    return value;
  }

  Value word(const content::Instruction& call, const Value* arguments) const {
    const Word& meant = words()[call.index];
    const Value value = meant.read({agent, arguments, epoch, call.site});
    if (meant.varies == Varies::with_time) {
      watch_clock(call, value.x, 1);
    } else if (meant.varies == Varies::freely ||
               (meant.signature.is_random && epoch == agent.world.now.tick) ||
               (meant.signature.result == content::Type::entity && row_of(value) != no_row)) {
      agent.stir();
    }
    return value;
  }

  /// Seconds that run up or down hold still if all that is done with them is to compare them.
  void watch_clock(const content::Instruction& read, float seconds, float direction) const {
    using content::Op;
    const content::Instruction* next = &read + 1;
    const bool has_variable = next < end && next->op == Op::variable && is_own_number(*next);
    const content::Instruction* test = has_variable ? next + 1 : next;
    if (test >= end || test->op < Op::less || test->op > Op::unequal ||
        has_variable == (test->detail != 0)) {
      agent.stir();
      if (direction < 0) {
        agent.set_alarm(agent.world.now.after(seconds));
      }
      return;
    }
    const float mark = has_variable ? variable(*next).x : test->constant;
    const float to_go_s = (mark - seconds) * direction;
    if (!(to_go_s < 0)) {
      // It is early by more than rounding could make it late.
      const Moment& now = agent.world.now;
      const float slack_s = 1e-5F * std::max(std::abs(mark), std::abs(seconds)) + now.step_s();
      agent.set_alarm(now.after(to_go_s - slack_s));
    }
  }

  void for_group(std::uint8_t group, float range_m, FunctionRef<void(Row)> visit) const {
    if (GroupId{group} == GroupId::allies || GroupId{group} == GroupId::members) {
      agent.stir();
    }
    for_members(agent, GroupId{group}, range_m, visit);
  }

  bool precedes(Row one, Row other) const {
    return agent.world.entities.id[one] < agent.world.entities.id[other];
  }
};

}  // namespace

Value Agent::run(const Expression& expression, Tick epoch) const {
  const Value value = content::evaluate(
      expression.code,
      ExpressionHost{*this, epoch, expression.code.data() + expression.code.size()});
  tell(&Witness::evaluates, expression, epoch, value);
  return value;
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
  stir();
  has_moved_on = true;
  if (address.holds == Holds::timer && value.x > 0) {
    set_alarm(world.now.after(value.x));
  }
  if (address.scope != Scope::npc) {
    intend(SharedWrite{address, value, adds});
  } else if (address.holds == Holds::entity) {
    note(address.slot, handle(row_of(value)));
  } else {
    write_variable(world, memory, address, value, adds);
  }
}

}  // namespace throng::mind
