/// A chart as a Mermaid flowchart.

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <map>

#include "authoring/chart.hpp"
#include "core/ids.hpp"

namespace throng::authoring {
namespace {

struct MermaidShape {
  std::string_view style;
  std::string_view open;
  std::string_view close;
};

/// By Shape.
constexpr std::array<MermaidShape, 10> mermaid_shapes{{{"initial", "((", "))"},
                                                       {"state", "(", ")"},
                                                       {"outer", "(", ")"},
                                                       {"final", "(((", ")))"},
                                                       {"control", "[", "]"},
                                                       {"check", "{{", "}}"},
                                                       {"action", "(", ")"},
                                                       {"run", "[[", "]]"},
                                                       {"goal", ">", "]"},
                                                       {"fact", "([", "])"}}};

/// Even in quotes, Mermaid looks for HTML, Markdown, formulas, icons, comments and its `direction`
/// statement. So only what is known to be harmless is left as it is.
bool is_harmless(std::string_view line, std::size_t at) {
  const auto is_letter = [&](std::size_t place) {
    return place < line.size() && std::isalnum(static_cast<unsigned char>(line[place])) != 0;
  };
  if (line.substr(0, at).ends_with("direction") && !is_letter(at)) {
    return false;
  }
  const bool ends_word = at + 1 == line.size() || line[at + 1] == ' ';
  switch (line[at]) {
    case '_':
      return at > 0 && is_letter(at - 1) && is_letter(at + 1);
    case ':':
      return ends_word;
    case '%':
      return at > 0 && is_letter(at - 1);
    case '.':
    case ')':
      // After a number, either would begin a list.
      return line.find_first_not_of("0123456789 ") != at || !ends_word;
    case ' ':
    case '-':
    case '+':
    case '=':
      return at > 0;
    default:
      return is_letter(at) || static_cast<unsigned char>(line[at]) >= 0x80 ||
             std::string_view("(,/?!'").find(line[at]) != std::string_view::npos;
  }
}

std::string mermaid_label(const Lines& lines) {
  std::string label;
  for (const std::string& line : wrap_lines(lines)) {
    label += label.empty() ? "" : "<br>";
    for (std::size_t at = 0; at < line.size(); ++at) {
      label += is_harmless(line, at) ? std::string(1, line[at])
                                     : fmt::format("#{};", static_cast<int>(line[at]));
    }
  }
  return '"' + (label.empty() ? " " : label) + '"';
}

void write_mermaid_cluster(const Chart& chart, const Cluster& cluster, const std::string& indent,
                           std::string& out) {
  for (const std::size_t place : cluster.boxes) {
    const Box& box = chart.boxes[place];
    const MermaidShape& shape = mermaid_shapes.at(raw(box.shape));
    out += fmt::format("{}n{}{}{}{}\n", indent, place, shape.open, mermaid_label(box.lines),
                       shape.close);
  }
  for (const std::size_t place : cluster.clusters) {
    const Cluster& inner = chart.clusters[place];
    out += fmt::format("{0}subgraph c{1} [{2}]\n{0}  direction LR\n", indent, place,
                       mermaid_label({inner.title}));
    write_mermaid_cluster(chart, inner, indent + "  ", out);
    out += indent + "end\n";
  }
}

std::string mermaid_styles(const Chart& chart) {
  std::map<Shape, std::string> members;
  for (std::size_t place = 0; place < chart.boxes.size(); ++place) {
    std::string& list = members[chart.boxes[place].shape];
    list += fmt::format("{}n{}", list.empty() ? "" : ",", place);
  }
  std::string out;
  for (const auto& [shape, list] : members) {
    out += fmt::format("  classDef {0} fill:{1},stroke:#4b5563,color:#111111\n  class {2} {0}\n",
                       mermaid_shapes.at(raw(shape)).style, fill_of(shape), list);
  }
  for (std::size_t place = 1; place < chart.clusters.size(); ++place) {
    out += fmt::format("  style c{} fill:none,stroke:#9ca3af\n", place);
  }
  return out;
}

}  // namespace

std::string to_mermaid(const Chart& chart) {
  std::string out = "flowchart LR\n";
  write_mermaid_cluster(chart, chart.clusters.front(), "  ", out);
  for (const Arrow& arrow : chart.arrows) {
    out +=
        fmt::format("  n{} {}{} n{}\n", arrow.from, arrow.stroke == Stroke::dashed ? "-.->" : "-->",
                    arrow.lines.empty() ? "" : "|" + mermaid_label(arrow.lines) + "|", arrow.to);
  }
  return out + mermaid_styles(chart);
}

}  // namespace throng::authoring
