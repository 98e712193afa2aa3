/// `throng generate`: a level from a seed, as OBJ.

#include "nav/levels/generate.hpp"

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"
#include "content/files.hpp"
#include "core/error.hpp"
#include "nav/levels/obj.hpp"

namespace throng::cli {
namespace {

constexpr std::uint64_t default_seed = 1;

struct GenerateFlags {
  std::string_view kind;
  std::optional<std::uint64_t> seed;
  float size_m = 0;
  std::string output;
  bool json = false;
};

ExitCode generate(const GenerateFlags& flags) {
  if (flags.json && flags.output.empty()) {
    throw InputError("--json and the level cannot share stdout; give -o FILE too");
  }
  if (const std::string extension = content::extension_of(flags.output);
      extension == ".glb" || extension == ".gltf" || extension == ".png") {
    throw InputError(flags.output + ": the level is written as OBJ; name it .obj");
  }
  const nav::Level level =
      nav::generate_level(flags.kind, flags.seed.value_or(default_seed), flags.size_m);
  const std::string text = nav::to_obj(level);
  if (flags.output.empty()) {
    print(text);
    return ExitCode::done;
  }
  content::write_file(flags.output, text);
  print(flags.json ? JsonObject()
                         .count("vertices", level.vertices.size())
                         .count("triangles", level.triangles.size())
                         .number("size", flags.size_m)
                         .line()
                   : fmt::format("{}: a {} {} m wide, of {} triangles\n", flags.output, flags.kind,
                                 flags.size_m, level.triangles.size()));
  return ExitCode::done;
}

Command kind_command(const nav::Generator& generator) {
  const auto flags = std::make_shared<GenerateFlags>();
  flags->kind = generator.kind;
  flags->size_m = generator.default_size_m;
  return {
      .name = std::string(generator.kind),
      .summary = std::string(generator.help),
      .example = fmt::format("throng generate {0} --seed 7 --size 400 -o {0}.obj", generator.kind),
      .options =
          {stream_option("-o,--output", "The OBJ to write (default: stdout)", flags->output, ""),
           seed_option(fmt::format("Which one to make (default: {})", default_seed), flags->seed),
           number_option("--size", fmt::format("Its width in metres (default: {})", flags->size_m),
                         generator.least_size_m, generator.most_size_m, flags->size_m),
           json_option(flags->json)},
      .run = [flags] { return generate(*flags); }};
}

}  // namespace

Command generate_command() {
  Command command{.name = "generate", .summary = "Make a level from a seed"};
  for (const nav::Generator& generator : nav::generators()) {
    command.subcommands.push_back(kind_command(generator));
  }
  command.example = command.subcommands.front().example;
  return command;
}

}  // namespace throng::cli
