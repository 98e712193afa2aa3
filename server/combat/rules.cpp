#include "combat/rules.hpp"

#include <array>

namespace throng::combat {
namespace {

constexpr content::Range any_factor{0, 1e6F};
constexpr content::Range any_wait{0, 1e6F};

constexpr std::array all_rule_keys{
    RuleKey{"damage_threat", &Rules::damage_threat, any_factor, "Threat for each point of damage"},
    RuleKey{"healing_threat", &Rules::healing_threat, any_factor,
            "Threat for each point of healing, shared among the NPCs that fight the healed"},
    RuleKey{"proximity_threat", &Rules::proximity_threat, any_factor,
            "The threat with which one who comes within its brain's `aggro` is listed"},
    RuleKey{"threat_half_life", &Rules::threat_half_life_s, any_wait,
            "Seconds in which threat halves; 0 for never"},
    RuleKey{"melee_threat_ratio",
            &Rules::melee_threat_ratio,
            {1, 1e6F},
            "A challenger in melee takes over above so many times the victim's threat"},
    RuleKey{
        "ranged_threat_ratio", &Rules::ranged_threat_ratio, {1, 1e6F}, "The same for one at range"},
    RuleKey{"melee_range", &Rules::melee_range_m, content::any_distance,
            "Metres between their bodies up to which a challenger is in melee"},
    RuleKey{"forget_range", &Rules::forget_range_m, content::any_distance,
            "Metres from both the NPC and its home beyond which a target has departed"},
    RuleKey{"help_range", &Rules::help_range_m, {0, 1000}, "Metres that its call for help carries"},
    RuleKey{"help_delay", &Rules::help_delay_s, any_wait, "Seconds from its pull to that call"},
    RuleKey{
        "help_cap", &Rules::help_cap, {0, 4096}, "How many answer it at most, the nearest first"},
    RuleKey{"linger", &Rules::linger_s, any_wait,
            "Seconds with an empty list after which it evades"},
    RuleKey{"no_path_time", &Rules::no_path_s, any_wait,
            "Seconds with no path to any target after which it evades"},
    RuleKey{"evade_slack", &Rules::evade_slack_s, any_wait,
            "Seconds, beyond thrice the straight run home, after which it is teleported there"},
    RuleKey{
        "turn_rate",
        &Rules::turn_rate,
        {0, 1e5F},
        "Degrees a second at which it turns to its victim as it stands. At 0, only skills turn it"},
    RuleKey{"poise_time", &Rules::poise_s, any_wait,
            "Seconds after which it forgets the stagger that it has taken"},
    RuleKey{"impulse_per_damage", &Rules::impulse_per_damage, any_factor,
            "Newton-seconds that a hit on it reports, if the hit has no impulse of its own"},
    RuleKey{"answer_time", &Rules::answer_s, any_wait,
            "With `authority: game`: seconds after a cast for which it waits for the answer"}};

}  // namespace

std::span<const RuleKey> rule_keys() {
  return all_rule_keys;
}

Rules read_rules(content::Fields& owner, Rules rules) {
  content::Fields fields = owner.section("combat");
  for (const RuleKey& key : all_rule_keys) {
    rules.*key.field = fields.number(key.name, rules.*key.field, key.range);
  }
  return rules;
}

}  // namespace throng::combat
