/// An archetype's senses.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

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

/// A number of a world file. The reader, the JSON Schema and the reference all work from these.
struct SenseKey {
  std::string_view name;
  float fallback;
  content::Range range;
  std::string_view help;
  void (*store)(SenseSpec& senses, float value);
  bool is_whole = false;
};

/// Those under an archetype's `senses`.
std::span<const SenseKey> sense_keys();

/// Those of the archetype itself, which say how others sense it.
std::span<const SenseKey> presence_keys();

SenseSpec read_senses(content::Fields& archetype);

}  // namespace throng::senses
