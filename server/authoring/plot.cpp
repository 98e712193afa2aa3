#include "authoring/plot.hpp"

#include <fmt/core.h>

#include <array>

#include "core/trig.hpp"

namespace throng::authoring {
namespace {

// In pixels.
constexpr float panel_side = 200;
constexpr float panel_margin = 28;
constexpr float whisker_gap = 22;
constexpr float whisker_length = 7;

constexpr std::size_t panels_across = 4;
/// A panel spans at least this, so that a short step looks short.
constexpr float least_span_m = 6;
constexpr std::array<std::string_view, 6> track_colours{"#2563eb", "#dc2626", "#059669",
                                                        "#d97706", "#7c3aed", "#0891b2"};

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    escaped += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return escaped;
}

/// From the world to a panel's pixels.
class Projection {
 public:
  explicit Projection(const Panel& panel) : is_from_side_(panel.is_from_side) {
    Bounds bounds;
    for (const std::vector<Pose>& track : panel.tracks) {
      for (const Pose& pose : track) {
        bounds.include(at_height(plane(pose.position), 0));
      }
    }
    middle_ = flat(bounds.low + bounds.size() * 0.5F);
    pixels_per_m_ = (panel_side - 2 * panel_margin) /
                    std::max({bounds.size().x, bounds.size().z, least_span_m});
  }

  Vec2 operator()(Vec3 point) const {
    return (plane(point) - middle_) * pixels_per_m_ + Vec2{panel_side, panel_side} * 0.5F;
  }

  float pixels_per_m() const { return pixels_per_m_; }

 private:
  Vec2 plane(Vec3 point) const { return is_from_side_ ? Vec2{point.x, -point.y} : flat(point); }

  bool is_from_side_;
  Vec2 middle_;
  float pixels_per_m_;
};

std::string draw_track(const std::vector<Pose>& track, const Projection& project, bool has_whiskers,
                       std::string_view colour) {
  const Vec2 start = project(track.front().position);
  const Vec2 end = project(track.back().position);
  std::string line = fmt::format("M{:.1f} {:.1f}", start.x, start.z);
  std::string whiskers;
  Vec2 last = start;
  Vec2 last_whisker = start;
  for (const Pose& pose : track) {
    const Vec2 at = project(pose.position);
    if (distance(at, last) >= 2 || &pose == &track.back()) {
      line += fmt::format(" {:.1f} {:.1f}", at.x, at.z);
      last = at;
    }
    if (has_whiskers && distance(at, last_whisker) >= whisker_gap) {
      const Vec2 facing = direction_of(pose.yaw) * whisker_length;
      whiskers += fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}", at.x, at.z, facing.x, facing.z);
      last_whisker = at;
    }
  }
  return fmt::format(
      "<g stroke=\"{0}\"><path d=\"{1}\"/><path stroke=\"#111\" stroke-width=\"0.7\" d=\"{2}\"/>"
      "<circle cx=\"{3:.1f}\" cy=\"{4:.1f}\" r=\"4\"/>"
      "<circle cx=\"{5:.1f}\" cy=\"{6:.1f}\" r=\"2\" fill=\"{0}\"/></g>\n",
      colour, line, whiskers, start.x, start.z, end.x, end.z);
}

std::string draw_panel(const Panel& panel) {
  const Projection project(panel);
  float bar_m = 1;
  for (int step = 0; bar_m * project.pixels_per_m() < 20; ++step) {
    bar_m *= step % 3 == 1 ? 2.5F : 2;
  }
  std::string text = fmt::format(
      "<rect x=\"2\" y=\"2\" width=\"{0}\" height=\"{0}\" stroke=\"#d1d5db\"/>\n"
      "<path stroke=\"#6b7280\" d=\"M10 {1}h{2:.1f}\"/><g fill=\"#111\"><text x=\"10\" "
      "y=\"16\">{3}{4}</text>"
      "<text x=\"{5:.1f}\" y=\"{6}\" font-size=\"9\">{7} m</text></g>\n",
      panel_side - 4, panel_side - 10, bar_m * project.pixels_per_m(), xml_text(panel.title),
      panel.is_from_side ? ", from the side" : "", 14 + bar_m * project.pixels_per_m(),
      panel_side - 7, bar_m);
  for (std::size_t place = 0; place < panel.tracks.size(); ++place) {
    text += draw_track(panel.tracks[place], project, !panel.is_from_side,
                       track_colours[place % track_colours.size()]);
  }
  return text;
}

}  // namespace

std::string draw_tracks(std::span<const Panel> panels) {
  const auto side = static_cast<std::size_t>(panel_side);
  std::string text = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" fill=\"none\" "
      "stroke-width=\"1.3\" stroke-linejoin=\"round\" font-family=\"sans-serif\" "
      "font-size=\"12\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
      side * std::min(panels.size(), panels_across),
      side * ((panels.size() + panels_across - 1) / panels_across));
  for (std::size_t place = 0; place < panels.size(); ++place) {
    text +=
        fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", place % panels_across * side,
                    place / panels_across * side, draw_panel(panels[place]));
  }
  return text + "</svg>\n";
}

}  // namespace throng::authoring
