/// A chart in Graphviz's language.

#include <fmt/core.h>

#include <array>

#include "authoring/chart.hpp"
#include "core/ids.hpp"

namespace throng::authoring {
namespace {

/// By Shape.
constexpr std::array<std::string_view, 10> dot_shapes{"shape=point, width=0.15",
                                                      R"(style="filled,rounded")",
                                                      R"(style="filled,rounded,bold")",
                                                      R"(style="filled,rounded", peripheries=2)",
                                                      "shape=box",
                                                      "shape=octagon, margin=0.03",
                                                      R"(style="filled,rounded")",
                                                      "shape=component",
                                                      "shape=note",
                                                      "shape=ellipse, margin=0.03"};

std::string dot_label(const Lines& lines) {
  std::string label;
  for (const std::string& line : wrap_lines(lines)) {
    label += label.empty() ? "" : "\\n";
    for (const char letter : line) {
      label += letter == '"' || letter == '\\' ? "\\" : "";
      label += letter;
      label += letter == '&' ? "amp;" : "";
    }
  }
  return '"' + label + '"';
}

void write_dot_cluster(const Chart& chart, const Cluster& cluster, const std::string& indent,
                       std::string& out) {
  for (const std::size_t place : cluster.boxes) {
    const Box& box = chart.boxes[place];
    out += fmt::format("{}n{} [label={}, {}, fillcolor=\"{}\"];\n", indent, place,
                       dot_label(box.lines), dot_shapes.at(raw(box.shape)), fill_of(box.shape));
  }
  for (const std::size_t place : cluster.clusters) {
    const Cluster& inner = chart.clusters[place];
    out += fmt::format("{0}subgraph cluster_{1} {{\n{0}  label={2};\n", indent, place,
                       dot_label({inner.title}));
    write_dot_cluster(chart, inner, indent + "  ", out);
    out += indent + "}\n";
  }
}

}  // namespace

std::string to_dot(const Chart& chart) {
  std::string out = R"(digraph brains {
  graph [fontname=Helvetica, labeljust=l, style=rounded, color="#9ca3af", nodesep=0.3, ranksep=0.3];
  node [fontname=Helvetica, fontsize=11, shape=box, style=filled, color="#4b5563", height=0.3];
  edge [fontname=Helvetica, fontsize=10, color="#4b5563", arrowsize=0.7];
  rankdir=LR;
)";
  write_dot_cluster(chart, chart.clusters.front(), "  ", out);
  for (const Arrow& arrow : chart.arrows) {
    out += fmt::format("  n{} -> n{} [label={}{}];\n", arrow.from, arrow.to, dot_label(arrow.lines),
                       arrow.stroke == Stroke::dashed ? ", style=dashed" : "");
  }
  return out + "}\n";
}

}  // namespace throng::authoring
