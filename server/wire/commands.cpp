#include "wire/commands.hpp"

#include "throng/v1/commands.pb.h"
#include "wire/border_commands.hpp"
#include "wire/combat_commands.hpp"
#include "wire/command_fields.hpp"
#include "wire/geometry.hpp"
#include "wire/mind_commands.hpp"
#include "wire/packages.hpp"

namespace throng::wire {
namespace {

sim::SetActor read_action(const v1::SetActor& message) {
  return {.actor = read_ref(message),
          .faction = when(message.has_faction(), message.faction()),
          .position = when(message.has_position(), decode(message.position())),
          .yaw = when(message.has_yaw(), message.yaw()),
          .radius = when(message.has_radius(), message.radius()),
          .hp = when(message.has_hp(), message.hp()),
          .stealth = when(message.has_stealth(), message.stealth()),
          .hidden = when(message.has_hidden(), message.hidden()),
          .velocity = when(message.has_velocity(), decode(message.velocity())),
          .dead = when(message.has_dead(), message.dead()),
          .loading = when(message.has_loading(), message.loading())};
}

void write_action(const sim::SetActor& action, v1::Command& command) {
  v1::SetActor& out = *command.mutable_set_actor();
  write_ref(action.actor, out);
  put(action.faction, out, &v1::SetActor::mutable_faction);
  put(action.position, out, &v1::SetActor::mutable_position);
  put(action.yaw, out, &v1::SetActor::set_yaw);
  put(action.radius, out, &v1::SetActor::set_radius);
  put(action.hp, out, &v1::SetActor::set_hp);
  put(action.stealth, out, &v1::SetActor::set_stealth);
  put(action.hidden, out, &v1::SetActor::set_hidden);
  put(action.velocity, out, &v1::SetActor::mutable_velocity);
  put(action.dead, out, &v1::SetActor::set_dead);
  put(action.loading, out, &v1::SetActor::set_loading);
}

sim::Spawn read_action(const v1::Spawn& message) {
  return {.key = when(message.has_key(), message.key()),
          .archetype = message.archetype(),
          .position = when(message.has_position(), decode(message.position())),
          .count = when(message.has_count(), message.count()),
          .radius = when(message.has_radius(), message.radius()),
          .yaw = when(message.has_yaw(), message.yaw()),
          .squad = when(message.has_squad(), message.squad()),
          .velocity = when(message.has_velocity(), decode(message.velocity())),
          .source = when(message.has_source(), read_ref(message.source())),
          .target = when(message.has_target(), read_ref(message.target())),
          .owner = when(message.has_owner(), read_ref(message.owner())),
          .stance = when(message.has_stance(), message.stance()),
          .lifetime = when(message.has_lifetime(), message.lifetime()),
          .role = when(message.has_role(), message.role())};
}

void write_action(const sim::Spawn& action, v1::Command& command) {
  v1::Spawn& out = *command.mutable_spawn();
  if (!action.archetype.empty()) {
    out.set_archetype(action.archetype);
  }
  put(action.key, out, &v1::Spawn::mutable_key);
  put(action.position, out, &v1::Spawn::mutable_position);
  put(action.squad, out, &v1::Spawn::mutable_squad);
  put(action.role, out, &v1::Spawn::mutable_role);
  put(action.velocity, out, &v1::Spawn::mutable_velocity);
  put(action.source, out, &v1::Spawn::mutable_source);
  put(action.target, out, &v1::Spawn::mutable_target);
  put(action.owner, out, &v1::Spawn::mutable_owner);
  put(action.stance, out, &v1::Spawn::mutable_stance);
  put(action.count, out, &v1::Spawn::set_count);
  put(action.radius, out, &v1::Spawn::set_radius);
  put(action.yaw, out, &v1::Spawn::set_yaw);
  put(action.lifetime, out, &v1::Spawn::set_lifetime);
}

sim::Despawn read_action(const v1::Despawn& message) {
  return {read_ref(message)};
}

void write_action(const sim::Despawn& action, v1::Command& command) {
  write_ref(action.entity, *command.mutable_despawn());
}

sim::Order read_action(const v1::Order& message) {
  sim::Order order{.npc = read_ref(message.npc()),
                   .keep_home = message.keep_home(),
                   .combat_interrupts = message.combat_interrupts()};
  switch (message.task_case()) {
    case v1::Order::kMoveTo:
      order.task = sim::MoveTo{decode(message.move_to())};
      break;
    case v1::Order::kFollow:
      order.task = sim::Follow{read_ref(message.follow())};
      break;
    case v1::Order::kStop:
      order.task = sim::Stop{};
      break;
    case v1::Order::kSteer: {
      const v1::Steer& steer = message.steer();
      order.task = sim::SteerBy{decode(steer.stick()), when(steer.has_yaw(), steer.yaw()),
                                when(steer.has_seconds(), steer.seconds())};
      break;
    }
    case v1::Order::kAttack:
      order.task = sim::Attack{read_ref(message.attack())};
      break;
    case v1::Order::kEscort: {
      const v1::Escort& escort = message.escort();
      order.task =
          sim::Escort{read_ref(escort.target()), when(escort.has_to(), decode(escort.to())),
                      when(escort.has_distance(), escort.distance())};
      break;
    }
    case v1::Order::kHold: {
      const v1::Hold& hold = message.hold();
      order.task = sim::Hold{when(hold.has_face(), read_ref(hold.face())),
                             when(hold.has_seconds(), hold.seconds())};
      break;
    }
    case v1::Order::TASK_NOT_SET:
      break;
  }
  return order;
}

void write_task(std::monostate /*nothing*/, v1::Order& /*out*/) {}

void write_task(const sim::MoveTo& task, v1::Order& out) {
  encode(task.goal, *out.mutable_move_to());
}

void write_task(const sim::Follow& task, v1::Order& out) {
  write_ref(task.target, *out.mutable_follow());
}

void write_task(sim::Stop /*task*/, v1::Order& out) {
  out.mutable_stop();
}

void write_task(const sim::SteerBy& task, v1::Order& out) {
  v1::Steer& steer = *out.mutable_steer();
  encode(task.stick, *steer.mutable_stick());
  if (task.facing) {
    steer.set_yaw(*task.facing);
  }
  if (task.seconds) {
    steer.set_seconds(*task.seconds);
  }
}

void write_task(const sim::Attack& task, v1::Order& out) {
  write_ref(task.target, *out.mutable_attack());
}

void write_task(const sim::Escort& task, v1::Order& out) {
  v1::Escort& escort = *out.mutable_escort();
  write_ref(task.target, *escort.mutable_target());
  put(task.to, escort, &v1::Escort::mutable_to);
  put(task.distance, escort, &v1::Escort::set_distance);
}

void write_task(const sim::Hold& task, v1::Order& out) {
  v1::Hold& hold = *out.mutable_hold();
  put(task.face, hold, &v1::Hold::mutable_face);
  put(task.seconds, hold, &v1::Hold::set_seconds);
}

void write_action(const sim::Order& action, v1::Command& command) {
  v1::Order& out = *command.mutable_order();
  write_ref(action.npc, *out.mutable_npc());
  std::visit([&](const auto& task) { write_task(task, out); }, action.task);
  if (action.keep_home) {
    out.set_keep_home(true);
  }
  if (action.combat_interrupts) {
    out.set_combat_interrupts(true);
  }
}

sim::Teleport read_action(const v1::Teleport& message) {
  return {read_ref(message.npc()), when(message.has_position(), decode(message.position())),
          when(message.has_yaw(), message.yaw()), message.keep_home()};
}

void write_action(const sim::Teleport& action, v1::Command& command) {
  v1::Teleport& out = *command.mutable_teleport();
  write_ref(action.npc, *out.mutable_npc());
  put(action.position, out, &v1::Teleport::mutable_position);
  put(action.yaw, out, &v1::Teleport::set_yaw);
  if (action.keep_home) {
    out.set_keep_home(true);
  }
}

sim::Push read_action(const v1::Push& message) {
  return {read_ref(message.target()), when(message.has_impulse(), decode(message.impulse())),
          when(message.has_force(), decode(message.force())),
          when(message.has_seconds(), message.seconds())};
}

void write_action(const sim::Push& action, v1::Command& command) {
  v1::Push& out = *command.mutable_push();
  write_ref(action.target, *out.mutable_target());
  if (action.impulse) {
    encode(*action.impulse, *out.mutable_impulse());
  }
  if (action.force) {
    encode(*action.force, *out.mutable_force());
  }
  if (action.seconds) {
    out.set_seconds(*action.seconds);
  }
}

/// `Message` is any that has a shape's fields.
template <typename Message>
sim::Shape read_shape(const Message& message) {
  return {.position = when(message.has_position(), decode(message.position())),
          .size = when(message.has_size(), decode(message.size())),
          .yaw = when(message.has_yaw(), message.yaw()),
          .radius = when(message.has_radius(), message.radius()),
          .height = when(message.has_height(), message.height())};
}

template <typename Message>
void write_shape(const sim::Shape& shape, Message& out) {
  if (shape.position) {
    encode(*shape.position, *out.mutable_position());
  }
  if (shape.size) {
    encode(*shape.size, *out.mutable_size());
  }
  if (shape.yaw) {
    out.set_yaw(*shape.yaw);
  }
  if (shape.radius) {
    out.set_radius(*shape.radius);
  }
  if (shape.height) {
    out.set_height(*shape.height);
  }
}

sim::SetDoor read_action(const v1::SetDoor& message) {
  return {message.key(), when(message.has_open(), message.open()), read_shape(message)};
}

void write_action(const sim::SetDoor& action, v1::Command& command) {
  v1::SetDoor& out = *command.mutable_set_door();
  out.set_key(action.key);
  write_shape(action.shape, out);
  if (action.open) {
    out.set_open(*action.open);
  }
}

sim::SetObstacle read_action(const v1::SetObstacle& message) {
  return {message.key(), read_shape(message)};
}

void write_action(const sim::SetObstacle& action, v1::Command& command) {
  command.mutable_set_obstacle()->set_key(action.key);
  write_shape(action.shape, *command.mutable_set_obstacle());
}

sim::RemoveObstacle read_action(const v1::RemoveObstacle& message) {
  return {message.key()};
}

void write_action(const sim::RemoveObstacle& action, v1::Command& command) {
  command.mutable_remove_obstacle()->set_key(action.key);
}

void write_action(std::monostate /*nothing*/, v1::Command& /*command*/) {}

}  // namespace

void encode(const sim::Command& command, v1::Command& out) {
  out.set_instance(command.instance);
  std::visit([&](const auto& action) { write_action(action, out); }, command.action);
}

sim::Command decode(const v1::Command& message) {
  switch (message.action_case()) {
    case v1::Command::kSetActor:
      return {read_action(message.set_actor()), message.instance()};
    case v1::Command::kSpawn:
      return {read_action(message.spawn()), message.instance()};
    case v1::Command::kDespawn:
      return {read_action(message.despawn()), message.instance()};
    case v1::Command::kOrder:
      return {read_action(message.order()), message.instance()};
    case v1::Command::kDamage:
      return {read_action(message.damage()), message.instance()};
    case v1::Command::kSetDoor:
      return {read_action(message.set_door()), message.instance()};
    case v1::Command::kSetObstacle:
      return {read_action(message.set_obstacle()), message.instance()};
    case v1::Command::kRemoveObstacle:
      return {read_action(message.remove_obstacle()), message.instance()};
    case v1::Command::kSetVariable:
      return {read_action(message.set_variable()), message.instance()};
    case v1::Command::kSignal:
      return {read_action(message.signal()), message.instance()};
    case v1::Command::kTeleport:
      return {read_action(message.teleport()), message.instance()};
    case v1::Command::kStamp:
      return {read_action(message.stamp()), message.instance()};
    case v1::Command::kNoise:
      return {read_action(message.noise()), message.instance()};
    case v1::Command::kAnswer:
      return {read_action(message.answer()), message.instance()};
    case v1::Command::kReload:
      return {read_action(message.reload()), message.instance()};
    case v1::Command::kCreateInstance:
      return {read_action(message.create_instance()), message.instance()};
    case v1::Command::kResetInstance:
      return {read_action(message.reset_instance()), message.instance()};
    case v1::Command::kDestroyInstance:
      return {sim::DestroyInstance(), message.instance()};
    case v1::Command::kPush:
      return {read_action(message.push()), message.instance()};
    case v1::Command::kHeal:
      return {read_action(message.heal()), message.instance()};
    case v1::Command::kSetHealth:
      return {read_action(message.set_health()), message.instance()};
    case v1::Command::kKill:
      return {read_action(message.kill()), message.instance()};
    case v1::Command::kSetStat:
      return {read_action(message.set_stat()), message.instance()};
    case v1::Command::kChangeThreat:
      return {read_action(message.change_threat()), message.instance()};
    case v1::Command::kTaunt:
      return {read_action(message.taunt()), message.instance()};
    case v1::Command::kApplyEffect:
      return {read_action(message.apply_effect()), message.instance()};
    case v1::Command::kRemoveEffect:
      return {read_action(message.remove_effect()), message.instance()};
    case v1::Command::kCast:
      return {read_action(message.cast()), message.instance()};
    case v1::Command::kInterrupt:
      return {read_action(message.interrupt()), message.instance()};
    case v1::Command::kCastResult:
      return {read_action(message.cast_result()), message.instance()};
    case v1::Command::kEvade:
      return {read_action(message.evade()), message.instance()};
    case v1::Command::kSetStance:
      return {read_action(message.set_stance()), message.instance()};
    case v1::Command::kSetRelation:
      return {read_action(message.set_relation()), message.instance()};
    case v1::Command::kBorderLetter:
      return {read_action(message.border_letter()), message.instance()};
    case v1::Command::kZoneStatus:
      return {read_action(message.zone_status()), message.instance()};
    case v1::Command::ACTION_NOT_SET:
      break;
  }
  return {std::monostate(), message.instance()};
}

void encode(const sim::CommandResult& result, v1::CommandResult& out) {
  out.set_refusal(result.refusal);
  out.set_id(raw(result.entity));
  out.set_zone(result.zone);
  out.set_entity_not_found(result.entity_not_found);
}

sim::CommandResult decode(const v1::CommandResult& message) {
  return {message.refusal(), EntityId{message.id()}, message.zone(), message.entity_not_found()};
}

}  // namespace throng::wire
