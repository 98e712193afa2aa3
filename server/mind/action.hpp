/// What an action is. Each is declared in one place: its name, parameters, help and code.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "content/fields.hpp"
#include "mind/agent.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

enum class ParameterKind : std::uint8_t { number, entity, place };

struct Parameter {
  std::string_view name;
  ParameterKind kind;
  /// As an author would write it.
  std::string_view fallback;
  std::string_view help;
  /// A number that is written out must be in range; one that is computed is clamped.
  content::Range range = content::any_distance;
};

/// An action's arguments, by their place among its parameters. Each is evaluated when asked for.
class Arguments {
 public:
  Arguments(const Agent& agent, const Action& action) : agent_(agent), action_(action) {}

  float number(std::size_t index) const;
  /// no_row for nobody.
  Row entity(std::size_t index) const;
  Vec3 place(std::size_t index) const {
    return action_.arguments[index].point.value_or(agent_.home());
  }

 private:
  const Agent& agent_;
  const Action& action_;
};

struct ActionSpec {
  std::string_view name;
  std::string_view help;
  std::span<const Parameter> parameters;
  /// Called every tick while the state is active, also after it has returned done or failed.
  Status (*run)(const Agent& agent, const Arguments& arguments);
};

/// The first is what a state does if it does not say.
std::span<const ActionSpec* const> actions();

/// Ends whatever the NPC was doing, so that the next action or order starts afresh.
void reset_action(const Situation& world, Row row);

}  // namespace throng::mind
