#include "sim/order_inputs.hpp"

#include <fmt/format.h>

#include "mind/orders.hpp"
#include "sim/battle/casts.hpp"
#include "sim/battle/evasion.hpp"
#include "sim/battle/provocation.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

/// Each call checks its task whole, and only then clears the way for it.
struct OrderGiver {
  const Order& command;
  const CommandScope& scope;
  Row row;

  void operator()(std::monostate /*nothing*/) const {
    throw Refusal{"an order needs one of moveTo, follow, steer, attack, escort, hold and stop"};
  }

  void operator()(const MoveTo& move) const {
    check_point(move.goal, "moveTo");
    clear_way();
    mind::order_move(scope.minds, row, move.goal, command.keep_home);
  }

  void operator()(const Follow& follow) const {
    const Row leader = find_other(follow.target, "follow");
    clear_way();
    mind::order_follow(scope.minds, row, leader);
  }

  void operator()(const SteerBy& steer) const {
    check_vector(steer.stick, "stick", max_coordinate_m);
    check_number(steer.facing, "yaw", content::any_number);
    const Tick until = end_of(steer.seconds);
    clear_way();
    mind::order_steer(scope.minds, row, clamp_length(steer.stick, 1) + Vec3{},
                      steer.facing ? wrap_degrees(*steer.facing) : motion::no_facing, until,
                      command.keep_home);
  }

  void operator()(const Attack& attack) const {
    const Row target = find_other(attack.target, "attack");
    check_keeps_on();
    if (!keeps_threat(scope.consequences, row)) {
      throw Refusal{
          "npc: its brain keeps no threat list, so it cannot attack; give it one that fights, such "
          "as melee"};
    }
    const combat::Fighters& fighters = scope.minds.combat.fighters;
    if (fighters.owner.ids[row] != EntityId::none &&
        fighters.temper[row] == combat::Temper::passive) {
      throw Refusal{"npc: that pet is passive; change its stance first"};
    }
    if (scope.minds.factions.is_friendly(scope.entities.faction[row],
                                         scope.entities.faction[target]) ||
        fighters.owner.ids[row] == scope.entities.id[target]) {
      throw Refusal{"attack: an NPC never fights its owner, or a faction that it is friendly to"};
    }
    clear_way();
    mind::order_attack(scope.minds, row, target, command.keep_home);
  }

  void operator()(const Escort& escort) const {
    constexpr float usual_slack_m = 15;
    const Row ward = find_other(escort.target, "escort");
    check_keeps_on();
    check_point(escort.to.value_or(Vec3{}), "to");
    check_number(escort.distance, "distance", {1, max_coordinate_m});
    clear_way();
    mind::order_escort(scope.minds, row, ward, escort.to.value_or(point_of(content::nowhere)),
                       escort.distance.value_or(usual_slack_m), command.keep_home);
  }

  void operator()(const Hold& hold) const {
    const Row faced = hold.face ? find_other(*hold.face, "face") : no_row;
    const Tick until = end_of(hold.seconds);
    clear_way();
    mind::order_hold(scope.minds, row, faced, until);
  }

  void operator()(Stop /*stop*/) const {
    clear_way();
    mind::end_order(scope.minds, row);
    scope.population.report(row, EventKind::order_done);
  }

  Row find_other(const EntityRef& ref, std::string_view verb) const {
    const Row other = find_entity(ref, verb, scope.population);
    if (other == row) {
      throw Refusal{fmt::format("an NPC cannot {} itself", verb)};
    }
    return other;
  }

  Tick end_of(std::optional<float> seconds) const {
    check_number(seconds, "seconds", content::any_duration);
    return seconds ? scope.minds.now.after(*seconds) : senses::never;
  }

  void check_keeps_on() const {
    if (command.combat_interrupts) {
      throw Refusal{
          "this order is to fight, so combat cannot interrupt it; remove combatInterrupts"};
    }
  }

  void clear_way() const {
    mind::Minds& minds = scope.minds.minds;
    end_cast(scope.consequences, row, Reason::interrupted);
    end_evasion(scope.consequences, row, Reason::command);
    minds.order_yields.update(row, command.combat_interrupts ? 1 : 0);
    if (minds.order[row] != mind::OrderKind::none) {
      scope.population.report(row, EventKind::order_replaced);
    }
    minds.order_waits_until.update(row, settles_at(scope.fixtures.rebuild, scope.minds.now));
  }
};

}  // namespace

EntityId apply(const Order& command, const CommandScope& scope) {
  const Row row = find_entity(command.npc, "npc", scope.population);
  if (!has_brain(scope.entities.kind[row])) {
    throw Refusal{"npc: that entity is an actor, which takes no orders; move it with setActor"};
  }
  std::visit(OrderGiver{command, scope, row}, command.task);
  return scope.entities.id[row];
}

}  // namespace throng::sim
