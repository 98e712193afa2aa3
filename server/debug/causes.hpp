/// Finds the logged commands that bear on an NPC's decisions.
#pragma once

#include <span>

#include "debug/tracer.hpp"
#include "replay/archive.hpp"

namespace throng::debug {

/// The orders that the game gave an NPC, which has this id and key, in the ticks after `after`.
std::vector<Traced> find_orders(const replay::Archive& archive, const std::string& instance,
                                const std::pair<const EntityId, std::string>& npc, Tick after,
                                Tick last);

/// Gives each decision the applied commands, of its own tick and a little before, that were aimed
/// at the NPC; the last to set each variable and send each event that it read; and the last to
/// place each actor that it concerned. `decisions` are in order.
void add_causes(const replay::Archive& archive, const std::string& instance, EntityId npc,
                std::span<Traced> decisions);

}  // namespace throng::debug
