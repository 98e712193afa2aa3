#include "debug/causes.hpp"

#include <algorithm>

#include "debug/looking_back.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/command_fields.hpp"
#include "wire/command_lines.hpp"
#include "wire/commands.hpp"
#include "wire/geometry.hpp"

namespace throng::debug {
namespace {

/// How far back a command that placed an actor or set a variable is looked for.
constexpr std::uint64_t lasting_s = 60;
/// A command at the NPC acts at once, or at the next tick by way of an event or a pull.
constexpr std::uint64_t prompt_ticks = 1;
constexpr std::size_t max_causes = 6;

/// A signal's radius is measured before the NPC moves.
constexpr float reach_slack_m = 1;

/// Whom a command is aimed at, and the variable or event that it names.
struct Aim {
  std::optional<sim::EntityRef> at;
  std::optional<std::string> squad;
  /// With its prefix.
  std::string variable;
  std::string event;
  std::optional<std::pair<Vec3, float>> reach;
  bool places_actor = false;
};

Aim scope_of(const v1::Command& command) {
  Aim aim{.event = command.has_noise() ? "noise" : command.signal().name()};
  if (const v1::SetVariable& set = command.set_variable(); command.has_set_variable()) {
    const bool is_bare = set.name().find('.') == std::string::npos && !set.has_npc();
    aim.variable = (!is_bare ? "" : set.has_squad() ? "squad." : "world.") + set.name();
    aim.squad = wire::when(set.has_squad(), set.squad());
  } else if (const v1::Signal& signal = command.signal(); command.has_signal()) {
    aim.squad = wire::when(signal.has_squad(), signal.squad());
    aim.reach = wire::when(signal.has_radius() && signal.has_position(),
                           std::pair(wire::decode(signal.position()), signal.radius()));
  }
  return aim;
}

Aim aim_of(const v1::Command& command) {
  if (command.has_set_actor()) {
    return {.at = wire::read_ref(command.set_actor()), .places_actor = true};
  }
  if (command.has_despawn()) {
    return {wire::read_ref(command.despawn())};
  }
  if (command.has_spawn()) {
    return {sim::EntityRef{.key = command.spawn().key()}};
  }
  Aim aim = scope_of(command);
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
      aim.at = wire::read_ref(
          static_cast<const v1::EntityRef&>(body.GetReflection()->GetMessage(body, field)));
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
  const Aim& aim = heard.aim;
  std::string own = std::to_string(raw(heard.tick)) + " " + std::to_string(heard.place);
  const bool reaches = (!aim.at || is_at_npc) && aim.squad.value_or(traced.squad) == traced.squad &&
                       (!aim.reach || distance(flat(aim.reach->first), flat(traced.position)) <=
                                          aim.reach->second + reach_slack_m);
  if (reaches && traced.variables.contains(aim.variable)) {
    return "variable " + aim.variable;
  }
  if (const auto came = traced.events.find(aim.event); reaches && came != traced.events.end() &&
                                                       heard.tick <= came->second &&
                                                       came->second - heard.tick <= prompt_ticks) {
    return own;
  }
  if (traced.decision.kind() == "pull" &&
      std::holds_alternative<sim::SetRelation>(heard.command.action)) {
    return "relation";
  }
  for (const auto& entity : traced.involved) {
    if (is_aimed_at(heard.aim, entity) && heard.aim.places_actor) {
      return "actor " + std::to_string(raw(entity.first));
    }
    if (is_aimed_at(heard.aim, entity) && is_prompt) {
      return own;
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

std::vector<Traced> find_orders(const replay::Archive& archive, const std::string& instance,
                                const std::pair<const EntityId, std::string>& npc, Tick after,
                                Tick last) {
  std::vector<Traced> orders;
  archive.read(after, last, [&](const replay::LoggedTick& logged) {
    const std::vector<sim::Command>& commands = logged.inputs.commands;
    for (std::size_t place = 0; place < std::min(commands.size(), logged.hashes.was_applied.size());
         ++place) {
      if (!std::holds_alternative<sim::Order>(commands[place].action) ||
          commands[place].instance != instance || !logged.hashes.was_applied[place]) {
        continue;
      }
      v1::Command message;
      wire::encode(commands[place], message);
      const auto* task = v1::Order::descriptor()->FindFieldByNumber(message.order().task_case());
      if (task != nullptr && is_aimed_at(aim_of(message), npc)) {
        Traced& order = orders.emplace_back(Traced{.involved = {npc}});
        order.decision.set_tick(raw(logged.tick));
        order.decision.set_kind("order");
        order.decision.set_summary("is ordered: " + task->name());
      }
    }
  });
  return orders;
}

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
    archive.read(std::max(read, ticks_before(tick, reach)), tick, hear);
    read = tick;
    write_causes(found[first], decisions[first].decision);
  }
}

}  // namespace throng::debug
