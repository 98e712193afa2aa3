#include "authoring/chart.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/ids.hpp"

namespace throng::authoring {
namespace {

constexpr std::size_t max_line_bytes = 44;
/// Graphviz refuses a string of over 16 KiB, and escapes make a text up to five times as long.
constexpr std::size_t max_label_lines = 64;

/// At a space if there is one, and never inside a UTF-8 character.
std::size_t first_break(std::string_view text) {
  if (text.size() <= max_line_bytes) {
    return text.size();
  }
  std::size_t end = text.rfind(' ', max_line_bytes);
  if (end == std::string_view::npos || end == 0) {
    end = max_line_bytes;
    while (end > 1 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
      --end;
    }
  }
  return end;
}

}  // namespace

std::string_view fill_of(Shape shape) {
  constexpr std::array<std::string_view, 10> fills{"#333333", "#dbeafe", "#b6d0f5", "#e5e7eb",
                                                   "#ede9fe", "#fef3c7", "#dcfce7", "#dcfce7",
                                                   "#fee2e2", "#fef3c7"};
  return fills.at(raw(shape));
}

std::size_t Chart::add_cluster(std::size_t within, std::string title) {
  clusters[within].clusters.push_back(clusters.size());
  clusters.push_back({std::move(title)});
  return clusters.size() - 1;
}

std::size_t Chart::add_box(std::size_t within, Shape shape, Lines lines) {
  clusters[within].boxes.push_back(boxes.size());
  boxes.push_back({shape, std::move(lines)});
  return boxes.size() - 1;
}

Lines wrap_lines(const Lines& lines) {
  Lines wrapped;
  for (std::string line : lines) {
    std::replace_if(
        line.begin(), line.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; },
        ' ');
    for (std::string_view rest = line; !rest.empty();) {
      if (wrapped.size() == max_label_lines) {
        wrapped.back() = "…";
        return wrapped;
      }
      const std::size_t end = first_break(rest);
      wrapped.emplace_back(rest.substr(0, end));
      rest.remove_prefix(std::min(rest.find_first_not_of(' ', end), rest.size()));
    }
  }
  return wrapped;
}

}  // namespace throng::authoring
