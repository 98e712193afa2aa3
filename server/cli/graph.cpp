/// `throng graph`: brains as a flow chart.

#include <fmt/core.h>

#include <array>
#include <memory>

#include "authoring/brain_chart.hpp"
#include "cli/commands.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "sim/documents.hpp"

namespace throng::cli {
namespace {

enum class ChartFormat : std::uint8_t { mermaid, dot };
constexpr std::array<std::string_view, 2> chart_format_names{"mermaid", "dot"};

struct GraphFlags {
  std::string world;
  std::optional<std::string> brain;
  std::optional<ChartFormat> format;
  std::string output;
};

ChartFormat chart_format_for(const std::string& output) {
  const std::string extension = content::extension_of(output);
  if (extension == ".png" || extension == ".svg" || extension == ".pdf") {
    throw InputError(fmt::format(
        "a chart is text; for a picture, leave out -o and add: --format dot | dot -T{} -o {}",
        extension.substr(1), output));
  }
  return extension == ".dot" || extension == ".gv" ? ChartFormat::dot : ChartFormat::mermaid;
}

ExitCode graph(const GraphFlags& flags) {
  const ChartFormat format = flags.format.value_or(chart_format_for(flags.output));
  const sim::LoadedWorld world = load_brains_for_user(flags.world);
  const authoring::Chart chart = flags.brain
                                     ? authoring::chart_of_brain(*world.content, *flags.brain)
                                     : authoring::chart_of_world(*world.content);
  const std::string text = format == ChartFormat::dot ? to_dot(chart) : to_mermaid(chart);
  if (format == ChartFormat::mermaid && (chart.arrows.size() > authoring::mermaid_max_arrows ||
                                         text.size() > authoring::mermaid_max_bytes)) {
    note(
        "warning: this is more than Mermaid draws by default; pick one --brain, or use --format "
        "dot");
  }
  if (flags.output.empty()) {
    print(text);
    return ExitCode::done;
  }
  for (const content::Node& document : sim::read_documents(flags.world).own) {
    require_distinct_files({document.at.file ? *document.at.file : flags.world, flags.output});
  }
  content::write_file(flags.output, text);
  return ExitCode::done;
}

}  // namespace

Command graph_command() {
  const auto flags = std::make_shared<GraphFlags>();
  return {
      .name = "graph",
      .summary = "Draw brains as a flow chart",
      .example = "throng graph world.yaml --brain wolf --format dot | dot -Tpng -o wolf.png",
      .options = {required(path_option("WORLD", "", "The world file, or a file of behaviour trees",
                                       flags->world)),
                  {"--brain", "NAME",
                   "A brain or an archetype (default: all the world's own brains)",
                   [flags](const std::string& name) { flags->brain = name; }},
                  {"--format", "mermaid|dot",
                   "The language (default: dot for a .dot or .gv file, else mermaid)",
                   [flags](const std::string& name) {
                     flags->format =
                         static_cast<ChartFormat>(parse_choice(name, chart_format_names));
                   }},
                  stream_option("-o,--output", "The file to write (default: stdout)", flags->output,
                                "")},
      .run = [flags] { return graph(*flags); }};
}

}  // namespace throng::cli
