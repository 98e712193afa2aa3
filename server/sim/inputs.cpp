#include "sim/inputs.hpp"

#include <fmt/core.h>
#include <stdexcept>

#include "core/trig.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/border/border.hpp"
#include "sim/combat_inputs.hpp"
#include "sim/fixture_inputs.hpp"
#include "sim/mind_inputs.hpp"
#include "sim/motion_inputs.hpp"
#include "sim/order_inputs.hpp"
#include "sim/refusal.hpp"
#include "sim/spawn_areas.hpp"
#include "sim/tactics_inputs.hpp"

namespace throng::sim {
namespace {

/// Each call returns the entity that the command made or acted on.
class Applier {
 public:
  explicit Applier(const CommandScope& scope)
      : scope_(scope), entities_(scope.entities), population_(scope.population) {}

  EntityId operator()(std::monostate) const {
    throw Refusal{"the command is empty, or of a kind that this server does not know"};
  }

  EntityId operator()(const SetActor& command) const {
    const bool is_new =
        !command.actor.id && command.actor.key && population_.find(*command.actor.key) == no_row;
    Row row = is_new ? no_row : find(command.actor, "actor");
    check_actor(command, row);
    const auto& factions = scope_.content.factions.names;
    const auto faction = static_cast<FactionId>(find_name(
        "faction", command.faction.value_or(std::string(senses::players_faction)), factions));
    if (is_new) {
      row = population_.add(EntityKind::actor, *command.actor.key);
      entities_.radius.set(row, motion::BodySpec().radius_m);
    }
    if (is_new || command.faction) {
      entities_.faction.update(row, faction);
    }
    if (command.position) {
      motion::place_actor(entities_, scope_.tracks, row, *command.position, scope_.minds.now);
    }
    entities_.yaw.set(row, wrap_degrees(command.yaw.value_or(entities_.yaw[row])));
    entities_.radius.update(row, command.radius.value_or(entities_.radius[row]));
    scope_.percepts.stealth.update(row, command.stealth.value_or(scope_.percepts.stealth[row]));
    if (command.hp) {
      entities_.hp.set(row, *command.hp);
      entities_.max_hp.set(row, std::max(entities_.max_hp[row], *command.hp));
    }
    if (command.hp == entities_.max_hp[row]) {
      scope_.minds.combat.wounds.clear(row);
    }
    if (command.velocity) {
      motion::set_actor_velocity(entities_, scope_.tracks, row, flat(*command.velocity),
                                 scope_.minds.now);
    }
    combat::Fighters& fighters = scope_.minds.combat.fighters;
    for (const auto& [given, column] : {std::pair{command.hidden, &fighters.is_hidden},
                                        {command.dead, &fighters.is_dead},
                                        {command.loading, &fighters.is_loading}}) {
      if (given) {
        column->update(row, *given ? 1 : 0);
        feel_auras(scope_.consequences, row);
      }
    }
    if (is_new) {
      population_.report(row, EventKind::spawned);
    }
    return entities_.id[row];
  }

  EntityId operator()(const Spawn& command) const {
    const std::size_t archetype =
        find_name("archetype", command.archetype, scope_.content.names->archetypes);
    const std::uint32_t count = command.count.value_or(1);
    check_spawn(command, count);
    const nav::Mesh& mesh = scope_.minds.atlas->mesh(scope_.content.archetypes[archetype].chart);
    const motion::Form form = scope_.content.archetypes[archetype].body.form;
    const Launch launch = launch_of(command, form);
    const Bond bond = bond_of(command, form);
    const auto area = population_.area_for(static_cast<ArchetypeId>(archetype), *command.position,
                                           command.radius.value_or(0));
    if (!area) {
      throw Refusal{explain_no_ground(mesh, *command.position)};
    }
    const std::string key = command.key.value_or("");
    const std::string squad = command.squad.value_or("");
    const std::uint32_t role = text_number(command.role.value_or(""), scope_);
    population_.reserve_ids(count);
    EntityId first = EntityId::none;
    for (std::uint32_t made = 0; made < count; ++made) {
      const Row row = population_.add_npc({static_cast<ArchetypeId>(archetype), *area, key,
                                           command.yaw, squad, no_spawner, launch, bond, role});
      population_.report(row, EventKind::spawned, Reason::none,
                         Mention::of(entities_, bond.owner).id);
      first = made == 0 ? entities_.id[row] : first;
    }
    return first;
  }

  EntityId operator()(const Despawn& command) const {
    const Row corpse = command.entity.id && !command.entity.key
                           ? population_.find_corpse(*command.entity.id)
                           : no_row;
    const Row row = corpse != no_row ? corpse : find(command.entity, "entity");
    const EntityId id = entities_.id[row];
    population_.remove(row, EventKind::despawned);
    return id;
  }

  EntityId operator()(const ZoneStatus& status) const {
    scope_.border.apply(status);
    return EntityId::none;
  }

  EntityId operator()(const BorderLetter& letter) const {
    scope_.border.apply(letter, scope_.consequences);
    return EntityId::none;
  }

  /// The rest have files of their own. Doors and obstacles are no entities.
  template <typename Other>
  EntityId operator()(const Other& command) const {
    if constexpr (requires { sim::apply(command, scope_.fixtures); }) {
      sim::apply(command, scope_.fixtures);
      return EntityId::none;
    } else if constexpr (is_about_worlds<Other>) {
      throw std::logic_error("a world cannot replace itself: the simulation does that");
    } else {
      return sim::apply(command, scope_);
    }
  }

