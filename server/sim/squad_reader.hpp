/// Reads a world's `squads`. Each kind gets an archetype, which nothing can name, for the entities
/// that its squads think with.
#pragma once

#include <span>
#include <vector>

#include "mind/reading/library_reader.hpp"
#include "sim/content.hpp"

namespace throng::sim {

/// The archetypes as an author would have written them, and the kinds, but for their archetypes.
struct SquadDrafts {
  std::vector<content::Node> bodies;
  std::vector<mind::SquadKind> kinds;
};

SquadDrafts read_squads(std::span<const content::Entry> entries, const tactics::Playbook& playbook,
                        content::Diagnostics& faults);

/// A squad of no kind is allowed, but beside a kind that no spawn has it is likely a misspelling.
void warn_of_kindless_squads(const Content& content, content::Diagnostics& faults);

}  // namespace throng::sim
