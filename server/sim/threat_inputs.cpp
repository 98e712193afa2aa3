/// The commands of combat that change threat and relations.

#include "combat/threat.hpp"
#include "sim/battle/afflictions.hpp"
#include "sim/battle/provocation.hpp"
#include "sim/combat_inputs.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

Row find_fighter(const EntityRef& ref, const CommandScope& scope) {
  const Row row = find_entity(ref, "npc", scope.population);
  if (!keeps_threat(scope.consequences, row)) {
    throw Refusal{
        "npc: that entity keeps no threat list; it needs a brain that has 'aggro' or uses 'fight', "
        "such as melee"};
  }
  return row;
}

void check_threat(const ChangeThreat& command) {
  const bool redirects = command.redirect.has_value();
  const std::array given{command.add.has_value(), command.scale.has_value(),
                         command.wipe.value_or(false), command.drop.value_or(false), redirects};
  if (std::count(given.begin(), given.end(), true) != 1) {
    throw Refusal{"threat needs exactly one of add, scale, wipe, drop and redirect"};
  }
  if (!command.source && (command.add || redirects || !command.npc)) {
    throw Refusal{command.npc ? "this needs a source, whose threat it is"
                              : "threat needs an npc or a source"};
  }
  if ((!redirects && (command.share || command.seconds)) || (command.seconds && command.npc)) {
    throw Refusal{"share and seconds are for a redirect, and seconds for one with no npc"};
  }
  check_number(command.add, "add", {-combat::max_amount, combat::max_amount});
  check_number(command.scale, "scale", {0, 1e6F});
  check_number(command.share, "share", {0, 1});
  check_number(command.seconds, "seconds", content::any_duration);
}

void change_list(const ChangeThreat& command, const Consequences& to, Row npc, Row source,
                 Row proxy) {
  const auto& threats = to.combat.threats;
  if (command.add) {
    provoke(to, npc, source, *command.add, Reason::command);
  } else if (proxy != no_row) {
    const float moved = combat::threat_of(to.combat, npc, source) * command.share.value_or(1);
    if (combat::entry_of(to.combat, npc, source) != no_row) {
      combat::add_threat(to.combat, npc, source, -moved);
      provoke(to, npc, proxy, moved, Reason::command);
    }
  } else if (command.drop.value_or(false)) {
    threats.erase_if(npc, [&](Row entry) {
      return source == no_row || threats->who.ids[entry] == to.entities.id[source];
    });
  } else {
    combat::scale_threat(to.combat, npc, source, command.scale.value_or(0) + 0.0F);
  }
}

/// Those of `faction` let go of those of `other`, and forget them.
void make_peace(const CommandScope& scope, FactionId faction, FactionId other) {
  const Entities& entities = scope.entities;
  const auto& threats = scope.minds.combat.threats;
  const auto is_spared = [&](Mention who) {
    return who.find(entities) != no_row && entities.faction[who.row] == other;
  };
  for (Row row = 0; row < entities.rows(); ++row) {
    if (entities.faction[row] != faction || !has_body(entities.kind[row])) {
      continue;
    }
    threats.erase_if(row, [&](Row entry) { return is_spared(threats->who[entry]); });
    const senses::Awareness mind = mind::Agent(scope.minds, row).awareness();
    for (Row contact = mind.end(); contact-- > mind.begin();) {
      if (is_spared({mind.contacts.id[contact], mind.contacts.row[contact]})) {
        mind.drop(contact);
      }
    }
  }
}

}  // namespace

EntityId apply(const ChangeThreat& command, const CommandScope& scope) {
  check_threat(command);
  const Consequences& to = scope.consequences;
  const Row npc = command.npc ? find_fighter(*command.npc, scope) : no_row;
  const Mention source = find_mention(command.source, "source", scope);
  const Mention proxy = find_mention(command.redirect, "redirect", scope);
  if (command.seconds) {
    to.combat.fighters.proxy.update(source.row, proxy);
    to.combat.fighters.proxy_share.set(source.row, command.share.value_or(1) + 0.0F);
    to.combat.fighters.proxy_until.set(source.row, scope.minds.now.after(*command.seconds));
  } else if (npc != no_row) {
    change_list(command, to, npc, source.row, proxy.row);
    return scope.entities.id[npc];
  } else {
    for (Row row = 0; row < scope.entities.rows(); ++row) {
      if (scope.entities.has(row, flag::engaged) &&
          combat::entry_of(to.combat, row, source.row) != no_row) {
        change_list(command, to, row, source.row, proxy.row);
      }
    }
  }
  return source.id;
}

EntityId apply(const Taunt& command, const CommandScope& scope) {
  const Row row = find_fighter(command.npc, scope);
  const Row source = find_entity(command.source, "source", scope.population);
  check_number(command.seconds, "seconds", content::any_duration);
  afflict(scope.consequences, row,
          {command.fixate.value_or(false) ? combat::EffectId::fixate : combat::EffectId::taunt,
           Mention::of(scope.entities, source), command.seconds},
          scope.consequences.is_game_in_charge());
  return scope.entities.id[row];
}

EntityId apply(const SetRelation& command, const CommandScope& scope) {
  constexpr std::array<std::string_view, 3> relations{"neutral", "hostile", "friendly"};
  const std::vector<std::string>& names = scope.content.factions.names;
  auto faction = static_cast<FactionId>(find_name("faction", command.faction.value_or(""), names));
  auto other = static_cast<FactionId>(find_name("faction", command.other.value_or(""), names));
  const auto relation = static_cast<senses::Relation>(
      find_word("relation", command.relation.value_or(""), relations));
  for (int ways = command.mutual.value_or(false) ? 2 : 1; ways > 0; --ways) {
    const bool was_hostile = scope.minds.factions.is_hostile(faction, other);
    scope.politics.relate(faction, other, relation);
    if (relation == senses::Relation::friendly ||
        (was_hostile && relation == senses::Relation::neutral)) {
      make_peace(scope, faction, other);
    }
    std::swap(faction, other);
  }
  return EntityId::none;
}

}  // namespace throng::sim
