#include "senses/sense_spec.hpp"

#include "core/trig.hpp"

namespace throng::senses {

SenseSpec read_senses(content::Fields& archetype) {
  constexpr content::Range any_range{0, 10000};
  SenseSpec senses;
  senses.stealth = archetype.number("stealth", senses.stealth, {0, 1});
  content::Fields fields = archetype.section("senses");
  senses.sight_m = fields.number("sight", senses.sight_m, any_range);
  senses.eye_height_m = fields.number("eye_height", senses.eye_height_m, {0.01F, 1000});
  senses.view_cosine = cos_degrees(fields.number("fov", 360, {0, 360}) / 2);
  senses.hearing_m = fields.number("hearing", senses.hearing_m, any_range);
  senses.reaction_s = fields.number("reaction", senses.reaction_s, {0, max_reaction_s});
  senses.memory_s = fields.number("memory", senses.memory_s, content::any_duration);
  senses.attention = static_cast<std::uint32_t>(
      fields.whole_number("attention", senses.attention, 1, max_attention));
  senses.detection = fields.number("detection", senses.detection, {0, 1});
  return senses;
}

}  // namespace throng::senses
