/// Damage, healing and death.
#pragma once

#include <optional>
#include <string_view>

#include "sim/consequences.hpp"

namespace throng::sim {

struct Hit {
  Row target = no_row;
  Mention source;
  float amount = 0;
  /// Of its skill or its effect.
  std::string_view name;
  /// By default, from its source.
  std::optional<Vec3> direction;
  /// By default, in proportion to the damage.
  std::optional<float> impulse;
  float threat_factor = 1;
  float stagger = 0;
  bool knocks_back = false;
  /// Where the game has the authority, no other hit does anything.
  bool is_from_game = false;
};

/// Returns false if it did not land.
bool land_hit(const Consequences& to, const Hit& hit);

void heal(const Consequences& to, Row target, Mention source, float amount,
          std::string_view name = {});

void push(const Consequences& to, Row target, Vec3 impulse);

/// It stops all that it does. The end of the tick removes it.
void kill(const Consequences& to, const combat::Death& death);

/// Tells the game that something did not land on `target`.
void report_miss(const Consequences& to, Row target, EntityId source, Reason reason,
                 std::string_view name);

}  // namespace throng::sim
