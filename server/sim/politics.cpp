#include "sim/politics.hpp"

#include <bit>
#include <numeric>

namespace throng::sim {

void Politics::catch_up() {
  factions_ = content_.factions;
  for (Row row = 0; row < relations_.rows(); ++row) {
    factions_.relate(relations_.faction[row], relations_.other[row], relations_.relation[row]);
  }
  watched_ = 0;
  trail_times_s_ = {};
  for (std::size_t index = 0; index < content_.archetypes.size(); ++index) {
    const mind::Temperament& temperament = content_.library.temperaments[index];
    const mind::Brain& brain = content_.library.brains[temperament.brain];
    const FactionId faction = content_.archetypes[index].faction;
    // A projectile takes the faction of whoever shoots it.
    const bool is_shot = content_.archetypes[index].kind == EntityKind::projectile;
    const senses::FactionSet foes =
        is_shot ? std::reduce(factions_.hostile.begin(), factions_.hostile.end(),
                              senses::FactionSet{0}, std::bit_or())
                : factions_.enemies_of(faction);
    const senses::FactionSet enemies = brain.reads_enemies ? foes : 0;
    const senses::FactionSet comrades = !is_somebody(content_.archetypes[index].kind)
                                            ? senses::everyone
                                            : senses::comrades_of(faction);
    watched_ |= enemies | (brain.reads_allies ? comrades : 0);
    for (senses::FactionSet left = enemies; left != 0; left &= left - 1) {
      float& longest_s = trail_times_s_[std::countr_zero(left)];
      longest_s = std::max(longest_s, temperament.senses.reaction_s);
    }
  }
}

void Politics::relate(FactionId faction, FactionId other, senses::Relation relation) {
  Row row = 0;
  while (row < relations_.rows() &&
         (relations_.faction[row] != faction || relations_.other[row] != other)) {
    ++row;
  }
  relations_.resize(std::max(relations_.rows(), row + 1));
  relations_.faction.set(row, faction);
  relations_.other.set(row, other);
  relations_.relation.set(row, relation);
  catch_up();
}

}  // namespace throng::sim
