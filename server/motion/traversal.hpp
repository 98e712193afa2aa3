/// A walker on an off-mesh link. It is out of the crowd until it lands, and for all that it decides
/// in the meantime it already counts as standing at the link's end.
#pragma once

#include "core/entities.hpp"
#include "core/moment.hpp"
#include "motion/walkers.hpp"
#include "nav/mesh/mesh.hpp"

namespace throng::motion {

// Each touches only its own row.

/// Takes the link at which the walker's leg ends, from where it stands.
void begin_traversal(Entities& entities, Walkers& walkers, Row row, const nav::Mesh& mesh,
                     const Moment& now);

void continue_traversal(Entities& entities, Walkers& walkers, Row row, const Moment& now);

}  // namespace throng::motion
