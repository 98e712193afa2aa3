/// What is done to a mirror is done by the zone that has the entity.
#pragma once

#include "sim/border/exporter.hpp"
#include "sim/consequences.hpp"

namespace throng::sim {

/// Throws a Refusal.
void check_deed(const Deed& deed);

/// After the inputs. Those that are still for a mirror stay pending.
void carry_out_deeds(const Consequences& to);

void post_deeds(const Frontier& zone, std::vector<Deed>& deeds, Exporter& exporter, Outbox& outbox);

}  // namespace throng::sim
