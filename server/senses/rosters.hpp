/// The members of each faction, sorted by place. A cache that lasts for one tick.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/entities.hpp"
#include "core/row_set.hpp"
#include "core/strip_index.hpp"
#include "senses/factions.hpp"
#include "senses/occupancy.hpp"
#include "senses/sleepers.hpp"

namespace throng::senses {

/// Those of no faction have the roster after the last faction's.
constexpr std::size_t roster_of(FactionId faction) {
  return faction == FactionId::none ? max_factions : raw(faction);
}

/// A bit for each roster.
constexpr FactionSet comrades_of(FactionId faction) {
  return FactionSet{1} << roster_of(faction);
}

constexpr FactionSet everyone = ~FactionSet{0};

class Rosters {
 public:
  Rosters(const RowSet& awake, const Sleepers& sleepers) : awake_(awake), sleepers_(sleepers) {}

  /// For when entities have moved, come or gone.
  void forget() {
    sorted_ = 0;
    widest_m_ = 0;
  }
  /// Sorts those of the rosters that are not sorted yet.
  void sort(const Entities& entities, FactionSet rosters);

  /// Calls `visit(Row)` for each member within `radius_m` of `centre`, and some near it.
  template <typename Visit>
  void for_rows_near(FactionSet rosters, Vec3 centre, float radius_m, const Visit& visit) const {
    assert((rosters & ~sorted_) == 0);
    for_sleepers_near(rosters, centre, radius_m, visit);
    for (; rosters != 0; rosters &= rosters - 1) {
      indexes_[std::countr_zero(rosters)].for_rows_near(flat(centre), radius_m, visit);
    }
  }

  /// The same for only those that sleep, who need no sorting.
  template <typename Visit>
  void for_sleepers_near(FactionSet rosters, Vec3 centre, float radius_m,
                         const Visit& visit) const {
    sleepers_.for_rows_near(rosters, flat(centre), radius_m + margin_m, visit);
  }

  /// False only if no member is within `radius_m`. It is far quicker than looking.
  bool may_have_any(FactionSet rosters, Vec3 centre, float radius_m) const {
    for (FactionSet left = rosters; left != 0; left &= left - 1) {
      if (occupancies_[std::countr_zero(left)].may_have_any(flat(centre), radius_m + margin_m)) {
        return true;
      }
    }
    return sleepers_.may_have_any(rosters, flat(centre), radius_m + margin_m);
  }

  /// No member of a sorted roster has a greater radius.
  float widest_m() const { return std::max(widest_m_, sleepers_.widest_m()); }

 private:
  /// It covers what rounding could add to a range.
  static constexpr float margin_m = 0.1F;

  const RowSet& awake_;
  const Sleepers& sleepers_;
  float widest_m_ = 0;
  FactionSet sorted_ = 0;
  std::array<StripIndex, max_factions + 1> indexes_;
  std::array<Occupancy, max_factions + 1> occupancies_;
  std::array<std::vector<Row>, max_factions + 1> rows_;
};

}  // namespace throng::senses
