/// Tactical paths: bends a walker's shortest way round what its archetype avoids.
#pragma once

#include "motion/kinetics.hpp"
#include "motion/walkers.hpp"
#include "nav/paths/path.hpp"
#include "tactics/influence.hpp"

namespace throng::tactics {

/// Layers change, so one who avoids any plans its way again every few seconds.
void renew_detours(const Playbook& playbook, const motion::Arena& arena);

struct Wayfarer {
  std::span<const Aversion> aversions;
  nav::ChartId chart;
  motion::Tether tether;
};

/// Replaces the turns up to the first link, or some 200 m, with those of the cheapest way there.
/// Returns the work that it did. Any thread may call it.
std::uint32_t bend_way(const Influence& influence, const Wayfarer& wayfarer,
                       std::vector<nav::Turn>& turns);

}  // namespace throng::tactics
