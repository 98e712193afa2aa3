#include "wire/events.hpp"

#include <cctype>
#include <string_view>

#include "throng/v1/events.pb.h"
#include "wire/geometry.hpp"

namespace throng::wire {
namespace {

// Kinds and reasons are in the schema's order, which has no kind at 0.
static_assert(raw(EventKind::heal_requested) + 1 == v1::EventKind_MAX &&
              raw(EventKind::died) + 1 == v1::EVENT_KIND_DIED);
static_assert(raw(Reason::proximity) == v1::REASON_PROXIMITY &&
              raw(Reason::npc_gone) == v1::Reason_MAX);

v1::EventKind number_of(EventKind kind) {
  return static_cast<v1::EventKind>(raw(kind) + 1);
}

std::string shorten(const std::string& schema_name, std::string_view prefix) {
  std::string name = schema_name.substr(prefix.size());
  for (char& letter : name) {
    letter = static_cast<char>(std::tolower(letter));
  }
  return name;
}

}  // namespace

void encode(const Event& event, v1::Event& out) {
  out.set_kind(number_of(event.kind));
  out.set_id(raw(event.entity));
  out.set_key(event.key);
  encode(event.position, *out.mutable_position());
  out.set_source(raw(event.source));
  out.set_target(raw(event.target));
  out.set_name(event.name);
  out.set_text(event.text);
  out.set_value(event.value);
  out.set_question(event.question);
  if (event.impulse != Vec3{}) {
    encode(event.impulse, *out.mutable_impulse());
  }
  out.set_reason(static_cast<v1::Reason>(event.reason));
  if (event.direction != Vec3{}) {
    encode(event.direction, *out.mutable_direction());
  }
  if (event.point) {
    encode(*event.point, *out.mutable_point());
  }
  out.set_cast(event.cast);
  out.set_first_attacker(event.shares.empty() ? 0 : raw(event.shares.front().source));
  for (const Share& share : event.shares) {
    v1::Share& added = *out.add_shares();
    added.set_source(raw(share.source));
    added.set_owner(raw(share.owner));
    added.set_damage(share.damage);
  }
}

std::optional<Event> decode(const v1::Event& message) {
  Event event{.kind = static_cast<EventKind>(message.kind() - 1),
              .entity = EntityId{message.id()},
              .key = message.key(),
              .position = decode(message.position()),
              .source = EntityId{message.source()},
              .target = EntityId{message.target()},
              .name = message.name(),
              .text = message.text(),
              .value = message.value(),
              .question = message.question(),
              .impulse = decode(message.impulse()),
              .reason = v1::Reason_IsValid(message.reason()) ? static_cast<Reason>(message.reason())
                                                             : Reason::none,
              .direction = decode(message.direction()),
              .point = message.has_point() ? std::optional(decode(message.point())) : std::nullopt,
              .cast = message.cast()};
  for (const v1::Share& share : message.shares()) {
    event.shares.push_back({EntityId{share.source()}, EntityId{share.owner()}, share.damage()});
  }
  const bool is_known =
      message.kind() != v1::EVENT_KIND_UNSPECIFIED && v1::EventKind_IsValid(message.kind());
  return is_known ? std::optional(std::move(event)) : std::nullopt;
}

std::string name_of(EventKind kind) {
  return shorten(v1::EventKind_Name(number_of(kind)), "EVENT_KIND_");
}

std::string name_of(Reason reason) {
  return shorten(v1::Reason_Name(static_cast<v1::Reason>(reason)), "REASON_");
}

std::vector<std::string> names_of_event_kinds() {
  std::vector<std::string> names;
  names.reserve(v1::EventKind_MAX);
  for (int kind = 0; kind < v1::EventKind_MAX; ++kind) {
    names.push_back(name_of(static_cast<EventKind>(kind)));
  }
  return names;
}

}  // namespace throng::wire
