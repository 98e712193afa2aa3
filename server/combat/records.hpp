/// The state of combat.
#pragma once

#include "combat/rulebook.hpp"
#include "core/events.hpp"
#include "core/mention.hpp"
#include "core/shelves.hpp"

namespace throng::nav {
class Terrain;
}

namespace throng::combat {

constexpr Tick never{UINT64_MAX};

/// On one threat list, or with shares in one death.
constexpr Row max_listed = 4096;
constexpr Row max_auras = 256;
/// The most that threat, a share or a stat can be.
constexpr float max_amount = 1e18F;

/// How a summon or a pet picks its fights.
enum class Temper : std::uint8_t { defensive, passive, aggressive };
constexpr std::array<std::string_view, 3> temper_names{"defensive", "passive", "aggressive"};

/// Has the same rows as `Entities`.
struct Fighters : Table {
  Fighters() : Table("fighters") {}

  SparseColumn<Shelf> threats{*this, "threats"};
  SparseColumn<Shelf> wounds{*this, "wounds"};
  SparseColumn<Shelf> auras{*this, "auras"};
  SparseColumn<Shelf> cooldowns{*this, "cooldowns"};
  SparseColumn<Shelf> traits{*this, "traits"};
  SparseColumn<Shelf> struck{*this, "struck"};

  /// No effect, call for help or lifetime of its own needs attention before this.
  SparseColumn<Tick> due{*this, "due", never};
  SparseColumn<Tick> calls_at{*this, "calls_at", never};
  /// For a summon or a corpse.
  SparseColumn<Tick> expires_at{*this, "expires_at", never};

  Mentions<> victim{*this, "victim", "victim_row"};
  /// Where its leash is tied, and where it evades to.
  SparseColumn<Vec3> base{*this, "base"};
  SparseColumn<Tick> engaged_at{*this, "engaged_at"};
  SparseColumn<Tick> evaded_at{*this, "evaded_at", never};
  /// The victim on whom it last gave up for its leash or for want of a path, and where that stood.
  SparseColumn<EntityId> spurned{*this, "spurned"};
  SparseColumn<Vec3> spurned_at{*this, "spurned_at"};
  /// While it is engaged, when it gives up for want of a target that it can reach; while it
  /// evades, when it is put at its base.
  SparseColumn<Tick> gives_up_at{*this, "gives_up_at", never};
  /// Metres by which its leash has given, since it fled or was knocked past it.
  SparseColumn<float> leash_slack{*this, "leash_slack"};
  /// From its victim to where it should stand; zero for anywhere.
  SparseColumn<Vec2> place{*this, "place"};
  /// The gap between bodies from which it would strike at its place; 0 if it wants none.
  SparseColumn<float> wanted_gap{*this, "wanted_gap"};

  /// The stagger that it has taken, which is forgotten at the tick.
  SparseColumn<float> strain{*this, "strain"};
  SparseColumn<Tick> strain_ends_at{*this, "strain_ends_at"};

  /// 1 for an actor of whom the game says so.
  SparseColumn<std::uint8_t> is_hidden{*this, "is_hidden"};
  SparseColumn<std::uint8_t> is_dead{*this, "is_dead"};
  SparseColumn<std::uint8_t> is_loading{*this, "is_loading"};
  /// Until then, this share of the threat that it causes goes to its proxy.
  Mentions<> proxy{*this, "proxy", "proxy_row"};
  SparseColumn<float> proxy_share{*this, "proxy_share"};
  SparseColumn<Tick> proxy_until{*this, "proxy_until"};

  Mentions<> owner{*this, "owner", "owner_row"};
  /// 1 if its owner made it, and so takes it along when that evades.
  SparseColumn<std::uint8_t> is_summon{*this, "is_summon"};
  SparseColumn<Temper> temper{*this, "temper"};
  /// Whom it last hit or was hit by, and when, for its pets to see.
  Mentions<> foe{*this, "foe", "foe_row"};
  SparseColumn<Tick> foe_at{*this, "foe_at"};
};

enum class CastStage : std::uint8_t { windup, active, recovery, waiting };

/// How a skill's motion stands.
enum class Stride : std::uint8_t { none, due, under_way };

/// Has the same rows as `Entities`. Most of it means something only while the entity is casting.
struct Casts : Table {
  Casts() : Table("casts") {}

