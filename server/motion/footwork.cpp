#include "motion/footwork.hpp"

#include <fmt/core.h>

#include "core/ids.hpp"
#include "core/trig.hpp"

namespace throng::motion {
namespace {

constexpr float circling_degrees = 120;

/// Where the figure is at `share` of its course: to the left (x) and ahead (z) of its start, from
/// which the target is `away_m` ahead. Closed figures lie back from there, clear of the target.
Vec2 figure_point(const FootworkSpec& spec, Figure figure, float away_m, float side, float share) {
  const std::size_t size = raw(figure) % 3;
  const auto [short_m, medium_m, far_m] = spec.steps_m;
  const float room_ahead_m = std::max(away_m - spec.nearest_m, 0.0F);
  const Vec2 turn = direction_of(360 * share);
  switch (figure) {
    case Figure::circle_small:
    case Figure::circle_medium:
    case Figure::circle_wide: {
      const float ring_m = away_m + (spec.rings_m[size] - away_m) * std::min(3 * share, 1.0F);
      const Vec2 swing = direction_of(circling_degrees * share);
      return {side * ring_m * swing.x, away_m - ring_m * swing.z};
    }
    case Figure::back_short:
    case Figure::back_medium:
    case Figure::back_far:
      return {0, -share * std::clamp(spec.farthest_m - away_m, 0.0F, spec.steps_m[size])};
    case Figure::in_short:
    case Figure::in_medium:
    case Figure::in_far:
      return {0, share * std::min(spec.steps_m[size], room_ahead_m)};
    case Figure::walk_left:
    case Figure::walk_right:
      return {share * (figure == Figure::walk_left ? medium_m : -medium_m), 0};
    case Figure::run_left:
    case Figure::run_right:
      return {share * (figure == Figure::run_left ? far_m : -far_m), 0};
    case Figure::dodge_left:
    case Figure::dodge_right:
      return direction_of(figure == Figure::dodge_left ? 45 : -45) * (share * medium_m);
    case Figure::loop:
      return Vec2{side * turn.x, turn.z - 1} * (medium_m / 2);
    case Figure::trapezoid: {
      const std::array<Vec2, 6> corners{{{0, 0},
                                         {short_m, 0},
                                         {medium_m, -medium_m},
                                         {-medium_m, -medium_m},
                                         {-short_m, 0},
                                         {0, 0}}};
      // Each corner falls on a point of the track.
      constexpr std::array<float, 6> marks{0, 2, 8, 16, 22, 24};
      const float mark = share * 24;
      std::size_t leg = 1;
      while (leg < 5 && mark > marks[leg]) {
        ++leg;
      }
      const Vec2 point =
          corners[leg - 1] + (corners[leg] - corners[leg - 1]) *
                                 ((mark - marks[leg - 1]) / (marks[leg] - marks[leg - 1]));
      return {side * point.x, point.z};
    }
    case Figure::figure_eight:
      return Vec2{side * turn.x, -turn.x * turn.z} * medium_m;
    case Figure::serpentine:
      break;
  }
  const float advance_m = std::min(far_m, room_ahead_m);
  return {side * std::min(short_m, advance_m / 4) * sin_degrees(720 * share), share * advance_m};
}

template <std::size_t count>
void read_numbers(content::Fields& fields, std::string_view key, content::Range range,
                  std::array<float, count>& out) {
  const content::Node* node = fields.optional(key);
  const std::span<const content::Node> items = content::read_list(node);
  if (node != nullptr && items.size() != count && (count != 2 || items.size() != 1)) {
    fields.faults().error(node->at, fmt::format("{} must be a list of {} numbers", key, count));
    return;
  }
  for (std::size_t place = 0; place < count && !items.empty(); ++place) {
    out[place] = content::read_number(items[place % items.size()], key, range, fields.faults());
  }
}

void read_figures(const content::Node* moves, FootworkSpec& spec, content::Diagnostics& faults) {
  const std::vector<std::string> names(figure_names.begin(), figure_names.end());
  const auto add = [&](const content::Node& name) {
    spec.figures.push_back(
        static_cast<Figure>(content::read_choice(name, "move", names, faults).value_or(0)));
  };
  if (moves == nullptr) {
    for (std::size_t figure = 0; figure < names.size(); ++figure) {
      spec.figures.push_back(static_cast<Figure>(figure));
      spec.weights.push_back(1);
    }
  } else if (moves->kind == content::Node::Kind::map) {
    for (const content::Entry& entry : content::read_entries(moves, "moves", faults)) {
      add(*entry.name);
      spec.weights.push_back(content::read_number(*entry.body, "a weight", {0, 1e9F}, faults));
    }
  } else {
    std::for_each(content::read_list(moves).begin(), content::read_list(moves).end(), add);
  }
  if (moves != nullptr && (spec.figures.empty() || spec.figures.size() > 64)) {
    faults.error(moves->at, "there must be from 1 to 64 moves");
  }
}

}  // namespace

FootworkSpec read_footwork(content::Fields& archetype) {
  FootworkSpec spec;
  content::Fields fields = archetype.section("footwork", "an archetype's footwork");
  read_figures(fields.optional("moves"), spec, fields.faults());
  read_numbers(fields, "steps", {0.1F, 100}, spec.steps_m);
  read_numbers(fields, "rings", {0.1F, 100}, spec.rings_m);
  read_numbers(fields, "pause", {0, 1000}, spec.pause_s);
  spec.nearest_m = fields.number("nearest", spec.nearest_m, {0, 1000});
  spec.farthest_m = fields.number("farthest", spec.farthest_m, {0, 1000});
  spec.walk_share = fields.number("walk", spec.walk_share, {0.01F, 10});
  spec.dodge_share = fields.number("dodge", spec.dodge_share, {0.01F, 10});
  if (spec.nearest_m > spec.farthest_m) {
    fields.faults().error(fields.at(), "in footwork, nearest is beyond farthest; swap them");
  }
  return spec;
}

Track::Track(const FootworkSpec& spec, Figure figure, Vec2 start, Vec2 target, float side) {
  const float yaw = yaw_of(target - start);
  for (std::size_t place = 0; place <= segments; ++place) {
    const float share = static_cast<float>(place) / segments;
    points_[place] =
        start + rotated(figure_point(spec, figure, distance(start, target), side, share), yaw);
    length_m_ += place > 0 ? distance(points_[place - 1], points_[place]) : 0;
  }
}

Vec2 Track::point_at(float along_m) const {
  for (std::size_t place = 0; place < segments; ++place) {
    const float segment_m = distance(points_[place], points_[place + 1]);
    if (along_m < segment_m) {
      return points_[place] +
             (points_[place + 1] - points_[place]) * (std::max(along_m, 0.0F) / segment_m);
    }
    along_m -= segment_m;
  }
  return points_.back();
}

float speed_share(const FootworkSpec& spec, Figure figure) {
  if (figure == Figure::dodge_left || figure == Figure::dodge_right) {
    return spec.dodge_share;
  }
  const bool runs = figure == Figure::run_left || figure == Figure::run_right ||
                    figure == Figure::back_far || figure == Figure::in_far;
  return runs ? 1 : spec.walk_share;
}

}  // namespace throng::motion
