/// Who exists: making, finding and removing entities, and telling the game of it.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "combat/health.hpp"
#include "core/events.hpp"
#include "mind/agent.hpp"
#include "sim/content.hpp"
#include "sim/rouser.hpp"
#include "sim/squads.hpp"
#include "sim/state.hpp"
#include "sim/vacancies.hpp"

namespace throng::sim {

/// For a free body.
struct Launch {
  /// A projectile that is given none goes the way that it faces, at its speed.
  std::optional<Vec3> velocity;
  Row shooter = no_row;
  Row quarry = no_row;
};

/// For a summon or a pet.
struct Bond {
  Row owner = no_row;
  combat::Temper temper = combat::Temper::defensive;
  std::optional<float> lifetime_s;
  bool is_summon = false;
};

struct Birth {
  ArchetypeId archetype;
  SpawnArea area;
  std::string_view key;
  std::optional<float> yaw;
  std::string_view squad;
  std::uint32_t spawner = no_spawner;
  Launch launch;
  Bond bond;
  /// The number of a text.
  std::uint32_t role = 0;
  /// One from `take_id`, or none for the next.
  EntityId id = EntityId::none;
};

class Population {
 public:
  /// `minds` is the world's, and stays current.
  Population(const Content& content, State& state, Host& host, const mind::Situation& minds,
             Rouser& rouser, std::vector<Event>& events)
      : content_(content),
        state_(state),
        host_(host),
        minds_(minds),
        rouser_(rouser),
        events_(events),
        squads_(state, minds),
        vacancies_(state),
        broods_(content.spawners.size()) {}

  /// Rebuilds the look-ups and counts, which are caches, after the state was restored.
  void index();

  /// no_row if there is none.
  Row find(EntityId id) const;
  Row find(const std::string& key) const;

  /// no_row if there is none.
  Row find_corpse(EntityId id) const;

  const mind::Situation& situation() const { return minds_; }
  /// Another after each birth.
  RandomStream random() const {
    return minds_.now.random(state_.globals.last_id[0], Purpose::spawn, 2);
  }
  Squads& squads() { return squads_; }

  std::uint32_t npcs() const { return npcs_; }
  std::uint32_t actors() const { return actors_; }
  std::uint32_t projectiles() const { return projectiles_; }
  std::uint32_t pets() const { return pets_; }
  std::uint32_t mirrors() const { return mirrors_; }
  std::uint32_t living_from(std::uint32_t spawner) const { return broods_[spawner]; }
  bool has_room_for(std::uint32_t count) const { return by_id_.size() + count <= max_entities; }

  /// The key must be free, or empty. The caller fills in the rest of the row.
  Row add(EntityKind kind, std::string_view key, EntityId id = EntityId::none);
  /// The same in a row that was taken for it.
  Row add_in(Row row, EntityKind kind, std::string_view key, EntityId id);
  /// The row that was freed last.
  Row take_row() { return vacancies_.take(); }
  /// One beside those of others at the place.
  Row take_row_near(Vec3 place);
  /// For a row that was taken, and has been filled in whole.
  void admit(Row row, std::string_view key);
  void drop_key(Row row);
  void bind(Row row, const Bond& bond);
  EntityId take_id();
  /// All zones number a new world's NPCs alike. After those, each has ids of its own.
  void begin_own_ids();
  /// Makes the next `count` ids consecutive.
  void reserve_ids(std::uint32_t count);
  Row add_npc(const Birth& birth);
  /// no_row if obstacles leave it no ground.
  Row add_from(std::uint32_t spawner, EntityId id = EntityId::none);
  /// Where that puts the one with this id, in a new world.
  Vec3 birthplace(std::uint32_t spawner, EntityId id) const;
  /// Whether it falls to this world to add to a spawn, or to a pool.
  bool is_home_of(const Spawner& spawner) const { return covers(spawner.point.value_or(Vec3{})); }
  bool is_home_of(const Pool& pool) const {
    return !pool.members.empty() && is_home_of(content_.spawners[pool.members.front()]);
  }
  /// Always, unless this is a zone.
  bool covers(Vec3 point) const;
  bool is_zone() const { return state_.globals.zone[0] != ZoneId::none; }
  /// The entity that a squad thinks with. The game hears nothing of it.
  void add_squad_mind(Row board);
  /// Removes an entity without a word.
  void erase(Row row);
  void leave_squad(Row row);
  /// Adds one NPC of a spawn and reports it, unless its key is taken or it has no room or ground.
  bool spawn_from(std::uint32_t spawner);

  /// Null if a walker would have no ground there.
  std::optional<SpawnArea> area_for(ArchetypeId archetype, Vec3 point, float radius_m) const;

  /// Gives an NPC the effects that its archetype has from its spawn.
  void grant_effects(Row row);
  /// A walker goes to the nearest ground.
  void teleport(Row row, Vec3 point);

  /// Sets all that an NPC's archetype says of its body.
  void shape_body(Row row);

  /// `why` is `died` or `despawned`. An order that it had fails.
  Event& remove(Row row, EventKind why, EntityId source = EntityId::none);

  /// Despawns the NPCs for whom obstacles have left no ground anywhere.
  void remove_groundless();

  /// Removes the victim, and leaves a corpse with its id for that long.
  void lay_to_rest(const combat::Death& death, float corpse_s);

  /// The caller may fill in more of the event, before it reports another.
  Event& report(Row row, EventKind kind, Reason reason = Reason::none,
                EntityId source = EntityId::none);
  /// Keeps their memory for later ones.
  void clear_events(std::vector<Event>& events);

 private:
  void enlist(Row row);
  std::uint32_t& count_of(EntityKind kind);
  void launch(Row row, const Birth& birth);

  const Content& content_;
  State& state_;
  Host& host_;
  const mind::Situation& minds_;
  Rouser& rouser_;
  std::vector<Event>& events_;
  std::vector<std::vector<Share>> spare_shares_;
  Squads squads_;
  Vacancies vacancies_;

  std::pmr::unsynchronized_pool_resource nodes_;
  // Only ever looked up, never iterated, so their order cannot matter.
  std::pmr::unordered_map<EntityId, Row> by_id_{&nodes_};
  std::unordered_map<std::string, Row> by_key_;
  std::uint32_t npcs_ = 0;
  std::uint32_t actors_ = 0;
  std::uint32_t projectiles_ = 0;
  std::uint32_t corpses_ = 0;
  std::uint32_t pets_ = 0;
  std::uint32_t mirrors_ = 0;
  /// By spawn, how many of its NPCs live.
  std::vector<std::uint32_t> broods_;
};

}  // namespace throng::sim
