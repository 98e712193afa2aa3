/// All of a world's brains, with who uses each and the names that they share.
#pragma once

#include "content/name_list.hpp"
#include "mind/brain.hpp"
#include "motion/footwork.hpp"
#include "senses/factions.hpp"
#include "senses/sense_spec.hpp"
#include "tactics/formations.hpp"

namespace throng::mind {

/// What an archetype adds to its brain.
struct Temperament {
  std::uint32_t brain = 0;
  /// A hash of the text of its brain, all that that runs, and its own variables.
  std::uint64_t text_key = 0;
  std::vector<Setting> settings;
  /// How far from home it will chase.
  float leash_m = HUGE_VALF;
  /// Of the archetype, and of its `leash` if it has that key.
  content::Location at;
  std::optional<content::Location> leash_at;
  bool never_sleeps = false;
  senses::SenseSpec senses;
  motion::FootworkSpec footwork;
  /// Those of its brain's that it casts by itself, the most urgent first.
  std::vector<std::uint16_t> techniques;
};

/// The number of every text from the game that no brain mentions.
constexpr std::uint32_t other_text = (1U << 24U) - 1;

/// The number of the text `leader`, in every world.
constexpr std::uint32_t leader_role = 1;
constexpr content::Range any_spacing{0.5F, 100};

/// `pack` for the squads `pack` and `pack/3`.
constexpr std::string_view kind_in(std::string_view squad) {
  return squad.substr(0, squad.find('/'));
}

/// An entry of the world file's `squads`.
struct SquadKind {
  std::string name;
  ArchetypeId archetype = ArchetypeId::none;
  tactics::FormationId formation = tactics::FormationId::wedge;
  float spacing_m = 2;
  /// Whether all its members join a fight that one is in.
  bool assists = true;
};

struct Library {
  /// Not those that are only ever run by others, which hold copies of them.
  std::vector<Brain> brains;
  /// By ArchetypeId.
  std::vector<Temperament> temperaments;
  /// By spawn.
  std::vector<std::vector<Vec3>> routes;
  std::vector<SquadKind> squads;
  Board world;
  Board squad;

  /// By StateId, by EventId, and by a text's number. The first text is the empty one.
  content::NameList labels;
  content::NameList events;
  content::NameList texts;

  const Brain& brain_of(ArchetypeId archetype) const {
    return brains[temperaments[raw(archetype)].brain];
  }

  std::string text(std::uint32_t number) const {
    return number < texts.size() ? texts[number] : std::string();
  }
};

}  // namespace throng::mind