 private:
  Row find(const EntityRef& ref, std::string_view role) const {
    return find_entity(ref, role, population_);
  }

  Launch launch_of(const Spawn& command, motion::Form form) const {
    if (command.velocity && form == motion::Form::walker) {
      throw Refusal{
          "velocity is for a flyer, a prop or a projectile; push a walker once it is there"};
    }
    if ((command.source || command.target) && form != motion::Form::projectile) {
      throw Refusal{"source and target are for an archetype with 'body: projectile'"};
    }
    check_vector(command.velocity.value_or(Vec3{}), "velocity", motion::max_speed_mps);
    return {command.velocity, command.source ? find(*command.source, "source") : no_row,
            command.target ? find(*command.target, "target") : no_row};
  }

  Bond bond_of(const Spawn& command, motion::Form form) const {
    if ((command.owner || command.lifetime) && form == motion::Form::projectile) {
      throw Refusal{
          "a projectile has a source, and its archetype's lifetime; remove owner and lifetime"};
    }
    if (command.stance && !command.owner) {
      throw Refusal{"a stance is for a pet; give it an owner"};
    }
    check_number(command.lifetime, "lifetime", content::any_duration);
    return {find_mention(command.owner, "owner", scope_).row,
            read_temper(command.stance.value_or("defensive")), command.lifetime};
  }

  void check_room(std::uint32_t count) const {
    if (!population_.has_room_for(count)) {
      throw Refusal{fmt::format("the world would pass its limit of {} entities", max_entities)};
    }
  }

  /// `row` is no_row for a new actor.
  void check_actor(const SetActor& command, Row row) const {
    if (row == no_row) {
      check_key(*command.actor.key);
      check_room(1);
      if (!command.position) {
        throw Refusal{
            fmt::format("the actor '{}' is new, so it needs a position", *command.actor.key)};
      }
    } else if (entities_.kind[row] != EntityKind::actor) {
      throw Refusal{
          "that entity is moved by its brain, so it is no actor to set; give it an order, or use "
          "another key"};
    }
    check_point(command.position.value_or(Vec3{}), "position");
    check_number(command.yaw, "yaw", content::any_number);
    check_number(command.radius, "radius", {0, motion::max_radius_m});
    check_number(command.hp, "hp", {0, combat::max_hp});
    check_number(command.stealth, "stealth", {0, 1});
    check_vector(command.velocity.value_or(Vec3{}), "velocity", motion::max_speed_mps);
  }

  void check_spawn(const Spawn& command, std::uint32_t count) const {
    if (!command.position) {
      throw Refusal{"spawn needs a position"};
    }
    check_point(*command.position, "position");
    check_number(command.radius, "radius", content::any_distance);
    check_number(command.yaw, "yaw", content::any_number);
    if (count == 0) {
      throw Refusal{"count is 0; it must be at least 1"};
    }
    check_room(count);
    if (command.squad) {
      check_key(*command.squad);
    }
    if (command.key) {
      check_key(*command.key);
      if (command.count) {
        throw Refusal{"a key names one entity, so it cannot go with a count; remove one of them"};
      }
      if (population_.find(*command.key) != no_row) {
        throw Refusal{fmt::format("a living entity already has the key '{}'", *command.key)};
      }
    }
  }

  const CommandScope& scope_;
  Entities& entities_;
  Population& population_;
};

}  // namespace

Row find_entity(const EntityRef& ref, std::string_view role, const Population& population) {
  if (!ref.id && !ref.key) {
    throw Refusal{fmt::format("{} needs an id or a key", role)};
  }
  if (ref.key) {
    check_key(*ref.key);
  }
  const Row row = ref.id ? population.find(*ref.id) : population.find(*ref.key);
  if (row == no_row) {
    throw Refusal{ref.id ? fmt::format("{}: no living entity has the id {}", role, raw(*ref.id))
                         : fmt::format("{}: no living entity has the key '{}'", role, *ref.key)};
  }
  if (ref.id && ref.key && population.find(*ref.key) != row) {
    throw Refusal{fmt::format("{}: the id {} is not that of the key '{}'; give only one", role,
                              raw(*ref.id), *ref.key)};
  }
  return row;
}

std::uint32_t text_number(const std::string& text, const CommandScope& scope) {
  const content::NameList& texts = scope.content.library.texts;
  const std::size_t place = content::position_of(texts, text);
  return place < texts.size() ? static_cast<std::uint32_t>(place) : mind::other_text;
}

Mention find_mention(const std::optional<EntityRef>& ref, std::string_view role,
                     const CommandScope& scope) {
  return Mention::of(scope.entities, ref ? find_entity(*ref, role, scope.population) : no_row);
}

CommandResult apply(const Command& command, const CommandScope& scope) {
  try {
    const EntityId entity = std::visit(Applier(scope), command.action);
    if (const Row row = scope.population.find(entity);
        row != no_row && has_brain(scope.entities.kind[row]) &&
        !std::holds_alternative<Spawn>(command.action)) {
      scope.consequences.rouse(row);
    }
    return {"", entity};
  } catch (Refusal& refusal) {
    return {std::move(refusal.reason)};
  }
}

}  // namespace throng::sim
