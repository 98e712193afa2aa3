/// A command on its way through a cluster, and the entity that decides where it goes.
#pragma once

#include "throng/cluster.hpp"

namespace throng::client {

struct Errand {
  v1::Command command;
  Cluster::OnResult then;
  /// The zone to try first, wherever the entity was last seen. It is used once.
  std::optional<std::string> place;

  /// In a batch, with room for an actor's id.
  std::size_t bytes() const { return command.ByteSizeLong() + 24; }
  bool sets_actor_by_key() const {
    return command.has_set_actor() && !command.set_actor().has_id();
  }
};

template <typename Named>
std::string name_of(const Named& entity) {
  return entity.has_key()  ? "key " + entity.key()
         : entity.has_id() ? std::to_string(entity.id())
                           : "";
}

/// Of the entity that it changes or makes; empty if there is none.
inline std::string subject_of(const v1::Command& command) {
  switch (command.action_case()) {
    case v1::Command::kSetActor:
      return name_of(command.set_actor());
    case v1::Command::kDespawn:
      return name_of(command.despawn());
    case v1::Command::kSpawn:
      return command.spawn().has_key() ? "key " + command.spawn().key() : "";
    case v1::Command::kChangeThreat:
      return name_of(command.change_threat().has_seconds() ? command.change_threat().source()
                                                           : command.change_threat().npc());
    case v1::Command::ACTION_NOT_SET:
      return "";
    default:
      break;
  }
  const google::protobuf::Message& action = v1::Command::GetReflection()->GetMessage(
      command, v1::Command::GetDescriptor()->FindFieldByNumber(command.action_case()));
  for (const char* role : {"npc", "target"}) {
    const auto* field = action.GetDescriptor()->FindFieldByName(role);
    if (field != nullptr && field->message_type() == v1::EntityRef::GetDescriptor()) {
      return name_of(
          dynamic_cast<const v1::EntityRef&>(action.GetReflection()->GetMessage(action, field)));
    }
  }
  return "";
}

}  // namespace throng::client
