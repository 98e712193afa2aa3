/// `throng init`: a small world to start from.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "authoring/starter.hpp"
#include "cli/commands.hpp"
#include "cli/json_object.hpp"
#include "cli/output.hpp"

namespace throng::cli {
namespace {

struct InitFlags {
  std::string folder;
  bool json = false;
};

/// So that the commands can be pasted as they are.
std::string shell_word(const std::string& path) {
  const bool is_plain = std::all_of(path.begin(), path.end(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '/' || letter == '.' || letter == '_' ||
           letter == '-';
  });
  std::string word = path.starts_with('-') ? "./" : "";
  for (const char letter : path) {
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return is_plain ? word : "'" + word + "'";
}

ExitCode init(const InitFlags& flags) {
  const std::vector<std::string> paths = authoring::write_starter(flags.folder);
  if (flags.json) {
    print(JsonObject().text("world", paths[0]).texts("files", paths).line());
    return ExitCode::done;
  }
  for (const std::string& path : paths) {
    print(fmt::format("wrote {}\n", path));
  }
  print(
      fmt::format("\nNext:\n"
                  "  throng check {0}\n"
                  "  throng test {1}\n"
                  "  throng graph {0}\n"
                  "  throng serve {0} --watch    # and in another terminal: throng watch\n",
                  shell_word(paths[0]), shell_word(paths[1])));
  return ExitCode::done;
}

}  // namespace

Command init_command() {
  const auto flags = std::make_shared<InitFlags>();
  return {.name = "init",
          .summary = "Write a small world to start from",
          .example = "throng init my-world",
          .options = {required(path_option("DIR", "", "The folder, which is made if it is missing",
                                           flags->folder)),
                      json_option(flags->json)},
          .run = [flags] { return init(*flags); }};
}

}  // namespace throng::cli
