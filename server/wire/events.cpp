#include "wire/events.hpp"

#include <cctype>
#include <string_view>

#include "throng/v1/events.pb.h"
#include "wire/geometry.hpp"

namespace throng::wire {
namespace {

// These have no default case, so that a new kind without a number in the schema is a warning.
v1::EventKind number_of(EventKind kind) {
  switch (kind) {
    case EventKind::spawned:
      return v1::EVENT_KIND_SPAWNED;
    case EventKind::despawned:
      return v1::EVENT_KIND_DESPAWNED;
    case EventKind::died:
      return v1::EVENT_KIND_DIED;
    case EventKind::order_done:
      return v1::EVENT_KIND_ORDER_DONE;
    case EventKind::order_failed:
      return v1::EVENT_KIND_ORDER_FAILED;
    case EventKind::order_replaced:
      return v1::EVENT_KIND_ORDER_REPLACED;
    case EventKind::stuck:
      return v1::EVENT_KIND_STUCK;
    case EventKind::attacked:
      return v1::EVENT_KIND_ATTACKED;
    case EventKind::emitted:
      return v1::EVENT_KIND_EMITTED;
    case EventKind::asked:
      return v1::EVENT_KIND_ASKED;
    case EventKind::ask_ended:
      return v1::EVENT_KIND_ASK_ENDED;
    case EventKind::reloaded:
      return v1::EVENT_KIND_RELOADED;
    case EventKind::impact:
      return v1::EVENT_KIND_IMPACT;
    case EventKind::pushed:
      return v1::EVENT_KIND_PUSHED;
    case EventKind::engaged:
      return v1::EVENT_KIND_ENGAGED;
    case EventKind::target_changed:
      return v1::EVENT_KIND_TARGET_CHANGED;
    case EventKind::evade_began:
      return v1::EVENT_KIND_EVADE_BEGAN;
    case EventKind::reached_home:
      return v1::EVENT_KIND_REACHED_HOME;
    case EventKind::disengaged:
      return v1::EVENT_KIND_DISENGAGED;
    case EventKind::cast:
      return v1::EVENT_KIND_CAST;
    case EventKind::cast_requested:
      return v1::EVENT_KIND_CAST_REQUESTED;
    case EventKind::cue:
      return v1::EVENT_KIND_CUE;
    case EventKind::cast_ended:
      return v1::EVENT_KIND_CAST_ENDED;
    case EventKind::hit:
      return v1::EVENT_KIND_HIT;
    case EventKind::missed:
      return v1::EVENT_KIND_MISSED;
    case EventKind::healed:
      return v1::EVENT_KIND_HEALED;
    case EventKind::effect_applied:
      return v1::EVENT_KIND_EFFECT_APPLIED;
    case EventKind::effect_ended:
      return v1::EVENT_KIND_EFFECT_ENDED;
    case EventKind::instance_created:
      return v1::EVENT_KIND_INSTANCE_CREATED;
    case EventKind::instance_reset:
      return v1::EVENT_KIND_INSTANCE_RESET;
    case EventKind::instance_destroyed:
      return v1::EVENT_KIND_INSTANCE_DESTROYED;
    case EventKind::left_zone:
      return v1::EVENT_KIND_LEFT_ZONE;
    case EventKind::entered_zone:
      return v1::EVENT_KIND_ENTERED_ZONE;
  }
  return v1::EVENT_KIND_UNSPECIFIED;
}

v1::Failure number_of(Failure failure) {
  switch (failure) {
    case Failure::none:
      break;
    case Failure::unreachable:
      return v1::FAILURE_UNREACHABLE;
    case Failure::stuck:
      return v1::FAILURE_STUCK;
    case Failure::target_gone:
      return v1::FAILURE_TARGET_GONE;
    case Failure::npc_gone:
      return v1::FAILURE_NPC_GONE;
    case Failure::timed_out:
      return v1::FAILURE_TIMED_OUT;
    case Failure::interrupted:
      return v1::FAILURE_INTERRUPTED;
  }
  return v1::FAILURE_UNSPECIFIED;
}

static_assert(raw(EventKind::entered_zone) + 1 == v1::EventKind_MAX &&
              raw(Failure::interrupted) == v1::Failure_MAX);
static_assert(raw(Reason::proximity) == v1::REASON_PROXIMITY &&
              raw(Reason::squad) == v1::Reason_MAX);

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
  out.set_failure(number_of(event.failure));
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
  out.set_first(event.shares.empty() ? 0 : raw(event.shares.front().source));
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
              .failure = v1::Failure_IsValid(message.failure())
                             ? static_cast<Failure>(message.failure())
                             : Failure::none,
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
      message.kind() != v1::EVENT_KIND_UNSPECIFIED && number_of(event.kind) == message.kind();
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

std::string name_of(Failure failure) {
  return shorten(v1::Failure_Name(number_of(failure)), "FAILURE_");
}

}  // namespace throng::wire
