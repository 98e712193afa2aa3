/// Feeds the layers from what entities are and do.
#pragma once

#include "combat/records.hpp"
#include "core/row_set.hpp"
#include "tactics/influence.hpp"

namespace throng::tactics {

/// Each of `awake` adds its presence and its field of fire once in a layer's round, at its own
/// tick.
void gather_sources(Influence& influence, const combat::Records& records, const RowSet& awake,
                    const Moment& now);

struct Happening {
  Cause cause;
  /// Who died, was hit or made the noise. no_row is nobody.
  Row row;
  Vec3 position;
  /// A factor on the source's strength: the damage, or the loudness.
  float size = 1;
};

void leave_trace(Influence& influence, const combat::Records& records, const Happening& happening,
                 const Moment& now);

}  // namespace throng::tactics
