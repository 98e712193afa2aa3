/// The blackboard's variables: what they are called, what they hold, and where.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "combat/rulebook.hpp"
#include "content/expression.hpp"

namespace throng::mind {

using content::Value;

/// A place in a block of memory, counted in words.
using Slot = std::uint16_t;
constexpr Slot no_slot = 0xFFFF;

enum class Scope : std::uint8_t { npc, squad, world };

/// A timer is set and read as a number of seconds. It is held as the tick at which it runs out.
enum class Holds : std::uint8_t { number, truth, text, timer, entity, point };

constexpr content::Type type_of(Holds holds) {
  using content::Type;
  constexpr std::array types{Type::number, Type::truth,  Type::text,
                             Type::number, Type::entity, Type::point};
  return types[raw(holds)];
}

constexpr Slot words_of(Holds holds) {
  constexpr std::array<Slot, 6> words{1, 1, 1, 2, 3, 3};
  return words[raw(holds)];
}

struct Address {
  Scope scope = Scope::npc;
  Holds holds = Holds::number;
  Slot slot = no_slot;

  bool operator==(const Address&) const = default;

  constexpr content::Instruction instruction() const {
    return {.op = content::Op::variable,
            .detail = static_cast<std::uint8_t>(raw(scope) * 8 + raw(holds)),
            .index = slot};
  }

  static constexpr Address of(const content::Instruction& read) {
    return {static_cast<Scope>(read.detail / 8), static_cast<Holds>(read.detail % 8),
            static_cast<Slot>(read.index)};
  }
};

/// Absent unless the expression is nothing but a variable.
inline std::optional<Address> address_of(const content::Expression& expression) {
  const bool is_variable = expression.code.size() == 1 &&
                           expression.code[0].op == content::Op::variable &&
                           expression.code[0].detail < combat::first_figure_detail;
  return is_variable ? std::optional(Address::of(expression.code[0])) : std::nullopt;
}

struct Variable {
  std::string name;
  Address address;
  Value initial{};
};

/// The variables of a brain, of every squad, or of the world.
struct Board {
  std::vector<Variable> variables;
  Slot words = 0;

  /// Null if there is none.
  const Variable* find(std::string_view name) const {
    for (const Variable& variable : variables) {
      if (variable.name == name) {
        return &variable;
      }
    }
    return nullptr;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(variables.size());
    for (const Variable& variable : variables) {
      all.push_back(variable.name);
    }
    return all;
  }
};

/// A first value in place of a variable's own, from an archetype or a spawn.
struct Setting {
  Address address;
  Value value{};
};

}  // namespace throng::mind
