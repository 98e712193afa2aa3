/// Reads a world's `layers`.
#pragma once

#include "tactics/playbook.hpp"

namespace throng::tactics {

struct LayerNames {
  std::span<const std::string> factions;
  std::span<const std::string> archetypes;
  const combat::Rulebook& book;
};

/// The playbook has no layers yet.
void read_layers(std::span<const content::Entry> entries, const LayerNames& names,
                 Playbook& playbook, content::Diagnostics& faults);

}  // namespace throng::tactics
