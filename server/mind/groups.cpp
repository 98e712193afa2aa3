/// Who is in each of the groups that an expression can go through.

#include "mind/agent.hpp"
#include "mind/words.hpp"

namespace throng::mind {

void for_members(const Agent& agent, GroupId group, float range_m, FunctionRef<void(Row)> visit) {
  const Entities& entities = agent.world.entities;
  const Vec3 here = agent.position();
  if (!(range_m >= 0)) {
    return;
  }
  if (group == GroupId::allies) {
    agent.world.rosters.for_rows_near(
        senses::comrades_of(entities.faction[agent.row]), here, range_m, [&](Row other) {
          if (other != agent.row && distance(here, entities.position[other]) <= range_m) {
            visit(other);
          }
        });
    return;
  }
  if (group == GroupId::members) {
    for (const Row member : agent.world.musters.of(agent.squad())) {
      if (distance(here, entities.position[member]) <= range_m) {
        visit(member);
      }
    }
    return;
  }
  if (group == GroupId::threats) {
    for (const Row entry : agent.world.combat.threats.of(agent.row)) {
      const Row other = agent.world.combat.threats->who[entry].find(entities);
      if (other != no_row && distance(here, entities.position[other]) <= range_m) {
        visit(other);
      }
    }
    return;
  }
  const senses::Awareness mind = agent.awareness();
  for (Row contact = mind.begin(); contact < mind.end(); ++contact) {
    const Row other = mind.contacts.row[contact];
    if (entities.holds(other, mind.contacts.id[contact]) && mind.is_known(contact) &&
        mind.is_perceived(contact) == (group == GroupId::enemies) &&
        distance(here, mind.belief(contact).position) <= range_m) {
      visit(other);
    }
  }
}

}  // namespace throng::mind
