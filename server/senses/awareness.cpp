#include "senses/awareness.hpp"

#include <tuple>

namespace throng::senses {

Row Awareness::contact_with(Row other) const {
  for (Row contact = begin(); contact < end(); ++contact) {
    if (contacts.row[contact] == other && contacts.id[contact] == entities.id[other]) {
      return contact;
    }
  }
  return no_row;
}

Row Awareness::known_contact(Row other) const {
  const Row contact = contact_with(other);
  return contact != no_row && is_known(contact) ? contact : no_row;
}

Glimpse Awareness::belief(Row contact) const {
  return is_perceived(contact)
             ? look_back(percepts, trails, entities, contacts.row[contact], senses.reaction_s, now)
             : Glimpse{contacts.place[contact]};
}

Glimpse Awareness::belief_of(Row other) const {
  const Row contact = known_contact(other);
  return contact != no_row ? belief(contact)
                           : Glimpse{entities.position[other], entities.velocity[other]};
}

float Awareness::certainty(Row contact) const {
  if (now.tick <= contacts.sure_until[contact]) {
    return 1;
  }
  return std::max(1 - now.seconds_since(contacts.sure_until[contact]) / senses.memory_s, 0.0F);
}

Row Awareness::enemy() const {
  Row best = no_row;
  std::tuple<std::uint64_t, float, EntityId> least{};
  for (Row contact = begin(); contact < end(); ++contact) {
    if (!is_known(contact) || !entities.holds(contacts.row[contact], contacts.id[contact])) {
      continue;
    }
    const Tick lost = std::min(contacts.sure_until[contact], now.tick);
    const std::tuple rank{is_perceived(contact) ? 0 : 1 + (now.tick - lost),
                          length_squared(belief(contact).position - entities.position[row]),
                          contacts.id[contact]};
    if (best == no_row || rank < least) {
      best = contacts.row[contact];
      least = rank;
    }
  }
  return best;
}

Row Awareness::add(Row other, float distance_m, EntityId spared) const {
  Row chosen = end();
  if (percepts.contacts[row] < percepts.attention[row]) {
    ++percepts.contacts.edit(row);
  } else {
    // The first to go is the one that was lost longest ago, and then the farthest.
    chosen = no_row;
    std::pair least{never, -distance_m};
    for (Row contact = begin(); contact < end(); ++contact) {
      const std::pair rank{contacts.sure_until[contact],
                           -distance(contacts.place[contact], entities.position[row])};
      if (contacts.id[contact] != spared && rank < least) {
        chosen = contact;
        least = rank;
      }
    }
  }
  if (chosen != no_row) {
    contacts.reset_row(chosen);
    contacts.id.set(chosen, entities.id[other]);
    contacts.row.set(chosen, other);
  }
  return chosen;
}

void Awareness::drop(Row contact) const {
  const Row last = end() - 1;
  contacts.copy_row(contact, contacts, last);
  contacts.reset_row(last);
  --percepts.contacts.edit(row);
}

void Awareness::reveal(Row other, Vec3 place, EntityId spared) const {
  Row contact = contact_with(other);
  if (contact != no_row && is_perceived(contact)) {
    return;
  }
  contact = contact != no_row ? contact : add(other, -1, spared);
  if (contact == no_row) {
    return;
  }
  // It counts as lost this very tick, unless the look that follows finds it.
  contacts.sure_from.set(contact, now.tick);
  contacts.sure_until.set(contact, now.tick);
  contacts.place.set(contact, place);
  percepts.has_looked.update(row, 0);
}

}  // namespace throng::senses
