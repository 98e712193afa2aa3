#include "cli/layer_picture.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/json_object.hpp"
#include "core/vec.hpp"

namespace throng::cli {
namespace {

int samples_in(const v1::Layer& layer) {
  return std::min({layer.x_size(), layer.y_size(), layer.z_size(), layer.value_size()});
}

}  // namespace

std::string draw_layer(const v1::Layer& layer) {
  constexpr std::size_t columns = 78;
  constexpr std::size_t lines = 21;
  // The value is the box's Y.
  Bounds box;
  for (int place = 0; place < samples_in(layer); ++place) {
    box.include({layer.x(place), layer.value(place), layer.z(place)});
  }
  if (box.is_empty() || !is_valid_point(at_height(flat(box.low), 0)) ||
      !is_valid_point(at_height(flat(box.high), 0))) {
    return fmt::format("tick {}: {} is 0 wherever its sources reach\n", layer.tick(), layer.name());
  }
  // A character is twice as high as it is wide.
  const float column_m = std::max(
      {layer.cell(), box.size().x / (columns - 1), box.size().z / (2 * (lines - 1)), 0.5F});
  const auto step_of = [](float metres, float step_m) {
    return static_cast<std::size_t>(std::max(0.0F, metres / step_m));
  };
  std::array<std::array<float, columns>, lines> strongest{};
  for (int place = 0; place < samples_in(layer); ++place) {
    float& held = strongest.at(step_of(layer.z(place) - box.low.z, 2 * column_m))
                      .at(step_of(layer.x(place) - box.low.x, column_m));
    held = std::abs(layer.value(place)) > std::abs(held) ? layer.value(place) : held;
  }
  const float most = std::max(-box.low.y, box.high.y);
  std::string picture = fmt::format(
      "tick {}: {} is {:.3g} to {:.3g}, from x {:.0f}, z {:.0f} to x {:.0f}, z {:.0f}\n",
      layer.tick(), layer.name(), box.low.y, box.high.y, box.low.x, box.low.z, box.high.x,
      box.high.z);
  for (std::size_t line = 0; line <= step_of(box.size().z, 2 * column_m); ++line) {
    for (const float value : strongest.at(line)) {
      const std::string_view shades = value < 0 ? "abcdefghi" : "123456789";
      picture += value == 0 ? ' ' : shades[step_of(std::min(8.0F, 9 * std::abs(value) / most), 1)];
    }
    picture.erase(picture.find_last_not_of(' ') + 1) += '\n';
  }
  return picture;
}

std::string layer_as_json(const v1::Layer& layer) {
  std::vector<JsonObject> samples;
  samples.reserve(samples_in(layer));
  for (int place = 0; place < samples_in(layer); ++place) {
    samples.push_back(JsonObject()
                          .number("x", layer.x(place))
                          .number("y", layer.y(place))
                          .number("z", layer.z(place))
                          .number("value", layer.value(place)));
  }
  return JsonObject()
      .count("tick", layer.tick())
      .text("layer", layer.name())
      .number("cell", layer.cell())
      .objects("samples", samples)
      .line();
}

}  // namespace throng::cli
