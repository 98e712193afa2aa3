/// Finds the logged commands that bear on an NPC's decisions.
#pragma once

#include <span>

#include "debug/tracer.hpp"
#include "replay/archive.hpp"

namespace throng::debug {

/// Gives each decision the applied commands, of its own tick and a little before, that were aimed
/// at the NPC; the last to set each variable and send each event that it read; and the last to
/// place each actor that it concerned. `decisions` are in order.
void add_causes(const replay::Archive& archive, const std::string& instance, EntityId npc,
                std::span<Traced> decisions);

}  // namespace throng::debug
