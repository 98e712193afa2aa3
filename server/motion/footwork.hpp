/// The steps that a fighter takes round its opponent: their shapes, and an archetype's style.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "content/fields.hpp"
#include "core/vec.hpp"

namespace throng::motion {

enum class Figure : std::uint8_t {
  circle_small,
  circle_medium,
  circle_wide,
  back_short,
  back_medium,
  back_far,
  in_short,
  in_medium,
  in_far,
  walk_left,
  walk_right,
  run_left,
  run_right,
  dodge_left,
  dodge_right,
  loop,
  trapezoid,
  figure_eight,
  serpentine,
};

constexpr std::array<std::string_view, 19> figure_names{
    "circle_small", "circle_medium", "circle_wide",  "back_short", "back_medium",
    "back_far",     "in_short",      "in_medium",    "in_far",     "walk_left",
    "walk_right",   "run_left",      "run_right",    "dodge_left", "dodge_right",
    "circle",       "trapezoid",     "figure_eight", "serpentine"};

struct FootworkSpec {
  /// Taken in order, unless they have `weights`.
  std::vector<Figure> figures;
  std::vector<float> weights;
  /// Short, medium and far.
  std::array<float, 3> steps_m{1, 2, 4};
  /// Small, medium and wide.
  std::array<float, 3> rings_m{3, 5, 8};
  /// Of the target's middle, it steps no nearer and no farther than these.
  float nearest_m = 1.5F;
  float farthest_m = 12;
  /// The least and the most that it stands between moves.
  std::array<float, 2> pause_s{0.2F, 0.6F};
  /// Of the archetype's speed.
  float walk_share = 0.5F;
  float dodge_share = 1.5F;
};

FootworkSpec read_footwork(content::Fields& archetype);

/// The line that one move takes. It is fixed by where the two stood when the move began.
class Track {
 public:
  /// `side` is 1 for the left, or -1 for the right, where the figure leaves that open.
  Track(const FootworkSpec& spec, Figure figure, Vec2 start, Vec2 target, float side);

  static constexpr std::size_t segments = 24;
  const std::array<Vec2, segments + 1>& points() const { return points_; }
  float length_m() const { return length_m_; }
  Vec2 point_at(float along_m) const;

 private:
  std::array<Vec2, segments + 1> points_;
  float length_m_ = 0;
};

/// Of the archetype's speed.
float speed_share(const FootworkSpec& spec, Figure figure);

}  // namespace throng::motion
