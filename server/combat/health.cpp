#include "combat/health.hpp"

namespace throng::combat {

float read_hp(content::Fields& archetype) {
  return archetype.number("hp", 100, {0.001F, max_hp});
}

void note_wound(const Records& records, Row victim, Mention source, float amount) {
  const Shelves<Wounds>& wounds = records.wounds;
  Row item = wounds.find(victim, wounds->source, source.id);
  if (item == no_row && wounds.of(victim).count < max_listed) {
    item = wounds.add(victim);
    wounds->source.set(item, source.id);
    if (const Row row = source.find(records.entities); row != no_row) {
      wounds->owner.set(item, records.fighters.owner.ids[row]);
    }
  }
  if (item != no_row) {
    wounds->damage.set(item, std::min(wounds->damage[item] + amount, max_amount));
  }
}

void list_shares(const Records& records, Row victim, std::vector<Share>& shares) {
  const Shelves<Wounds>& wounds = records.wounds;
  shares.clear();
  for (const Row item : wounds.of(victim)) {
    shares.push_back({wounds->source[item], wounds->owner[item], wounds->damage[item]});
  }
}

}  // namespace throng::combat
