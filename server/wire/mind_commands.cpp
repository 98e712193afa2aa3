#include "wire/mind_commands.hpp"

#include "wire/command_fields.hpp"
#include "wire/geometry.hpp"

namespace throng::wire {
namespace {

/// `Message` is any that has the choice `value`.
template <typename Message>
sim::GameValue read_value(const Message& message) {
  switch (message.value_case()) {
    case Message::kNumber:
      return message.number();
    case Message::kFlag:
      return message.flag();
    case Message::kText:
      return message.text();
    case Message::kPoint:
      return decode(message.point());
    case Message::kEntity:
      return read_ref(message.entity());
    case Message::VALUE_NOT_SET:
      break;
  }
  return {};
}

template <typename Message>
void write_value(const sim::GameValue& value, Message& out) {
  if (const auto* number = std::get_if<float>(&value)) {
    out.set_number(*number);
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    out.set_flag(*flag);
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    out.set_text(*text);
  } else if (const auto* point = std::get_if<Vec3>(&value)) {
    encode(*point, *out.mutable_point());
  } else if (const auto* entity = std::get_if<sim::EntityRef>(&value)) {
    write_ref(*entity, *out.mutable_entity());
  }
}

/// For a command that has a `name`, and may be for an `npc` or a `squad`.
template <typename Action, typename Message>
void write_address(const Action& action, Message& out) {
  if (!action.name.empty()) {
    out.set_name(action.name);
  }
  if (action.npc) {
    write_ref(*action.npc, *out.mutable_npc());
  }
  if (action.squad) {
    out.set_squad(*action.squad);
  }
}

/// For one that may have a `position` and a `source`.
template <typename Action, typename Message>
void write_origin(const Action& action, Message& out) {
  if (action.position) {
    encode(*action.position, *out.mutable_position());
  }
  if (action.source) {
    write_ref(*action.source, *out.mutable_source());
  }
}

}  // namespace

sim::SetVariable read_action(const v1::SetVariable& message) {
  return {when(message.has_npc(), read_ref(message.npc())),
          when(message.has_squad(), message.squad()), message.name(), read_value(message)};
}

void write_action(const sim::SetVariable& action, v1::Command& command) {
  write_address(action, *command.mutable_set_variable());
  write_value(action.value, *command.mutable_set_variable());
}

sim::Signal read_action(const v1::Signal& message) {
  return {.name = message.name(),
          .npc = when(message.has_npc(), read_ref(message.npc())),
          .squad = when(message.has_squad(), message.squad()),
          .radius = when(message.has_radius(), message.radius()),
          .position = when(message.has_position(), decode(message.position())),
          .source = when(message.has_source(), read_ref(message.source())),
          .subject = when(message.has_subject(), read_ref(message.subject())),
          .value = when(message.has_value(), message.value())};
}

void write_action(const sim::Signal& action, v1::Command& command) {
  v1::Signal& out = *command.mutable_signal();
  write_address(action, out);
  write_origin(action, out);
  if (action.radius) {
    out.set_radius(*action.radius);
  }
  if (action.subject) {
    write_ref(*action.subject, *out.mutable_subject());
  }
  if (action.value) {
    out.set_value(*action.value);
  }
}

sim::Noise read_action(const v1::Noise& message) {
  return {when(message.has_position(), decode(message.position())),
          when(message.has_source(), read_ref(message.source())),
          when(message.has_loudness(), message.loudness())};
}

void write_action(const sim::Noise& action, v1::Command& command) {
  write_origin(action, *command.mutable_noise());
  if (action.loudness) {
    command.mutable_noise()->set_loudness(*action.loudness);
  }
}

sim::Stamp read_action(const v1::Stamp& message) {
  return {message.layer(), when(message.has_position(), decode(message.position())),
          when(message.has_strength(), message.strength()),
          when(message.has_reach(), message.reach())};
}

void write_action(const sim::Stamp& action, v1::Command& command) {
  v1::Stamp& out = *command.mutable_stamp();
  if (!action.layer.empty()) {
    out.set_layer(action.layer);
  }
  put(action.position, out, &v1::Stamp::mutable_position);
  put(action.strength, out, &v1::Stamp::set_strength);
  put(action.reach, out, &v1::Stamp::set_reach);
}

sim::Answer read_action(const v1::Answer& message) {
  return {read_ref(message.npc()), when(message.has_question(), message.question()),
          when(message.has_ok(), message.ok()), read_value(message)};
}

void write_action(const sim::Answer& action, v1::Command& command) {
  v1::Answer& out = *command.mutable_answer();
  write_ref(action.npc, *out.mutable_npc());
  if (action.question) {
    out.set_question(*action.question);
  }
  if (action.ok) {
    out.set_ok(*action.ok);
  }
  write_value(action.value, out);
}

}  // namespace throng::wire
