/// An archetype's senses.
#pragma once

#include <cstdint>

#include "content/fields.hpp"
#include "nav/atlas/line_of_sight.hpp"

namespace throng::senses {

constexpr std::uint32_t max_attention = 64;
/// Those whom it watches each keep a trail of this long.
constexpr float max_reaction_s = 10;

struct SenseSpec {
  float sight_m = 30;
  /// Above its feet.
  float eye_height_m = nav::usual_eye_height_m;
  /// The cosine of half the field of view.
  float view_cosine = -1;
  /// Within this it notices an enemy whichever way it faces, and a noise even through walls.
  float hearing_m = 0;
  /// How old what it acts on is.
  float reaction_s = 0;
  /// How long it remembers an enemy that it has lost.
  float memory_s = 5;
  /// How many enemies it keeps track of at once.
  std::uint32_t attention = 8;
  /// The share of others' stealth that it sees through.
  float detection = 0;
  /// The share by which it shortens others' senses.
  float stealth = 0;
};

SenseSpec read_senses(content::Fields& archetype);

}  // namespace throng::senses
