/// How a body is moving, for the simulation and for a client's animation.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace throng::inline core {

enum class Stance : std::uint8_t {
  afoot,
  winding_up,
  dashing,
  leaping,
  /// In these two a walker has lost control, and a prop never has any.
  sliding,
  falling,
  flying,
  /// A prop that lies still.
  resting,
};

constexpr bool is_airborne(Stance stance) {
  return stance == Stance::leaping || stance == Stance::falling;
}

/// A stance, with `afoot` told apart by speed.
enum class GaitKind : std::uint8_t { still, walk, run, wind_up, dash, leap, slide, fall, fly };

constexpr std::array<std::string_view, 9> gait_names{"still", "walk",  "run",  "wind_up", "dash",
                                                     "leap",  "slide", "fall", "fly"};

constexpr GaitKind gait_of(Stance stance, float speed_mps, float run_above_mps) {
  constexpr std::array by_stance{GaitKind::still, GaitKind::wind_up, GaitKind::dash,
                                 GaitKind::leap,  GaitKind::slide,   GaitKind::fall,
                                 GaitKind::fly,   GaitKind::still};
  // Any slower is a nudge from a neighbour.
  constexpr float least_walk_mps = 0.1F;
  if (stance == Stance::afoot && speed_mps > least_walk_mps) {
    return speed_mps > run_above_mps ? GaitKind::run : GaitKind::walk;
  }
  return by_stance[static_cast<std::size_t>(stance)];
}

}  // namespace throng::inline core
