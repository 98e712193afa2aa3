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
}

std::string name_of(EventKind kind) {
  return shorten(v1::EventKind_Name(number_of(kind)), "EVENT_KIND_");
}

std::string name_of(Failure failure) {
  return shorten(v1::Failure_Name(number_of(failure)), "FAILURE_");
}

}  // namespace throng::wire
