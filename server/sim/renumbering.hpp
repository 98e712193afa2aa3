/// What each numbered thing of one version of a world's content has become in the next.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/content.hpp"

namespace throng::sim {

/// Things are told by their names. One that is gone becomes `none`.
class Renumbering {
 public:
  Renumbering(const Content& before, const Content& after);

  ArchetypeId operator()(ArchetypeId old) const;
  FactionId operator()(FactionId old) const;
  std::optional<mind::EventId> operator()(mind::EventId old) const;
  std::optional<combat::SkillId> operator()(combat::SkillId old) const;
  std::optional<combat::EffectId> operator()(combat::EffectId old) const;
  std::optional<combat::ClockId> operator()(combat::ClockId old) const;
  std::optional<combat::StatId> operator()(combat::StatId old) const;

  /// A spawn is told by its archetype and key. Among those with no key, it is the one at the same
  /// point, or else the next that is left. `no_spawner` if it is gone.
  std::uint32_t spawner(std::uint32_t old) const;

 private:
  std::vector<std::uint32_t> archetypes_;
  std::vector<std::uint32_t> factions_;
  std::vector<std::uint32_t> events_;
  std::vector<std::uint32_t> spawners_;
  std::vector<std::uint32_t> skills_;
  std::vector<std::uint32_t> effects_;
  std::vector<std::uint32_t> clocks_;
  std::vector<std::uint32_t> stats_;
};

}  // namespace throng::sim
