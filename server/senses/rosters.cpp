#include "senses/rosters.hpp"

namespace throng::senses {

void Rosters::sort(const Entities& entities, FactionSet rosters) {
  constexpr float strip_m = 12;
  rosters &= ~sorted_;
  sorted_ |= rosters;
  for (const Row row : rosters != 0 ? awake_.rows() : std::span<const Row>()) {
    if ((comrades_of(entities.faction[row]) & rosters) != 0 && is_somebody(entities.kind[row])) {
      rows_[roster_of(entities.faction[row])].push_back(row);
      widest_m_ = std::max(widest_m_, entities.radius[row]);
    }
  }
  for (; rosters != 0; rosters &= rosters - 1) {
    const int roster = std::countr_zero(rosters);
    indexes_[roster].build(rows_[roster], entities.position.values(), strip_m, strip_m / 4);
    occupancies_[roster].clear();
    for (const Row row : rows_[roster]) {
      occupancies_[roster].add(flat(entities.position[row]));
    }
    rows_[roster].clear();
  }
}

}  // namespace throng::senses
