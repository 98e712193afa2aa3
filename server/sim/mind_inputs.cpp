#include "sim/mind_inputs.hpp"

#include <fmt/core.h>

#include "mind/blackboard.hpp"
#include "mind/reading/variables.hpp"
#include "mind/tasks/speech.hpp"
#include "mind/words.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

using content::Value;
using mind::Holds;

Row find_thinker(const EntityRef& ref, const CommandScope& scope) {
  const Row row = find_entity(ref, "npc", scope.population);
  if (!has_brain(scope.entities.kind[row])) {
    throw Refusal{"npc: that entity is an actor, which has no brain"};
  }
  return row;
}

Row find_squad(const std::string& key, const CommandScope& scope) {
  check_key(key);
  const Row board = scope.population.squads().find(key);
  if (board == no_row) {
    throw Refusal{fmt::format("squad: no living NPC is in the squad '{}'", key)};
  }
  return board;
}

/// By Holds: the field of a command that gives such a value.
constexpr std::array<std::string_view, 6> value_fields{"number", "flag",   "text",
                                                       "number", "entity", "point"};

Value value_for(Holds holds, const GameValue& given, const CommandScope& scope) {
  const auto* number = std::get_if<float>(&given);
  if (number != nullptr && (holds == Holds::number || holds == Holds::timer)) {
    check_number(*number, "number",
                 holds == Holds::timer ? content::any_duration : content::any_number);
    return {*number};
  }
  if (const auto* flag = std::get_if<bool>(&given); flag != nullptr && holds == Holds::truth) {
    return content::truth_value(*flag);
  }
  if (const auto* text = std::get_if<std::string>(&given);
      text != nullptr && holds == Holds::text) {
    return content::index_value(text_number(*text, scope));
  }
  if (const auto* point = std::get_if<Vec3>(&given); point != nullptr && holds == Holds::point) {
    check_point(*point, "point");
    return content::point_value(*point);
  }
  if (const auto* ref = std::get_if<EntityRef>(&given); ref != nullptr && holds == Holds::entity) {
    return content::entity_value(ref->id || ref->key ? find_entity(*ref, "entity", scope.population)
                                                     : no_row);
  }
  throw Refusal{fmt::format("the variable is {}, so give its value as '{}'", mind::describe(holds),
                            value_fields.at(raw(holds)))};
}

void address_signal(const Signal& command, const CommandScope& scope, mind::Letter& letter) {
  if (command.npc && (command.squad || command.radius)) {
    throw Refusal{"a signal to one npc takes no squad and no radius"};
  }
  if (command.radius && !is_valid_point(letter.position)) {
    throw Refusal{"a radius needs a centre; give a position, a subject or a source"};
  }
  check_number(command.radius, "radius", content::any_distance);
  letter.audience = command.squad ? mind::Audience::squad : mind::Audience::all;
  letter.group = command.squad ? find_squad(*command.squad, scope) : 0;
  letter.origin = command.radius ? letter.position : Vec3{};
  letter.range = command.radius.value_or(4 * max_coordinate_m);
  if (command.npc) {
    letter.audience = mind::Audience::one;
    letter.to = Mention::of(scope.entities, find_thinker(*command.npc, scope));
  }
}

/// The position that was given, or else that of the first entity that was.
Vec3 position_for(const std::optional<Vec3>& given, const mind::Letter& letter,
                  const Entities& entities) {
  check_point(given.value_or(Vec3{}), "position");
  const Row row = letter.subject.row != no_row ? letter.subject.row : letter.source.row;
  return given.value_or(row != no_row ? entities.position[row] : point_of(content::nowhere));
}

}  // namespace

EntityId apply(const SetVariable& command, const CommandScope& scope) {
  const mind::Situation& minds = scope.minds;
  if (command.npc && command.squad) {
    throw Refusal{
        "a variable is an npc's or a squad's; give one of them, or neither for the world's"};
  }
  const Row row = command.npc ? find_thinker(*command.npc, scope) : no_row;
  const Row board = command.squad ? find_squad(*command.squad, scope) : mind::world_board;
  const mind::Board& shared = command.squad ? minds.library.squad : minds.library.world;
  const mind::Board& variables = command.npc ? mind::Agent(minds, row).brain.board : shared;
  const mind::Variable* variable = variables.find(command.name);
  if (variable == nullptr) {
    throw Refusal{content::unknown_name("variable", command.name, variables.names())};
  }
  mind::write_variable(minds, command.npc ? minds.minds.memory[row] : minds.boards.memory[board],
                       variable->address, value_for(variable->address.holds, command.value, scope));
  return Mention::of(scope.entities, row).id;
}

EntityId apply(const Signal& command, const CommandScope& scope) {
  const content::NameList& events = scope.content.library.events;
  const std::size_t stock = mind::stock_events().size();
  const std::size_t place = events.place_of(command.name);
  if (place < stock || place == events.size()) {
    std::vector<std::string> signals = events.likely_for(command.name);
    std::erase_if(signals, [&](const std::string& name) { return events.place_of(name) < stock; });
    throw Refusal{content::unknown_name("signal", command.name, signals)};
  }
  check_number(command.value, "value", content::any_number);
  mind::Letter letter{.due = scope.minds.now.tick,
                      .event = static_cast<mind::EventId>(place),
                      .source = find_mention(command.source, "source", scope),
                      .subject = find_mention(command.subject, "subject", scope),
                      .value = command.value.value_or(0)};
  letter.position = position_for(command.position, letter, scope.entities);
  address_signal(command, scope, letter);
  scope.consequences.post.send(letter);
  return letter.to.id;
}

EntityId apply(const Noise& command, const CommandScope& scope) {
  if (!command.position && !command.source) {
    throw Refusal{"a noise needs a position or a source"};
  }
  check_number(command.loudness, "loudness", {0, mind::max_loudness});
  mind::Letter letter{.due = scope.minds.now.tick,
                      .event = mind::EventId::noise,
                      .audience = mind::Audience::hearers,
                      .range = command.loudness.value_or(1),
                      .source = find_mention(command.source, "source", scope),
                      .value = command.loudness.value_or(1)};
  letter.position = position_for(command.position, letter, scope.entities);
  letter.origin = letter.position;
  scope.consequences.send(letter);
  return letter.source.id;
}

EntityId apply(const Answer& command, const CommandScope& scope) {
  const Row row = find_thinker(command.npc, scope);
  mind::Minds& minds = scope.minds.minds;
  if (!minds.awaits_answer(row) ||
      command.question.value_or(minds.question[row]) != minds.question[row]) {
    throw Refusal{
        "that NPC is not waiting for this answer: it has one already, has given up, or never "
        "asked"};
  }
  const auto variable = mind::answer_variable(mind::Agent(scope.minds, row));
  if (variable && !std::holds_alternative<std::monostate>(command.value)) {
    const Value value = value_for(variable->holds, command.value, scope);
    if (variable->scope != mind::Scope::squad || minds.squad[row] != mind::no_squad) {
      mind::write_variable(scope.minds, mind::block_of(scope.minds, row, variable->scope),
                           *variable, value);
    }
  }
  minds.reply.set(row, command.ok.value_or(true) ? mind::Status::done : mind::Status::failed);
  return scope.entities.id[row];
}

}  // namespace throng::sim
