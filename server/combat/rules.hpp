/// The numbers under `combat`, in a world or an archetype.
#pragma once

#include <span>

#include "content/fields.hpp"

namespace throng::combat {

/// The gap between bodies from which a brain with no `range` fights.
constexpr float usual_range_m = 1.5F;
/// In melee, an NPC stands at this share of its range.
constexpr float melee_gap_share = 0.4F;

/// `rule_keys` says what each means.
struct Rules {
  float damage_threat = 1;
  float healing_threat = 1;
  float proximity_threat = 0;
  float threat_half_life_s = 0;
  float melee_threat_ratio = 1.1F;
  float ranged_threat_ratio = 1.3F;
  float melee_range_m = 3;
  float forget_range_m = 100;
  float help_range_m = 10;
  float help_delay_s = 1;
  float help_cap = 3;
  float linger_s = 1;
  float no_path_s = 5;
  float evade_slack_s = 10;
  float turn_rate = 540;
  float poise_s = 3;
  float impulse_per_damage = 2;
  float answer_s = 5;
};

/// The reader, the JSON Schema and the reference all work from these.
struct RuleKey {
  std::string_view name;
  float Rules::*field;
  content::Range range;
  std::string_view help;
};

std::span<const RuleKey> rule_keys();

/// Reads the key `combat`. What that leaves out stays as in `rules`.
Rules read_rules(content::Fields& owner, Rules rules);

}  // namespace throng::combat
