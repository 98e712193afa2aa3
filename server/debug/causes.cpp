#include "debug/causes.hpp"

#include <algorithm>

#include "throng/v1/commands.pb.h"
#include "wire/command_lines.hpp"
#include "wire/commands.hpp"

namespace throng::debug {
namespace {

/// How far back a command that placed an actor or set a variable is looked for.
constexpr std::uint64_t lasting_s = 60;
/// A command at the NPC acts at once, or at the next tick by way of an event or a pull.
constexpr std::uint64_t prompt_ticks = 1;
constexpr std::size_t max_causes = 6;

/// Whom a command is aimed at, and the variable or event that it names.
struct Aim {
  std::optional<sim::EntityRef> at;
  std::string name;
  bool places_actor = false;
};

template <typename Message>
sim::EntityRef ref_in(const Message& message) {
  return {message.has_id() ? std::optional(EntityId{message.id()}) : std::nullopt,
          message.has_key() ? std::optional(message.key()) : std::nullopt};
}

Aim aim_of(const v1::Command& command) {
  if (command.has_set_actor()) {
    return {ref_in(command.set_actor()), "", true};
  }
  if (command.has_despawn()) {
    return {ref_in(command.despawn())};
  }
  if (command.has_spawn()) {
    return {sim::EntityRef{.key = command.spawn().key()}};
  }
  Aim aim{.name = command.has_set_variable() ? command.set_variable().name()
                  : command.has_signal()     ? command.signal().name()
                  : command.has_noise()      ? "noise"
                                             : ""};
  // Every other command calls its subject `npc`, or else `target`.
  const auto* action = v1::Command::GetReflection()->GetOneofFieldDescriptor(
      command, v1::Command::descriptor()->FindOneofByName("action"));
  if (action == nullptr) {
    return aim;
  }
  const google::protobuf::Message& body = v1::Command::GetReflection()->GetMessage(command, action);
  for (const char* name : {"target", "npc"}) {
    const auto* field = body.GetDescriptor()->FindFieldByName(name);
    if (field != nullptr && body.GetReflection()->HasField(body, field)) {
      aim.at =
          ref_in(static_cast<const v1::EntityRef&>(body.GetReflection()->GetMessage(body, field)));
    }
  }
  return aim;
}

struct Heard {
  Tick tick{};
  std::size_t place = 0;
  Aim aim;
  sim::Command command;
  std::string sender;
};

bool is_aimed_at(const Aim& aim, const std::pair<const EntityId, std::string>& entity) {
  return aim.at && (aim.at->id ? *aim.at->id == entity.first
                               : !entity.second.empty() && aim.at->key == entity.second);
}

/// What it is the latest news of, among those that bear on the decision; empty if it does not.
std::string bearing_of(const Heard& heard, const Traced& traced, EntityId npc) {
  const bool is_prompt = traced.decision.tick() - raw(heard.tick) <= prompt_ticks;
  const bool is_at_npc = std::any_of(
      traced.involved.begin(), traced.involved.end(),
      [&](const auto& entity) { return entity.first == npc && is_aimed_at(heard.aim, entity); });
  if (traced.names.contains(heard.aim.name.substr(heard.aim.name.find('.') + 1)) &&
      !heard.aim.name.empty() && (!heard.aim.at || is_at_npc)) {
    return "name " + heard.aim.name;
  }
  for (const auto& entity : traced.involved) {
    if (is_aimed_at(heard.aim, entity) && heard.aim.places_actor) {
      return "actor " + std::to_string(raw(entity.first));
    }
    if (is_aimed_at(heard.aim, entity) && is_prompt) {
      return std::to_string(raw(heard.tick)) + " " + std::to_string(heard.place);
    }
  }
  return "";
}

std::string sender_of(const replay::TickInputs& inputs, std::size_t command) {
  for (const replay::BatchOrigin& batch : inputs.batches) {
    if (command < batch.commands) {
      return batch.sender;
    }
    command -= batch.commands;
  }
  return "";
}

void write_causes(const std::map<std::string, Heard>& found, v1::Decision& decision) {
  std::vector<const Heard*> all;
  all.reserve(found.size());
  for (const auto& [bearing, heard] : found) {
    all.push_back(&heard);
  }
  std::sort(all.begin(), all.end(), [](const Heard* one, const Heard* other) {
    return std::tie(one->tick, one->place) < std::tie(other->tick, other->place);
  });
  for (const Heard* heard : std::span(all).last(std::min(all.size(), max_causes))) {
    std::string line = wire::format_command(heard->command, heard->tick);
    line.pop_back();
    v1::Cause& cause = *decision.add_causes();
    cause.set_tick(raw(heard->tick));
    cause.set_command(line);
    cause.set_sender(heard->sender);
  }
}

}  // namespace

void add_causes(const replay::Archive& archive, const std::string& instance, EntityId npc,
                std::span<Traced> decisions) {
  const std::uint64_t reach = lasting_s * archive.tick_rate();
  std::vector<std::map<std::string, Heard>> found(decisions.size());
  std::size_t first = 0;
  const auto hear = [&](const replay::LoggedTick& logged) {
    const std::size_t count =
        std::min(logged.inputs.commands.size(), logged.hashes.was_applied.size());
    for (std::size_t place = 0; place < count; ++place) {
      const sim::Command& command = logged.inputs.commands[place];
      if (!logged.hashes.was_applied[place] || command.instance != instance ||
          std::holds_alternative<sim::Reload>(command.action)) {
        continue;
      }
      v1::Command message;
      wire::encode(command, message);
      const Heard heard{logged.tick, place, aim_of(message), command,
                        sender_of(logged.inputs, place)};
      for (std::size_t each = first;
           each < decisions.size() && decisions[each].decision.tick() <= raw(logged.tick) + reach;
           ++each) {
        if (const std::string bearing = bearing_of(heard, decisions[each], npc); !bearing.empty()) {
          found[each].insert_or_assign(bearing, heard);
        }
      }
    }
  };
  for (Tick read{}; first < decisions.size(); ++first) {
    const Tick tick{decisions[first].decision.tick()};
    archive.read(std::max(read, Tick{raw(tick) - std::min(raw(tick), reach)}), tick, hear);
    read = tick;
    write_causes(found[first], decisions[first].decision);
  }
}

}  // namespace throng::debug
