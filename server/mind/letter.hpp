/// An event on its way to NPCs: a blow that is yet to be felt, a noise, a message or a signal.
#pragma once

#include <cstdint>

#include "core/entities.hpp"
#include "core/mention.hpp"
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
