/// Conditions that are put to an NPC from outside its brain, as a test does.
#pragma once

#include <span>
#include <string>

#include "content/node.hpp"
#include "mind/brain.hpp"
#include "tactics/playbook.hpp"

namespace throng::mind {

/// It may use only what the archetype's brain keeps up to date.
Expression compile_inquiry(const content::Node& source, const Library& library,
                           const combat::Rulebook& book, const tactics::Playbook& playbook,
                           ArchetypeId archetype, std::span<const std::string> factions,
                           content::Diagnostics& faults);

}  // namespace throng::mind
