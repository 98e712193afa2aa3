#include "mind/sightings.hpp"

#include <tuple>
#include <vector>

#include "mind/post.hpp"
#include "senses/perception.hpp"

namespace throng::mind {
namespace {

struct Sighting {
  /// `never` while it is perceived.
  Tick sure_until;
  EntityId id;
  Row row;
  Vec3 place;
};

/// The best of each enemy, those that are perceived first, and then the latest.
void gather_sightings(const Agent& squad, std::span<const Row> members,
                      std::vector<Sighting>& found) {
  const Situation& world = squad.world;
  const senses::Contacts& contacts = world.contacts;
  found.clear();
  for (const Row member : members) {
    const senses::Awareness mind{world.percepts, world.contacts,           world.trails,
                                 world.entities, squad.temperament.senses, world.now,
                                 member};
    for (Row contact = mind.begin(); contact < mind.end(); ++contact) {
      const Row other = contacts.row[contact];
      if (mind.is_known(contact) && world.entities.holds(other, contacts.id[contact])) {
        const bool is_seen = mind.is_perceived(contact);
        found.push_back(
            {is_seen ? senses::never : std::min(contacts.sure_until[contact], world.now.tick),
             contacts.id[contact], other,
             is_seen ? world.entities.position[other] : contacts.place[contact]});
      }
    }
  }
  std::sort(found.begin(), found.end(), [](const Sighting& one, const Sighting& other) {
    return std::tuple(one.id, other.sure_until, one.place.x, one.place.y, one.place.z) <
           std::tuple(other.id, one.sure_until, other.place.x, other.place.y, other.place.z);
  });
  found.erase(
      std::unique(found.begin(), found.end(),
                  [](const Sighting& one, const Sighting& other) { return one.id == other.id; }),
      found.end());
  const auto away = [&](const Sighting& each) {
    return length_squared(each.place - squad.position());
  };
  std::sort(found.begin(), found.end(), [&](const Sighting& one, const Sighting& other) {
    return std::tuple(other.sure_until, away(one), one.id) <
           std::tuple(one.sure_until, away(other), other.id);
  });
}

/// They replace the squad's contacts, so it forgets when the last of its members does.
void adopt_sightings(const Agent& squad, std::span<const Sighting> found) {
  const senses::Awareness mind = squad.awareness();
  senses::Contacts& contacts = mind.contacts;
  found = found.first(std::min<std::size_t>(found.size(), mind.percepts.attention[squad.row]));
  const Sighting* sighted = nullptr;
  const Sighting* lost = nullptr;
  for (const Sighting& each : found) {
    const Row contact = mind.contact_with(each.row);
    const bool was_seen = contact != no_row && mind.is_perceived(contact);
    sighted = sighted == nullptr && !was_seen && each.sure_until == senses::never ? &each : sighted;
    lost = lost == nullptr && was_seen && each.sure_until != senses::never ? &each : lost;
  }
  while (mind.begin() < mind.end()) {
    mind.drop(mind.end() - 1);
  }
  for (const Sighting& each : found) {
    const Row contact = mind.add(each.row, 0, EntityId::none);
    contacts.sure_from.set(contact, Tick{0});
    contacts.sure_until.set(contact, each.sure_until);
    contacts.place.set(contact, each.place);
  }
  for (const auto& [event, news] :
       {std::pair{EventId::sighted, sighted}, std::pair{EventId::lost, lost}}) {
    if (news != nullptr) {
      notify(squad, event, news->row, no_row, news->place, 0);
    }
  }
}

/// What it is told never takes the place of what it has seen for itself.
void tell(const Agent& member, std::span<const Sighting> found) {
  const senses::Awareness mind = member.awareness();
  for (const Sighting& each : found) {
    const Row contact = mind.contact_with(each.row);
    const bool is_news = contact != no_row ? mind.contacts.sure_until[contact] < mind.now.tick
                                           : mind.percepts.contacts[member.row] <
                                                 mind.percepts.attention[member.row];
    if (each.sure_until == senses::never && is_news && each.row != member.row) {
      mind.reveal(each.row, each.place, EntityId::none);
    }
  }
}

}  // namespace

void pool_sightings(const Agent& squad, std::span<const Row> members) {
  // Scratch space, which keeps its capacity.
  thread_local std::vector<Sighting> found;
  const Situation& world = squad.world;
  if (!Rota(world.now, senses::look_period_s).is_due(squad.row)) {
    return;
  }
  gather_sightings(squad, members, found);
  adopt_sightings(squad, found);
  for (const Row member : found.empty() ? std::span<const Row>() : members) {
    tell(Agent(world, member), found);
  }
}

}  // namespace throng::mind