  /// The latest, or for a projectile the one that shot it.
  SparseColumn<SkillId> skill{*this, "skill", SkillId::none};
  Mentions<> target{*this, "target", "target_row"};
  /// Where the target stood when it began.
  SparseColumn<Vec3> point{*this, "point"};
  SparseColumn<Tick> began_at{*this, "began_at"};
  SparseColumn<CastStage> stage{*this, "stage"};
  SparseColumn<Tick> stage_ends_at{*this, "stage_ends_at"};
  /// Degrees by which it means to miss.
  SparseColumn<float> error{*this, "error"};
  SparseColumn<Stride> stride{*this, "stride"};
  /// Each NPC numbers its own, from 1.
  SparseColumn<std::uint32_t> number{*this, "number"};
  SparseColumn<std::uint8_t> awaits_answer{*this, "awaits_answer"};
  /// How the latest ended.
  SparseColumn<Reason> outcome{*this, "outcome"};
  /// For a projectile: its damage, in case its shooter goes.
  SparseColumn<float> damage{*this, "damage"};

  /// The combo's next skill, until then.
  SparseColumn<SkillId> next{*this, "next", SkillId::none};
  SparseColumn<Tick> next_until{*this, "next_until"};
  /// It begins no cast before this.
  SparseColumn<Tick> locked_until{*this, "locked_until"};
};

enum class Access : std::uint8_t { unknown, open, barred };

struct Threats : Table {
  Threats() : Table("threats") {}

  Mentions<PooledColumn> who{*this, "id", "row"};
  PooledColumn<float> amount{*this, "amount"};
  /// Whether the NPC could get at it, when it last asked.
  PooledColumn<Access> access{*this, "access"};
};

struct Wounds : Table {
  Wounds() : Table("wounds") {}

  Column<EntityId> source{*this, "source"};
  Column<EntityId> owner{*this, "owner"};
  Column<float> damage{*this, "damage"};
};

/// The effects that are on entities. Each one's are in the order of their last application.
struct Auras : Table {
  Auras() : Table("auras") {}

  Column<EffectId> effect{*this, "effect"};
  Mentions<DenseColumn> source{*this, "source", "source_row"};
  Column<std::uint32_t> stacks{*this, "stacks"};
  Column<Tick> ends_at{*this, "ends_at"};
  Column<Tick> pulses_at{*this, "pulses_at"};
  /// What each pulse did when its source was last there.
  Column<float> damage{*this, "damage"};
  Column<float> heal{*this, "heal"};
};

struct Cooldowns : Table {
  Cooldowns() : Table("cooldowns") {}

  Column<ClockId> clock{*this, "clock"};
  Column<Tick> ready_at{*this, "ready_at"};
};

/// The stats that the game has set.
struct Traits : Table {
  Traits() : Table("traits") {}

  Column<StatId> stat{*this, "stat"};
  Column<float> value{*this, "value"};
};

/// Whom a cast has struck already.
struct Struck : Table {
  Struck() : Table("struck") {}

  Column<EntityId> id{*this, "id"};
};

/// As NPCs decide, each may change its own rows of `fighters`, `casts` and `threats`. Of another it
/// may read `foe` and all the other lists, which only the serial phases change.
struct Records {
  const Rulebook& book;
  const nav::Terrain& terrain;
  const Entities& entities;
  Fighters& fighters;
  Casts& casts;
  Shelves<Threats> threats;
  Shelves<Wounds> wounds;
  Shelves<Auras> auras;
  Shelves<Cooldowns> cooldowns;
  Shelves<Traits> traits;
  Shelves<Struck> struck;

  const Profile& profile_of(Row row) const {
    const ArchetypeId archetype = entities.archetype[row];
    return archetype == ArchetypeId::none ? book.plain : book.profiles[raw(archetype)];
  }

  const Rules& rules_of(Row row) const { return profile_of(row).rules; }
  const Skill& skill_of(Row row) const { return book[casts.skill[row]]; }

  Tick ready_at(Row row, ClockId clock) const {
    const Row item = cooldowns.find(row, cooldowns->clock, clock);
    return item == no_row ? Tick{} : cooldowns->ready_at[item];
  }

  /// By its own cooldown and those of its groups.
  Tick ready_at(Row row, const Skill& skill) const {
    Tick latest{};
    for (const ClockId clock : skill.clocks) {
      latest = std::max(latest, ready_at(row, clock));
    }
    return latest;
  }

  void call_by(Row row, Tick tick) const {
    fighters.due.update(row, std::min(fighters.due[row], tick));
  }

  void clear_lists(Row row) const {
    threats.clear(row);
    wounds.clear(row);
    auras.clear(row);
    cooldowns.clear(row);
    traits.clear(row);
    struck.clear(row);
  }
};

/// Between two bodies.
inline float gap_m(const Entities& entities, Row one, Row other) {
  return std::max(distance(entities.position[one], entities.position[other]) -
                      entities.radius[one] - entities.radius[other],
                  0.0F);
}

}  // namespace throng::combat
