#include <fmt/core.h>

#include "combat/formula.hpp"
#include "combat/reading.hpp"
#include "motion/forces.hpp"

namespace throng::combat {
namespace {

using content::Node;

constexpr content::Range any_time{0, 1e6F};
constexpr content::Range any_range{0, 1000};

class SkillReader {
 public:
  SkillReader(const content::Entry& entry, const RulebookSource& source, Rulebook& book,
              content::Diagnostics& faults)
      : id_(entry.name->text),
        node_(*entry.body),
        fields_(node_, "a skill", faults),
        source_(source),
        book_(book),
        faults_(faults) {}

  Skill read() {
    const Node* title = fields_.optional("name");
    skill_.title = title != nullptr ? content::read_text(*title, "name", faults_) : id_;
    read_timing();
    read_shape();
    read_choosing();
    read_results();
    read_cues();
    return std::move(skill_);
  }

 private:
  std::optional<float> optional_number(std::string_view key, content::Range range) {
    const Node* value = fields_.optional(key);
    return value != nullptr ? std::optional(content::read_number(*value, key, range, faults_))
                            : std::nullopt;
  }

  /// A key that would do nothing is a mistake.
  void allow_only_if(bool is_allowed, std::string_view key, std::string_view need) {
    if (const Node* value = node_.find(key); value != nullptr && !is_allowed) {
      faults_.error(value->at, fmt::format("{} needs {}", key, need));
    }
  }

  bool has_area() const {
    return skill_.shape == Shape::cone || skill_.shape == Shape::circle ||
           skill_.shape == Shape::line;
  }

  void read_timing() {
    skill_.windup_s = fields_.number("windup", 0.5F, any_time);
    skill_.active_s = fields_.number("active", 0, any_time);
    skill_.recovery_s = fields_.number("recovery", 0.5F, any_time);
    skill_.turn_rate = fields_.number("turn_rate", 180, {0, 1e5F});
    skill_.is_mobile = fields_.flag("mobile", false);
    skill_.is_interruptible = fields_.flag("interruptible", true);
    skill_.is_silenceable = fields_.flag("silenceable", true);
    const Node* motion = fields_.optional("motion");
    skill_.has_motion = motion != nullptr;
    skill_.strikes_at_end =
        motion != nullptr && (motion->text == "leap" || motion->find("leap") != nullptr);
    allow_only_if(!skill_.is_mobile, "motion", "the body to itself; remove 'mobile'");
  }

  void read_shape() {
    const Node* projectile = fields_.optional("projectile");
    skill_.shape = static_cast<Shape>(fields_.choice("shape", shape_names));
    if (projectile != nullptr) {
      skill_.projectile =
          read_archetype_name(*projectile, true, source_.archetypes, source_.forms, faults_);
      skill_.shape = node_.find("shape") == nullptr ? Shape::projectile : skill_.shape;
    } else if (skill_.shape == Shape::projectile) {
      faults_.error(node_.find("shape")->at,
                    "this shape needs the key 'projectile', with an archetype");
    }
    allow_only_if(skill_.shape == Shape::projectile, "projectile", "'shape: projectile'");
    skill_.reach_m = optional_number("reach", any_range);
    skill_.angle = fields_.number("angle", 90, {0, 360});
    skill_.width_m = fields_.number("width", 1, any_range);
    allow_only_if(skill_.shape == Shape::line, "width", "'shape: line'");
    skill_.is_round_target = fields_.choice("centre", centre_names) == 1;
    allow_only_if(skill_.shape == Shape::circle || !skill_.is_round_target, "centre",
                  "'shape: circle'");
    skill_.side = static_cast<Side>(fields_.choice("hits", side_names));
    skill_.max_targets =
        static_cast<std::uint32_t>(fields_.whole_number("max_targets", max_listed, 1, max_listed));
    // A table may fill these two in for every skill, which is harmless if they are true of it.
    const bool is_shot = skill_.shape == Shape::projectile;
    allow_only_if(
        has_area() || skill_.side == Side::enemies || (!is_shot && node_.find("target") != nullptr),
        "hits",
        is_shot ? "a cone, a circle or a line; set 'hits' in the projectile's archetype"
                : "a cone, a circle or a line; to pick one ally, set 'target'");
    allow_only_if(has_area() || skill_.max_targets == 1, "max_targets",
                  "a cone, a circle or a line");
    skill_.miss_chance = fields_.number("miss", 0, {0, 1});
  }

