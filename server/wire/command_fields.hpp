/// The fields that many commands have, to and from their messages.
#pragma once

#include <optional>

#include "sim/commands.hpp"
#include "wire/geometry.hpp"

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

/// Sets a field, if the command has it, by its setter or its `mutable_` getter.
template <typename T, typename Message, typename Field>
void put(const std::optional<T>& value, Message& out, Field field) {
  if (!value) {
    return;
  }
  if constexpr (std::is_same_v<T, sim::EntityRef>) {
    write_ref(*value, *(out.*field)());
  } else if constexpr (std::is_same_v<T, Vec3>) {
    encode(*value, *(out.*field)());
  } else if constexpr (std::is_same_v<T, std::string>) {
    *(out.*field)() = *value;
  } else {
    (out.*field)(*value);
  }
}

}  // namespace throng::wire
