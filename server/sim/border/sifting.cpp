#include "sim/border/sifting.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/border/deeds.hpp"
#include "sim/border/likeness.hpp"
#include "sim/refusal.hpp"

namespace throng::sim {
namespace {

/// A traveller's own state is in the parcel. These numbers serve only if that cannot be used.
Likeness made_plain(Likeness likeness) {
  const auto limit = [](float& value, float most) {
    value = value > 0 ? std::min(value, most) : 0;
  };
  likeness.velocity = {};
  likeness.yaw = 0;
  limit(likeness.radius_m, motion::max_radius_m);
  limit(likeness.hp, combat::max_hp);
  limit(likeness.max_hp, combat::max_hp);
  limit(likeness.stealth, 1);
  likeness.stats.clear();
  likeness.effects.clear();
  return likeness;
}

class Sieve {
 public:
  explicit Sieve(const Frontier& zone) : zone_(zone) {}

  /// A traveller passes only once.
  bool passes(const Likeness& likeness) {
    return holds(likeness.id, [&] {
      check_likeness(zone_, likeness);
      if (likeness.home == raw(zone_.own())) {
        check_newcomer(likeness.id);
      }
    });
  }

  bool passes(const Deed& deed) {
    return holds(deed.target, [&] { check_deed(deed); });
  }

  const std::string& first_fault() const { return first_fault_; }

 private:
  void check_newcomer(EntityId id) {
    const Row row = zone_.population.find(id);
    if (!travellers_.insert(id).second ||
        (row != no_row && !is_mirror(zone_.state.entities.kind[row])) ||
        zone_.population.find_corpse(id) != no_row) {
      throw Refusal{"it is here already"};
    }
  }

  template <typename Check>
  bool holds(EntityId id, const Check& check) {
    try {
      check();
      return true;
    } catch (const Refusal& refusal) {
      if (first_fault_.empty()) {
        first_fault_ = fmt::format("the entity {}: {}", raw(id), refusal.reason);
      }
      return false;
    }
  }

  const Frontier& zone_;
  std::set<EntityId> travellers_;
  std::string first_fault_;
};

bool is_sound(const Frontier& zone, const BorderLetter& letter) {
  Sieve sieve(zone);
  const auto passes = [&](const auto& part) { return sieve.passes(part); };
  return std::all_of(letter.likenesses.begin(), letter.likenesses.end(), passes) &&
         std::all_of(letter.deeds.begin(), letter.deeds.end(), passes);
}

}  // namespace

std::optional<Sifted> sift(const Frontier& zone, const BorderLetter& letter) {
  if (is_sound(zone, letter)) {
    return std::nullopt;
  }
  Sieve sieve(zone);
  BorderLetter rest = letter;
  rest.likenesses.clear();
  for (const Likeness& likeness : letter.likenesses) {
    if (sieve.passes(likeness)) {
      rest.likenesses.push_back(likeness);
    } else if (Likeness plain = made_plain(likeness);
               plain.home == raw(zone.own()) && sieve.passes(plain)) {
      rest.likenesses.push_back(std::move(plain));
    }
  }
  std::erase_if(rest.deeds, [&](const Deed& deed) { return !sieve.passes(deed); });
  return Sifted{std::move(rest), sieve.first_fault()};
}

}  // namespace throng::sim
