/// The chance behind a random world.
#pragma once

#include <initializer_list>
#include <string>

#include "core/random.hpp"

namespace throng::soak {

/// Compilers work out a call's arguments in different orders. So that a seed means one world to
/// all, two rolls are never arguments of one call; those of a braced list are in order.
class Dice : public RandomStream {
 public:
  Dice(std::uint64_t seed, std::uint32_t use)
      : RandomStream(seed, EntityId::none, Tick{}, Purpose::test, use) {}

  template <typename List>
  const auto& among(const List& list) {
    return *(std::begin(list) + below(static_cast<std::uint32_t>(std::size(list))));
  }

  std::string word(std::initializer_list<const char*> words) { return among(words); }
};

/// `pattern` with each `@` replaced by the next of `parts`.
inline std::string fill(std::string_view pattern, std::initializer_list<std::string> parts) {
  std::string text;
  const std::string* next = parts.begin();
  for (const char letter : pattern) {
    text += letter == '@' ? *next++ : std::string(1, letter);
  }
  return text;
}

}  // namespace throng::soak
