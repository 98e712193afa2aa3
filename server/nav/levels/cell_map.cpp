// The format:
//
//   type octile
//   height H
//   width W
//   map
//   H rows of W letters

#include "nav/levels/cell_map.hpp"

#include <fmt/core.h>

#include "content/fields.hpp"
#include "core/error.hpp"
#include "nav/levels/shapes.hpp"

namespace throng::nav {
namespace {

constexpr float wall_height_m = 3;
constexpr std::string_view known_letters = ".GS@OTW";

class CellReader {
 public:
  CellReader(const std::string& name, std::string_view text) : name_(name), rest_(text) {}

  Cells read() {
    Cells cells;
    next_line();
    for (std::string_view line = next_line(); line != "map"; line = next_line()) {
      const std::string_view key = line.substr(0, line.find_first_of(" \t"));
      if (key != "height" && key != "width") {
        fail("the header needs the lines 'height H', 'width W' and then 'map'");
      }
      (key == "height" ? cells.height : cells.width) = read_size(line.substr(key.size()));
    }
    if (cells.width == 0 || cells.height == 0) {
      fail("'map' must come after the lines 'height H' and 'width W'");
    }
    for (int row = 0; row < cells.height; ++row) {
      if (rest_.empty()) {
        fail(fmt::format("the file ends after {} of its {} rows; it may be cut short", row,
                         cells.height));
      }
      cells.letters += read_row(cells.width);
    }
    while (!rest_.empty()) {
      if (!next_line().empty()) {
        fail(fmt::format("there are more rows than the height of {}; correct it", cells.height));
      }
    }
    return cells;
  }

 private:
  [[noreturn]] void fail(std::string_view cause, std::size_t column = 1) const {
    throw InputError(fmt::format("{}:{}:{}: {}", name_, line_, column, cause));
  }

  /// Without the space at its end.
  std::string_view next_line() {
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++line_;
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  int read_size(std::string_view text) const {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const auto size = content::parse_integer(text);
    if (!size || *size < 1 || *size > max_cells_across) {
      fail(fmt::format("a size must be a whole number from 1 to {}", max_cells_across));
    }
    return static_cast<int>(*size);
  }

  std::string_view read_row(std::size_t width) {
    const std::string_view row = next_line();
    if (const std::size_t at = row.find_first_not_of(known_letters); at != std::string_view::npos) {
      fail("this is no kind of cell; use . G or S for ground, and @ O T or W for what blocks",
           at + 1);
    }
    if (row.size() != width) {
      fail(fmt::format("this row has {} cells, and the width is {}", row.size(), width));
    }
    return row;
  }

  const std::string& name_;
  std::string_view rest_;
  std::size_t line_ = 0;
};

/// Calls `add(line, begin, end)` for each longest run along a line where `holds(line, at)`.
template <typename Holds, typename Add>
void for_runs(int lines, int length, Holds holds, Add add) {
  for (int line = 0; line < lines; ++line) {
    for (int at = 0; at < length; ++at) {
      const int begin = at;
      while (at < length && holds(line, at)) {
        ++at;
      }
      if (at > begin) {
        add(line, begin, at);
      }
    }
  }
}

Vec3 corner_of(const Cells& cells, int x, int y, float height_m) {
  return {static_cast<float>(x) * cells.cell_m, height_m, static_cast<float>(y) * cells.cell_m};
}

template <typename Holds>
void add_tops(Level& level, const Cells& cells, float height_m, Holds holds) {
  for_runs(cells.height, cells.width, holds, [&](int y, int begin, int end) {
    add_quad(level, corner_of(cells, begin, y, height_m), corner_of(cells, begin, y + 1, height_m),
             corner_of(cells, end, y + 1, height_m), corner_of(cells, end, y, height_m));
  });
}

void add_walls(Level& level, const Cells& cells) {
  const auto add_wall = [&](Vec3 from, Vec3 to) {
    add_quad(level, from, to, at_height(flat(to), wall_height_m),
             at_height(flat(from), wall_height_m));
  };
  // Side 0 of a cell is towards the lower coordinate. Each wall faces its open cell.
  for (const int side : {0, 1}) {
    const int step = 2 * side - 1;
    for_runs(
        cells.height, cells.width,
        [&](int y, int x) { return cells.is_passable(x, y) && !cells.is_passable(x, y + step); },
        [&](int y, int begin, int end) {
          add_wall(corner_of(cells, side == 0 ? begin : end, y + side, 0),
                   corner_of(cells, side == 0 ? end : begin, y + side, 0));
        });
    for_runs(
        cells.width, cells.height,
        [&](int x, int y) { return cells.is_passable(x, y) && !cells.is_passable(x + step, y); },
        [&](int x, int begin, int end) {
          add_wall(corner_of(cells, x + side, side == 0 ? end : begin, 0),
                   corner_of(cells, x + side, side == 0 ? begin : end, 0));
        });
  }
}

}  // namespace

bool is_cell_map(std::string_view bytes) {
  bytes.remove_prefix(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  return bytes.starts_with("type ") || bytes.starts_with("type\t");
}

Level parse_cell_map(const std::string& name, std::string_view text,
                     const LevelTransform& transform) {
  Cells cells = CellReader(name, text).read();
  cells.cell_m = transform.scale;
  if (cells.cell_m < least_cell_m ||
      !is_valid_point(corner_of(cells, cells.width, cells.height, 0))) {
    throw InputError(fmt::format(
        "{}: the scale is {}; a cell must be at least {} m wide, and the grid at most {} m", name,
        cells.cell_m, least_cell_m, max_coordinate_m));
  }
  return level_of(std::move(cells));
}

Level level_of(Cells cells) {
  Level level;
  add_tops(level, cells, 0,
           [&](int y, int x) { return cells.is_passable(x, y) && !cells.is_swamp(x, y); });
  level.paint(0, floor_material);
  std::size_t first = level.triangles.size();
  add_tops(level, cells, 0, [&](int y, int x) { return cells.is_swamp(x, y); });
  level.paint(first, swamp_material);
  first = level.triangles.size();
  add_tops(level, cells, wall_height_m, [&](int y, int x) { return !cells.is_passable(x, y); });
  add_walls(level, cells);
  level.paint(first, wall_material);
  level.cells = std::move(cells);
  return level;
}

}  // namespace throng::nav
