#include "senses/perception.hpp"

#include <tuple>

#include "core/trig.hpp"

namespace throng::senses {
namespace {

/// The search starts this near and widens, so that it stays cheap in the thick of a battle.
constexpr float first_ring_m = 6;
/// One that has moved further since the last look is looked for again, lest a teleport be followed.
constexpr float jump_m = 4;

class Look {
 public:
  Look(const Awareness& mind, const Surroundings& around)
      : mind_(mind),
        around_(around),
        entities_(mind.entities),
        contacts_(mind.contacts),
        feet_(entities_.position[mind.row]),
        facing_(mind.senses.view_cosine > -1 ? direction_of(entities_.yaw[mind.row]) : Vec2{}) {}

  void renew_contacts() const {
    for (Row contact = mind_.begin(); contact < mind_.end(); ++contact) {
      const Row other = contacts_.row[contact];
      if (is_in_range(other) && is_exposed(other)) {
        note(contact);
      } else if (contacts_.sure_until[contact] == never) {
        contacts_.sure_until.set(contact, reacts_at());
      }
    }
  }

  void find_new(EntityId spared) const {
    // Scratch space, which keeps its capacity.
    thread_local std::vector<std::tuple<float, EntityId, Row>> ring;
    const float range_m =
        std::min(std::max(mind_.senses.sight_m, mind_.senses.hearing_m), reach_m());
    if (!around_.rosters.may_have_any(around_.enemies, feet_, range_m)) {
      return;
    }
    for (float inner_m = -1, outer_m = first_ring_m; inner_m < range_m; outer_m *= 3) {
      outer_m = std::min(outer_m, range_m);
      ring.clear();
      around_.rosters.for_rows_near(around_.enemies, feet_, outer_m, [&](Row other) {
        const float away_m = distance(feet_, entities_.position[other]);
        if (away_m > inner_m && away_m <= outer_m && other != mind_.row && is_in_range(other)) {
          ring.emplace_back(away_m, entities_.id[other], other);
        }
      });
      std::sort(ring.begin(), ring.end());
      for (const auto& [away_m, id, other] : ring) {
        if (mind_.contact_with(other) != no_row || !is_exposed(other)) {
          continue;
        }
        const Row contact = mind_.add(other, away_m, spared);
        if (contact == no_row) {
          return;
        }
        contacts_.sure_from.set(contact, reacts_at());
        contacts_.sure_until.set(contact, never);
        contacts_.place.set(contact, entities_.position[other]);
      }
      inner_m = outer_m;
    }
  }

 private:
  Tick reacts_at() const { return mind_.now.after(mind_.senses.reaction_s); }

  /// No enemy beyond this could take the place of a contact.
  float reach_m() const {
    if (mind_.percepts.contacts[mind_.row] < mind_.percepts.attention[mind_.row]) {
      return HUGE_VALF;
    }
    float farthest_m = 0;
    for (Row contact = mind_.begin(); contact < mind_.end(); ++contact) {
      farthest_m = std::max(farthest_m, contacts_.sure_until[contact] == never
                                            ? distance(feet_, contacts_.place[contact])
                                            : HUGE_VALF);
    }
    return farthest_m;
  }

  bool is_in_range(Row other) const {
    const SenseSpec& senses = mind_.senses;
    const float share = 1 - mind_.percepts.stealth[other] * (1 - senses.detection);
    const Vec3 offset = entities_.position[other] - feet_;
    const float away_m = length(offset);
    const bool in_view = senses.view_cosine <= -1 ||
                         dot(flat(offset), facing_) >= senses.view_cosine * length(flat(offset));
    const float range_m = share * std::max(in_view ? senses.sight_m : 0, senses.hearing_m);
    return range_m > 0 && away_m <= range_m;
  }

  bool is_exposed(Row other) const {
    return entities_.is_exposed(other) &&
           can_see(around_.sight, feet_ + Vec3{0, mind_.senses.eye_height_m, 0},
                   entities_.position[other]);
  }

  void note(Row contact) const {
    const Tick until = contacts_.sure_until[contact];
    // One that is back before the NPC has noticed its loss was never lost.
    const bool is_just_revealed = until == mind_.now.tick && contacts_.sure_from[contact] == until;
    if (until <= mind_.now.tick && !is_just_revealed) {
      contacts_.was_known.update(contact, 1);
      contacts_.sure_from.set(contact, reacts_at());
    }
    contacts_.sure_until.update(contact, never);
    if (mind_.is_perceived(contact) || !mind_.is_known(contact)) {
      contacts_.place.update(contact, entities_.position[contacts_.row[contact]]);
    }
  }

  const Awareness& mind_;
  const Surroundings& around_;
  const Entities& entities_;
  Contacts& contacts_;
  Vec3 feet_;
  Vec2 facing_;
};

bool is_forgotten(const Awareness& mind, Row contact) {
  const Row other = mind.contacts.row[contact];
  const Tick until = mind.contacts.sure_until[contact];
  return !mind.entities.holds(other, mind.contacts.id[contact]) ||
         !mind.entities.is_exposed(other) ||
         (until < mind.now.tick &&
          mind.now.tick - until >= mind.now.ticks_in(mind.senses.memory_s));
}

bool has_jumped(const Awareness& mind, Row contact) {
  return mind.contacts.sure_until[contact] == never && mind.is_perceived(contact) &&
         length_squared(mind.entities.position[mind.contacts.row[contact]] -
                        mind.contacts.place[contact]) > square(jump_m);
}

bool is_news(const Awareness& mind, Row contact) {
  const Tick from = mind.contacts.sure_from[contact];
  const Tick until = mind.contacts.sure_until[contact];
  return from < until && (from == mind.now.tick || until == mind.now.tick);
}

/// Returns whether one of those that remain has jumped.
bool forget(const Awareness& mind) {
  bool must_look = false;
  for (Row contact = mind.end(); contact-- > mind.begin();) {
    if (is_forgotten(mind, contact)) {
      mind.drop(contact);
    } else {
      must_look = must_look || has_jumped(mind, contact);
    }
  }
  return must_look;
}

}  // namespace

bool is_uneventful(const Awareness& mind) {
  for (Row contact = mind.begin(); contact < mind.end(); ++contact) {
    if (is_forgotten(mind, contact) || has_jumped(mind, contact) || is_news(mind, contact)) {
      return false;
    }
  }
  return true;
}

News perceive(const Awareness& mind, const Surroundings& around, bool is_due, EntityId spared) {
  if (forget(mind) || is_due || mind.percepts.has_looked[mind.row] == 0) {
    mind.percepts.has_looked.update(mind.row, 1);
    const Look look(mind, around);
    look.renew_contacts();
    look.find_new(spared);
  }
  News news;
  for (Row contact = mind.end(); contact-- > mind.begin();) {
    if (is_news(mind, contact)) {
      (mind.contacts.sure_from[contact] == mind.now.tick ? news.sighted : news.lost) =
          mind.contacts.row[contact];
    }
  }
  return news;
}

}  // namespace throng::senses
