/// The fields that many commands have, to and from their messages.
#pragma once

#include <optional>

#include "sim/commands.hpp"

namespace throng::wire {

template <typename T>
std::optional<T> when(bool is_present, const T& value) {
  return is_present ? std::optional<T>(value) : std::nullopt;
}

/// `Message` is any that has the fields `id` and `key`.
template <typename Message>
sim::EntityRef read_ref(const Message& message) {
  return {when(message.has_id(), EntityId{message.id()}), when(message.has_key(), message.key())};
}

template <typename Message>
void write_ref(const sim::EntityRef& ref, Message& out) {
  if (ref.id) {
    out.set_id(raw(*ref.id));
  }
  if (ref.key) {
    out.set_key(*ref.key);
  }
}

}  // namespace throng::wire
