/// An event on its way to NPCs: a blow that is yet to be felt, a noise, a message or a signal.
#pragma once

#include <cstdint>

#include "core/entities.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

enum class Audience : std::uint8_t {
  /// Those of the faction that is `group`.
  allies,
  /// Those of the squad that is `group`.
  squad,
  all,
  /// Those who can hear it. The range is then a multiple of each one's hearing.
  hearers,
  /// Just `to`.
  one,
};

/// An entity as it was when it was noted down.
struct Mention {
  EntityId id = EntityId::none;
  Row row = no_row;

  static Mention of(const Entities& entities, Row row) {
    return {row == no_row ? EntityId::none : entities.id[row], row};
  }

  /// no_row if it has gone.
  Row find(const Entities& entities) const { return entities.holds(row, id) ? row : no_row; }
};

struct Letter {
  Tick due{};
  EventId event{};
  Audience audience = Audience::one;
  Mention to;
  std::uint32_t group = 0;
  /// For any audience but `one`: it reaches those within the range of the origin, when it is due.
  Vec3 origin;
  float range = 0;

  Mention source;
  Mention subject;
  /// The subject's, if there is one, and else the source's; or nowhere.
  Vec3 position;
  float value = 0;
};

}  // namespace throng::mind
