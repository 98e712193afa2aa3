/// What a world defines of combat: stats, effects and skills, and each archetype's share of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "combat/rules.hpp"
#include "content/expression.hpp"
#include "content/name_list.hpp"
#include "core/flags.hpp"
#include "core/ids.hpp"

namespace throng::combat {

using content::Expression;

/// Places in the rulebook's lists. Those that are named are there in every world.
enum class SkillId : std::uint16_t { none = 0xFFFF };
enum class EffectId : std::uint16_t { taunt, fixate, stagger, none = 0xFFFF };
enum class ClockId : std::uint32_t {};
enum class StatId : std::uint16_t {
  speed,
  max_hp,
  power,
  poise,
  damage_dealt,
  damage_taken,
  healing_taken,
  threat,
  haste
};

/// In an expression, a name such as `stat.power` is a variable whose `detail` is from this on.
constexpr std::uint8_t first_figure_detail = 0xF0;

struct StockStat {
  std::string_view name;
  float fallback;
  std::string_view help;
};

/// By StatId.
inline constexpr std::array stock_stats{
    StockStat{"speed", 0, "Its top speed: the archetype's, until effects change it"},
    StockStat{"max_hp", 0, "Its full health, likewise. Its share of that stays the same"},
    StockStat{"power", 10, "The damage of the stock skills"},
    StockStat{"poise", 0, "The stagger that it can take without being stunned by it"},
    StockStat{"damage_dealt", 1, "Multiplies the damage that it deals"},
    StockStat{"damage_taken", 1, "Multiplies the damage that it takes"},
    StockStat{"healing_taken", 1, "Multiplies the healing that it takes"},
    StockStat{"threat", 1, "Multiplies the threat of its damage and healing"},
    StockStat{"haste", 1, "Divides its cooldowns"}};

/// By bit of `Flags`, and the first of every world's tags.
constexpr std::array<std::string_view, 8> control_names{
    "stun", "root", "silence", "fear", "taunt", "fixate", "hide", "invulnerable"};

/// A bit for each of `Rulebook::tags`.
using Tags = std::uint64_t;
constexpr Tags slow_tag = Tags{1} << control_names.size();

enum class Stacking : std::uint8_t { refresh, stack, extend, independent, ignore };
constexpr std::array<std::string_view, 5> stacking_names{"refresh", "stack", "extend",
                                                         "independent", "ignore"};

/// For each stack.
struct Modifier {
  StatId stat{};
  float added = 0;
  float factor = 1;
};

struct Effect {
  std::optional<float> duration_s;
  Stacking stacking = Stacking::refresh;
  std::uint32_t max_stacks = 1;
  bool is_per_source = false;
  float period_s = 1;
  /// Of each pulse. Either may be empty.
  Expression damage;
  Expression heal;
  std::vector<Modifier> modifiers;
  /// Its controls are among them.
  Tags tags = 0;
  Flags controls = 0;
  /// What it keeps off its bearer, and clears from it.
  Tags immunities = 0;
  /// Whether it starts a fight with its source.
  bool is_harmful = false;
};

enum class Shape : std::uint8_t { single, cone, circle, line, projectile, none };
constexpr std::array<std::string_view, 6> shape_names{"single", "cone",       "circle",
                                                      "line",   "projectile", "none"};

enum class Side : std::uint8_t { enemies, allies, all };
constexpr std::array<std::string_view, 3> side_names{"enemies", "allies", "all"};
constexpr std::array<std::string_view, 2> centre_names{"self", "target"};

struct Cue {
  float at_s = 0;
  /// `animation`, `sound` or `event`.
  std::string kind;
  std::string name;
};

constexpr std::uint32_t max_summoned = 100;

struct Summons {
  ArchetypeId archetype = ArchetypeId::none;
  std::uint32_t count = 1;
  std::optional<float> lifetime_s;
};

/// Its condition, its target and its motion are compiled into each brain that has it.
struct Skill {
  content::Location at;
  std::string title;
  float priority = 0;
  /// Its own, and then its groups'.
  std::vector<ClockId> clocks;
  float cooldown_s = 0;
  float group_cooldown_s = 0;
  float delay_s = 0;

  float min_range_m = 0;
  /// Absent for the brain's `range`.
  std::optional<float> max_range_m;
  float arc = 0;

  float windup_s = 0;
  float active_s = 0;
  float recovery_s = 0;
  float turn_rate = 0;
  /// Whether the brain goes on while it is cast.
  bool is_mobile = false;
  bool is_interruptible = true;
  bool is_silenceable = true;
  bool has_motion = false;
  /// For a leap.
  bool strikes_at_end = false;

  Shape shape = Shape::single;
  std::optional<float> reach_m;
  float angle = 0;
  float width_m = 0;
  bool is_round_target = false;
  Side side = Side::enemies;
  std::uint32_t max_targets = 0;
  ArchetypeId projectile = ArchetypeId::none;
  float miss_chance = 0;

  /// Either may be empty.
  Expression damage;
  Expression heal;
  float threat_factor = 1;
  float stagger = 0;
  std::optional<float> impulse;
  bool knocks_back = false;
  /// Seconds for which one whom it interrupts cannot cast.
  std::optional<float> lockout_s;
  std::vector<EffectId> effects;
  std::vector<EffectId> self_effects;
  Tags dispels = 0;
  Summons summons;

  SkillId combo = SkillId::none;
  float combo_window_s = 0;
  bool is_opener = true;
  std::vector<Cue> cues;

  /// Whether it matters which way the caster faces.
  bool is_aimed() const {
    return shape == Shape::cone || shape == Shape::line || (shape == Shape::single && !is_mobile);
  }
};

/// An archetype's part in all this.
struct Profile {
  Rules rules;
  /// By StatId.
  std::vector<float> stats;
  /// Absent for its brain's.
  std::optional<std::vector<SkillId>> skills;
  /// Granted at spawn and at each reset.
  std::vector<EffectId> effects;
  Tags immunities = 0;
  float corpse_s = 0;
};

enum class Authority : std::uint8_t { server, game };
constexpr std::array<std::string_view, 2> authority_names{"server", "game"};

struct Rulebook {
  Authority authority = Authority::server;
  /// The names of each, by id. A clock's is its skill's, or `group ` and the group's.
  content::NameList stat_names;
  content::NameList tags;
  content::NameList effect_names;
  content::NameList skill_names;
  content::NameList clock_names;

  std::vector<Effect> effects;
  std::vector<Skill> skills;
  /// By ArchetypeId.
  std::vector<Profile> profiles;
  /// The world's defaults, and an actor's.
  Profile plain;

  const Effect& operator[](EffectId id) const { return effects[raw(id)]; }
  const Skill& operator[](SkillId id) const { return skills[raw(id)]; }
  const std::string& name_of(EffectId id) const { return effect_names[raw(id)]; }
  const std::string& name_of(SkillId id) const { return skill_names[raw(id)]; }
};

}  // namespace throng::combat
