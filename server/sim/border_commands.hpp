/// What comes over a border. These are commands like any other, so a zone's log replays alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/flags.hpp"
#include "core/ids.hpp"
#include "core/state_image.hpp"
#include "core/vec.hpp"

namespace throng::sim {

/// Nobody crosses into a zone before it is said to be up, or while it runs on other content.
struct ZoneStatus {
  std::string zone;
  bool is_up = false;
  /// Its `Content::source_key`.
  std::uint64_t content_key = 0;

  bool operator==(const ZoneStatus&) const = default;
};

struct NamedAmount {
  std::string name;
  float amount = 0;

  bool operator==(const NamedAmount&) const = default;
};

/// What a mirror shows of an entity.
struct Likeness {
  EntityId id = EntityId::none;
  /// How often it has been handed over. News with a lower count is old.
  std::uint32_t crossings = 0;
  /// The place of the zone that has it.
  std::uint32_t home = 0;
  bool is_actor = false;
  std::string key;
  std::string archetype;
  std::string faction;
  Vec3 position;
  Vec3 velocity;
  float yaw = 0;
  float radius_m = 0;
  float hp = 0;
  float max_hp = 0;
  float stealth = 0;
  Flags flags = 0;
  /// The stats that the game has set, and the stacks of each effect that is on it.
  std::vector<NamedAmount> stats;
  std::vector<NamedAmount> effects;

  bool operator==(const Likeness&) const = default;
};

/// Of one that is mirrored no longer.
struct Farewell {
  EntityId id = EntityId::none;
  std::uint32_t crossings = 0;

  bool operator==(const Farewell&) const = default;
};

/// The protocol has the same numbers.
enum class DeedKind : std::uint8_t { none, hit, heal, afflict, cure, dispel, push, interrupt };

/// Something done to a mirror, for the zone that has the entity to carry out.
struct Deed {
  DeedKind kind = DeedKind::none;
  EntityId target = EntityId::none;
  EntityId source = EntityId::none;
  /// Of the skill or the effect.
  std::string name;
  float amount = 0;
  /// Of a hit; for a push, the impulse.
  Vec3 direction;
  std::optional<float> impulse;
  float threat_factor = 1;
  float stagger = 0;
  bool knocks_back = false;
  std::optional<float> seconds;
  std::uint32_t stacks = 0;

  bool operator==(const Deed&) const = default;
};

/// All that one zone has for another after one tick.
struct BorderLetter {
  std::string from;
  std::string to;
  /// Those from one zone to another are numbered from 1. One that is out of turn is refused.
  std::uint64_t number = 0;
  /// These two are the sender's.
  Tick tick{};
  std::uint64_t content_key = 0;
  std::vector<Likeness> likenesses;
  std::vector<Farewell> farewells;
  /// Those that the sender needs mirrored, however far they are from the border.
  std::vector<EntityId> wants;
  std::vector<Deed> deeds;
  /// The state of those that are handed over. Each also has a likeness.
  StateImage travellers;
  /// The game that last set each actor among them. The simulation neither writes nor reads it.
  std::map<EntityId, std::string> holders;
  /// The sender's.
  std::uint32_t rules_version = 0;

  bool operator==(const BorderLetter&) const = default;
};

/// Begins the refusal of a letter that was taken, but for its faults.
constexpr std::string_view refused_in_part = "in part, at ";

/// Where a zone stands with another.
struct Correspondence {
  /// The numbers of the last letters.
  std::uint64_t sent = 0;
  std::uint64_t received = 0;
  /// As it was last told.
  ZoneStatus status;
};

}  // namespace throng::sim
