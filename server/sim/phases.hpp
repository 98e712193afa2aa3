/// The parts of a tick, for those who time them from outside.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

namespace throng::sim {

enum class Phase : std::uint8_t {
  inputs,
  rebuild,
  survey,
  timers,
  decide,
  resolve,
  plans,
  paths,
  move,
  physics,
  casts,
  deaths,
  border,
  seal,
  publish
};

constexpr std::array<std::string_view, 15> phase_names{
    "inputs", "rebuild", "survey", "timers", "decide", "resolve", "plans",  "paths",
    "move",   "physics", "casts",  "deaths", "border", "seal",    "publish"};

/// In milliseconds, by Phase.
using PhaseTimes = std::array<float, phase_names.size()>;

/// Called on the tick's thread as each phase ends.
using PhaseObserver = std::function<void(Phase)>;

}  // namespace throng::sim
