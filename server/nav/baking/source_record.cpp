// Each list is a u32 count and then its items, and a text is a list of bytes:
//
//   the bake settings as f32, in the order of bake_setting_specs (none if imported)
//   the areas, each a name and a list of patterns
//   the vertices as f32[3]
//   the triangles as u32[3]
//   the materials' names
//   the triangles' materials as u16
//   the cells' letters and, if there are any, i32 width  i32 height  f32 cell size

#include "nav/baking/source_record.hpp"

#include <fmt/core.h>

namespace throng::nav {
namespace {

template <typename T>
std::vector<T> take_counted(ByteReader& reader, std::string_view what) {
  return reader.values<T>(reader.value<std::uint32_t>(what), what);
}

void append_texts(std::string& out, const std::vector<std::string>& texts) {
  append_value(out, static_cast<std::uint32_t>(texts.size()));
  for (const std::string& text : texts) {
    append_counted(out, text);
  }
}

std::vector<std::string> take_texts(ByteReader& reader, std::string_view what) {
  std::vector<std::string> texts;
  for (auto left = reader.value<std::uint32_t>(what); left > 0; --left) {
    texts.emplace_back(take_counted_bytes(reader, what));
  }
  return texts;
}

void require(const ByteReader& reader, bool holds, std::string_view cause) {
  if (!holds) {
    reader.fail(fmt::format("{}; bake the level again", cause));
  }
}

std::optional<BakeSettings> take_settings(ByteReader& reader) {
  BakeSettings settings;
  const auto numbers = take_counted<float>(reader, "the bake settings");
  for (std::size_t index = 0; index < std::min(numbers.size(), bake_setting_specs.size());
       ++index) {
    const BakeSettingSpec& spec = bake_setting_specs[index];
    require(reader, numbers[index] >= spec.least && numbers[index] <= spec.most,
            fmt::format("the bake's {} is out of range", spec.name));
    settings.*spec.field = numbers[index];
  }
  const auto count = reader.value<std::uint32_t>("the areas");
  require(reader, count <= max_areas, "there are too many areas");
  settings.areas.resize(count);
  for (MaterialArea& area : settings.areas) {
    area.name = take_counted_bytes(reader, "an area");
    area.materials = take_texts(reader, "an area");
  }
  return numbers.empty() ? std::nullopt : std::optional(std::move(settings));
}

std::optional<Cells> take_cells(ByteReader& reader) {
  const std::string_view letters = take_counted_bytes(reader, "the cells");
  if (letters.empty()) {
    return std::nullopt;
  }
  Cells cells{reader.value<int>("the cells"), reader.value<int>("the cells"),
              reader.value<float>("the cells"), std::string(letters)};
  const int longest = std::max(cells.width, cells.height);
  require(reader,
          std::min(cells.width, cells.height) > 0 && longest <= max_cells_across &&
              static_cast<std::size_t>(cells.width) * cells.height == letters.size() &&
              cells.cell_m >= least_cell_m &&
              is_valid_coordinate(cells.cell_m * static_cast<float>(longest)),
          "the size of the level's cells is wrong");
  return cells;
}

}  // namespace

void append_source(std::string& out, const Map& map) {
  const BakeSettings settings = map.settings.value_or(BakeSettings());
  std::vector<float> numbers;
  for (const BakeSettingSpec& spec : bake_setting_specs) {
    if (map.settings) {
      numbers.push_back(settings.*spec.field);
    }
  }
  append_counted(out, numbers);
  append_value(out, static_cast<std::uint32_t>(settings.areas.size()));
  for (const MaterialArea& area : settings.areas) {
    append_counted(out, area.name);
    append_texts(out, area.materials);
  }
  const Level& level = map.level;
  append_counted(out, level.vertices);
  append_counted(out, level.triangles);
  append_texts(out, level.materials);
  append_counted(out, level.triangle_materials);
  append_counted(out, level.cells ? std::string_view(level.cells->letters) : std::string_view());
  if (level.cells) {
    append_value(out, level.cells->width);
    append_value(out, level.cells->height);
    append_value(out, level.cells->cell_m);
  }
}

void take_source(ByteReader& reader, Map& map) {
  map.settings = take_settings(reader);
  Level& level = map.level;
  level.vertices = take_counted<Vec3>(reader, "the level's vertices");
  require(reader, std::all_of(level.vertices.begin(), level.vertices.end(), is_valid_point),
          "a vertex of the level is not finite");
  level.triangles = take_counted<Triangle>(reader, "the level's triangles");
  for (const Triangle& triangle : level.triangles) {
    require(reader, std::max({triangle[0], triangle[1], triangle[2]}) < level.vertices.size(),
            "a triangle of the level uses a vertex that does not exist");
  }
  level.materials = take_texts(reader, "the level's materials");
  level.triangle_materials = take_counted<std::uint16_t>(reader, "the level's materials");
  for (const std::uint16_t material : level.triangle_materials) {
    require(reader, material <= level.materials.size(),
            "a triangle of the level has a material that does not exist");
  }
  level.cells = take_cells(reader);
}

}  // namespace throng::nav
