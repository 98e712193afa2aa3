/// `throng describe`: the language of world files, for editors and for people.

#include <fmt/core.h>

#include <memory>

#include "authoring/descriptions.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"

namespace throng::cli {
namespace {

Command description_command(const std::string& name, const std::string& summary,
                            std::string_view usual_file, std::string (*describe)()) {
  const auto output = std::make_shared<std::string>();
  return {
      .name = name,
      .summary = summary,
      .example = fmt::format("throng describe {} -o {}", name, usual_file),
      .options = {stream_option("-o,--output", "The file to write (default: stdout)", *output, "")},
      .run = [output, describe] {
        if (output->empty()) {
          print(describe());
        } else {
          content::write_file(*output, describe());
        }
        return ExitCode::done;
      }};
}

}  // namespace

Command describe_command() {
  return {
      .name = "describe",
      .summary = "Write the JSON Schema, the reference or a Groot2 palette",
      .example = "throng describe schema -o world.schema.json",
      .subcommands = {
          description_command("schema", "A JSON Schema of world files, for editors",
                              "world.schema.json", authoring::describe_schema),
          description_command("reference", "All actions, words, functions and senses, in Markdown",
                              "reference.md", authoring::describe_reference),
          description_command("palette", "The actions and nodes, for Groot2 to import",
                              "palette.xml", authoring::describe_palette)}};
}

}  // namespace throng::cli
