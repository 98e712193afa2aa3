/// What an expression may name. Its host declares the words, and knows the variables.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/expression.hpp"

namespace throng::content {

struct Signature {
  /// As the reference shows it: `hp`, `influence(faction)`, or `entity.hp` for a property.
  std::string_view usage;
  /// A property's only argument is what stands before its dot.
  std::array<Type, 3> arguments{};
  Type result = Type::number;
  std::string_view help;
  bool is_random = false;

  constexpr bool is_property() const { return usage.find('.') != std::string_view::npos; }

  constexpr std::string_view name() const {
    return is_property() ? usage.substr(usage.find('.') + 1) : usage.substr(0, usage.find('('));
  }

  constexpr std::uint8_t arity() const {
    std::uint8_t count = 0;
    while (count < arguments.size() && arguments[count] != Type::none) {
      ++count;
    }
    return count;
  }
};

/// Entities that a selector goes through.
struct Group {
  std::string_view name;
  std::string_view help;
  bool needs_range = false;
};

/// A name for an expression.
struct Shorthand {
  std::string_view name;
  std::string_view meaning;
  std::string_view help;
  /// For a selector: the group that it goes through if it names none.
  std::uint8_t group = 0;
};

struct Lexicon {
  std::span<const Signature> words;
  std::span<const Group> groups;
  /// Each picks the member for which its meaning, an expression of `it`, is highest.
  std::span<const Shorthand> selectors;
  std::span<const Shorthand> shorthands;
  /// Names such as `world`, which go before a dot and a variable's name.
  std::span<const std::string_view> prefixes;
  /// Those that are always there, to point to when one is written bare.
  std::span<const Shorthand> events;
};

class Vocabulary {
 public:
  virtual const Lexicon& lexicon() const = 0;
  virtual std::span<const std::string> factions() const = 0;

  /// The code that reads a variable, whose name includes any prefix and its dot.
  virtual std::optional<Expression> find(const std::string& name, const Location& at) = 0;
  /// All that `find` knows, to suggest in place of a wrong one.
  virtual std::vector<std::string> names() const = 0;

  /// Equal texts have equal numbers.
  virtual std::uint32_t symbol(std::string_view text) = 0;
  virtual std::uint16_t next_random_site() = 0;
  /// The number of a layer of influence, and the names that it could have been.
  virtual std::optional<std::size_t> find_layer(std::string_view /*name*/) { return std::nullopt; }
  virtual std::vector<std::string> layers() const { return {}; }

 protected:
  ~Vocabulary() = default;
};

}  // namespace throng::content