  void read_choosing() {
    skill_.priority = fields_.number("priority", 0, {-1e9F, 1e9F});
    skill_.cooldown_s = fields_.number("cooldown", 0, content::any_duration);
    skill_.group_cooldown_s =
        optional_number("group_cooldown", content::any_duration).value_or(skill_.cooldown_s);
    skill_.clocks.push_back(static_cast<ClockId>(book_.skills.size()));
    for (const Node& group : content::read_list(fields_.optional("group"))) {
      const std::string name = "group " + content::read_listed_name(group, "a group", faults_);
      const std::size_t first = book_.skill_names.size();
      std::size_t clock = book_.clock_names.place_of(name);
      // A skill's own name may begin with "group " too.
      if (clock < first) {
        clock = first + content::position_of(std::span(book_.clock_names).subspan(first), name);
      }
      if (clock == book_.clock_names.size()) {
        book_.clock_names.push_back(name);
      }
      skill_.clocks.push_back(static_cast<ClockId>(clock));
    }
    allow_only_if(skill_.clocks.size() > 1, "group_cooldown", "a group");
    skill_.delay_s = fields_.number("delay", 0, content::any_duration);
    skill_.min_range_m = fields_.number("min_range", 0, any_range);
    skill_.max_range_m = optional_number("max_range", any_range);
    allow_only_if(skill_.min_range_m == 0 || skill_.min_range_m <= skill_.max_range_m.value_or(0),
                  "min_range", "a max_range that is no less");
    skill_.arc = fields_.number("arc", 360, {0, 360});
    fields_.optional("when");
    fields_.optional("target");
    if (const Node* combo = fields_.optional("combo")) {
      skill_.combo = static_cast<SkillId>(
          content::read_choice(*combo, "skill", book_.skill_names, faults_).value_or(0));
    }
    skill_.combo_window_s = fields_.number("combo_window", 1, any_time);
    skill_.is_opener = fields_.flag("opener", true);
  }

  void read_results() {
    skill_.damage = compile_formula(fields_.optional("damage"), book_, source_.factions, faults_);
    skill_.heal = compile_formula(fields_.optional("heal"), book_, source_.factions, faults_);
    const bool is_at_enemies =
        has_area() ? skill_.side == Side::enemies : node_.find("target") == nullptr;
    if (!skill_.heal.empty() && skill_.damage.empty() && is_at_enemies) {
      faults_.warning(node_.find("heal")->at,
                      has_area() ? "this heals enemies; for friends, set 'hits: allies'"
                                 : "by default this heals an enemy; set 'target', such as to self");
    }
    skill_.threat_factor = fields_.number("threat", 1, {0, 1e6F});
    skill_.stagger = fields_.number("stagger", 0, {0, 1e12F});
    skill_.impulse = optional_number("impulse", {-motion::max_force, motion::max_force});
    skill_.knocks_back = fields_.flag("knockback", false);
    skill_.lockout_s = optional_number("interrupt", any_time);
    skill_.effects =
        read_ids<EffectId>(fields_.optional("effects"), "effect", book_.effect_names, faults_);
    skill_.self_effects =
        read_ids<EffectId>(fields_.optional("self_effects"), "effect", book_.effect_names, faults_);
    skill_.dispels = read_tags(fields_.optional("dispel"), book_, faults_);
    for (const std::string_view key : {"damage", "heal", "effects", "dispel", "interrupt"}) {
      allow_only_if(skill_.shape != Shape::none, key, "a shape that hits somebody");
    }
    const Node* summon = fields_.optional("summon");
    if (summon != nullptr) {
      skill_.summons.archetype =
          read_archetype_name(*summon, false, source_.archetypes, source_.forms, faults_);
    }
    skill_.summons.count =
        static_cast<std::uint32_t>(fields_.whole_number("summon_count", 1, 1, max_summoned));
    skill_.summons.lifetime_s = optional_number("summon_lifetime", content::any_duration);
    for (const std::string_view key : {"summon_count", "summon_lifetime"}) {
      allow_only_if(summon != nullptr, key, "the key 'summon'");
    }
  }

  void read_cues() {
    for (const std::string kind : {"animation", "sound"}) {
      if (const Node* name = fields_.optional(kind)) {
        skill_.cues.push_back({0, kind, content::read_text(*name, kind, faults_)});
      }
    }
    for (const Node& node : content::read_list(fields_.optional("cues"))) {
      content::Fields fields(node, "a cue", faults_);
      const float at_s = fields.number("at", 0, any_time);
      const std::size_t before = skill_.cues.size();
      for (const std::string kind : {"animation", "sound", "event"}) {
        if (const Node* name = fields.optional(kind)) {
          skill_.cues.push_back({at_s, kind, content::read_text(*name, kind, faults_)});
        }
      }
      const float length_s = skill_.windup_s + skill_.active_s + skill_.recovery_s;
      if (skill_.cues.size() == before) {
        faults_.error(
            node.at,
            "a cue needs an animation, a sound or an event, as in {at: 0.3, sound: whoosh}");
      } else if (!skill_.has_motion && at_s > length_s + 1e-4F) {
        faults_.error(node.at,
                      fmt::format("this cue comes after the skill's end, at {:g} s", length_s));
      }
    }
  }

  const std::string& id_;
  const Node& node_;
  content::Fields fields_;
  const RulebookSource& source_;
  Rulebook& book_;
  content::Diagnostics& faults_;
  Skill skill_;
};

}  // namespace

Skill read_skill(const content::Entry& entry, const RulebookSource& source, Rulebook& book,
                 content::Diagnostics& faults) {
  Skill skill = SkillReader(entry, source, book, faults).read();
  skill.at = entry.name->at;
  return skill;
}

}  // namespace throng::combat
