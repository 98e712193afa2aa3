/// The keys of a world file that are about combat.

#include "authoring/schema_terms.hpp"
#include "combat/records.hpp"
#include "motion/forces.hpp"

namespace throng::authoring {
namespace {

using namespace terms;

constexpr content::Range any_skill_time{0, 1e6F};
constexpr content::Range any_skill_range{0, 1000};

Json any_formula() {
  return formula({0, 1e12F});
}

Record skill_record() {
  const Json duration = number(0, content::any_duration);
  return {
      "skill",
      "a skill",
      {{"name", text(), "A title for clients. By default, its id"},
       {"priority", number(0, {-1e9F, 1e9F}),
        "Of those that are ready, the highest is cast, and then the first in the archetype's list"},
       {"cooldown", duration, "Seconds from its start until it is ready again"},
       {"group", some(text()), "Cooldowns that it shares with other skills"},
       {"group_cooldown", number(content::any_duration),
        "Seconds for which it holds its groups up. By default, its cooldown"},
       {"delay", duration, "Seconds from the pull until it is first ready"},
       {"min_range", number(0, any_skill_range),
        "Metres between the bodies within which it is not begun"},
       {"max_range", number(any_skill_range),
        "The same, beyond which. By default the brain's `range`, or none for the shape `none`"},
       {"arc", number(360, {0, 360}), "Degrees, ahead of the NPC, within which its target must be"},
       {"when", ref("condition"), "It may use the brain's variables, and `target`"},
       {"target", ref("entity"), "By default, `enemy`"},
       {"windup", number(0.5F, any_skill_time), "Seconds before it strikes"},
       {"active", number(0, any_skill_time),
        "Seconds for which it goes on striking those who enter its shape, once each"},
       {"recovery", number(0.5F, any_skill_time), "Seconds for which it then stands"},
       {"turn_rate", number(180, {0, 1e5F}),
        "Degrees a second at which it turns to its target in the wind-up"},
       {"mobile", flag(false), "Whether the brain goes on moving the NPC meanwhile"},
       {"motion", ref("node"),
        "A dash, a leap, a root_motion or another steering action, for its active time. A leap "
        "strikes as it lands"},
       {"shape", choice(combat::shape_names), "Whom it strikes"},
       {"reach", number(any_skill_range),
        "Metres from its body that the shape reaches. By default 0.5 more than max_range; 0.5 with "
        "a motion; 3 round the target"},
       {"angle", number(90, {0, 360}),
        "Degrees across a cone, or within which a single target must still be"},
       {"width", number(1, any_skill_range), "Metres across a line"},
       {"centre", choice(combat::centre_names),
        "Of a circle. The target's place is fixed as the wind-up begins"},
       {"projectile", text(), "The archetype that it shoots"},
       {"hits", choice(combat::side_names), "Whom a cone, a circle or a line strikes"},
       {"max_targets", whole(combat::max_listed, 1, combat::max_listed), "The nearest come first"},
       {"miss", number(0, {0, 1}), "The chance that it misses its target on purpose"},
       {"damage", any_formula(), "A formula"},
       {"heal", any_formula(), "A formula"},
       {"threat", number(1, {0, 1e6F}), "Multiplies the threat of its damage"},
       {"stagger", number(0, {0, 1e12F}), "Counts against the poise of whom it strikes"},
       {"impulse", number({-motion::max_force, motion::max_force}),
        "Newton-seconds that its hits report. By default, in proportion to the damage"},
       {"knockback", flag(false), "Whether that impulse moves whom it strikes"},
       {"interrupt", number(any_skill_time),
        "It interrupts whom it strikes, who then cannot cast for so many seconds"},
       {"effects", some(text()), "Put on whom it strikes"},
       {"self_effects", some(text()), "Put on the NPC as the wind-up ends"},
       {"dispel", some(text()), "The tags of effects that it takes off whom it strikes"},
       {"summon", text(), "An archetype that it summons as the wind-up ends"},
       {"summon_count", whole(1, 1, combat::max_summoned), "How many"},
       {"summon_lifetime", number(content::any_duration), "Seconds after which they go"},
       {"combo", text(), "The skill that follows it, whatever that one's cooldown and priority"},
       {"combo_window", number(1, any_skill_time), "Seconds within which that must be able to"},
       {"opener", flag(true), "Whether it is cast other than in a combo"},
       {"interruptible", flag(true),
        "Whether an interrupt or a stagger ends it. A stun always does"},
       {"silenceable", flag(true), "Whether a silence rules it out"},
       {"animation", text(), "A cue at its start"},
       {"sound", text(), "Likewise"},
       {"cues", some(ref("cue")), "Later ones"}}};
}

Record effect_record() {
  return {
      "effect",
      "an effect",
      {{"duration", number(content::any_duration), "In seconds. By default, until it is removed"},
       {"stacking", choice(combat::stacking_names), "What it does when it is applied again"},
       {"max_stacks", whole(1, combat::max_auras), "For `stack` and `independent`: 100 by default"},
       {"per_source", flag(false), "Whether each source has its own"},
       {"every", number(1, {0.001F, 1e9F}), "Seconds between its pulses"},
       {"damage", any_formula(), "A formula, for each pulse"},
       {"heal", any_formula(), "Likewise"},
       {"add", named(number({-1e12F, 1e12F})), "What each stack adds to stats"},
       {"multiply", named(number({0, 1e6F})), "What each stack then multiplies them by"},
       {"control", some(one_word_of(combat::control_names)), "What it does to its bearer"},
       {"tags", some(text()),
        "For dispels and immunities. Its controls are tags too, and `slow` if it lowers speed"},
       {"immune", some(text()), "The tags that it clears from its bearer and keeps off it"},
       {"harmful",
        {{"type", "boolean"}},
        "Whether it pulls an NPC. By default, if it does damage, slows or controls"}}};
}

}  // namespace

std::vector<Record> combat_records() {
  const combat::Rules usual;
  std::vector<Key> rules;
  for (const combat::RuleKey& key : combat::rule_keys()) {
    rules.push_back({key.name, number(usual.*key.field, key.range), key.help});
  }
  return {{"combat", "combat", rules},
          skill_record(),
          {"cue",
           "a cue",
           {{"at", number(0, any_skill_time), "Seconds from the skill's start"},
            {"animation", text(), "A name for clients"},
            {"sound", text(), "Likewise"},
            {"event", text(), "Likewise"}}},
          effect_record()};
}

}  // namespace throng::authoring
