/// What one NPC knows of its enemies. It touches only that NPC's rows.
#pragma once

#include "core/moment.hpp"
#include "nav/atlas/line_of_sight.hpp"
#include "senses/percepts.hpp"
#include "senses/sense_spec.hpp"
#include "senses/trails.hpp"

namespace throng::senses {

/// Whether the head of one whose feet are at `feet` is in sight.
inline bool can_see(const nav::LineOfSight& sight, Vec3 eye, Vec3 feet) {
  return sight.is_clear(eye, feet + Vec3{0, nav::usual_eye_height_m, 0});
}

/// A `contact` is a row of `Contacts`, and `other` one of `Entities`.
struct Awareness {
  Percepts& percepts;
  Contacts& contacts;
  const Trails& trails;
  const Entities& entities;
  const SenseSpec& senses;
  const Moment& now;
  Row row;

  Row begin() const { return percepts.first_contact[row]; }
  Row end() const { return begin() + percepts.contacts[row]; }

  /// Whether the NPC has had time to react to it, ever.
  bool is_known(Row contact) const {
    return contacts.was_known[contact] != 0 || now.tick >= contacts.sure_from[contact];
  }

  bool is_perceived(Row contact) const {
    return now.tick >= contacts.sure_from[contact] && now.tick < contacts.sure_until[contact];
  }

  /// no_row if it has none.
  Row contact_with(Row other) const;
  /// The same, if it is known.
  Row known_contact(Row other) const;

  /// Where the NPC takes it to be: where it was a reaction time ago, or else was last.
  Glimpse belief(Row contact) const;
  /// The same for any entity. Of one that is no contact, the NPC knows the truth.
  Glimpse belief_of(Row other) const;

  /// 1 while it is perceived, and then falling to 0 as it is forgotten.
  float certainty(Row contact) const;

  /// The nearest that it perceives, or else the last that it lost; no_row if it knows of none.
  Row enemy() const;

  /// Makes a contact that is not yet known, in place of a less urgent one if need be. `spared` is
  /// an entity that must keep its contact. Returns no_row if all are more urgent than `distance_m`.
  Row add(Row other, float distance_m, EntityId spared) const;
  void drop(Row contact) const;

  /// Lets the NPC know that an enemy is, or was, at `place`.
  void reveal(Row other, Vec3 place, EntityId spared) const;
};

}  // namespace throng::senses
