/// A flow chart as plain data, and the languages in which it can be written. Its texts are free:
/// each writer wraps and escapes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace throng::authoring {

enum class Shape : std::uint8_t {
  start,
  /// A state or an option.
  state,
  /// It stands for a state that holds others, so that no arrow need end on a cluster, which both
  /// languages lay out badly.
  outer_state,
  end,
  control,
  check,
  action,
  call,
  goal,
  fact,
};

/// As #rrggbb.
std::string_view fill_of(Shape shape);

enum class Stroke : std::uint8_t {
  plain,
  /// To a child, whose order among its parent's matters.
  branch,
  /// From something to what it runs.
  dashed,
};

using Lines = std::vector<std::string>;

struct Box {
  Shape shape;
  Lines lines;
};

/// Its ends are places in `Chart::boxes`.
struct Arrow {
  std::size_t from;
  std::size_t to;
  Lines lines;
  Stroke stroke = Stroke::plain;
};

struct Cluster {
  std::string title;
  /// Places in `Chart::boxes` and in `Chart::clusters`.
  std::vector<std::size_t> boxes;
  std::vector<std::size_t> clusters;
};

struct Chart {
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  /// The first is the page.
  std::vector<Cluster> clusters{1};

  /// Each returns the new one's place.
  std::size_t add_cluster(std::size_t within, std::string title);
  std::size_t add_box(std::size_t within, Shape shape, Lines lines);
};

/// Short lines with no control character. A text too long for any box ends in an ellipsis.
Lines wrap_lines(const Lines& lines);

std::string to_dot(const Chart& chart);
std::string to_mermaid(const Chart& chart);

/// Mermaid draws no more than these, unless its page raises `maxEdges` and `maxTextSize`.
constexpr std::size_t mermaid_max_arrows = 500;
constexpr std::size_t mermaid_max_bytes = 50000;

}  // namespace throng::authoring
