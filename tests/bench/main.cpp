// throng_bench [SCENE] [--json]

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

#include "bench/figure.hpp"

namespace {

using throng::bench::Figure;

void print_json(const Figure& figure) {
  fmt::print(R"({{"name":"{}","ours":{:.4g},"peer":{:.4g},"ratio":{},"unit":"{}"}})"
             "\n",
             figure.name, figure.ours, figure.peer,
             std::isfinite(figure.ratio) ? fmt::format("{:.4g}", figure.ratio) : "null",
             figure.unit);
  std::fflush(stdout);
}

void print_row(const Figure& figure) {
  fmt::print("{:<28} ours {:>7.3f}  peer {:>7.3f}  ratio {:>6.2f}  {}\n", figure.name, figure.ours,
             figure.peer, figure.ratio, figure.unit);
  std::fflush(stdout);
}

struct Scene {
  std::string_view name;
  std::string_view takes;
  void (*run)(const throng::bench::Report&);
};

constexpr std::array all_scenes{
    Scene{"crowd", "about three minutes", throng::bench::run_crowd},
    Scene{"traffic", "under a minute", throng::bench::run_traffic},
    Scene{"paths", "under a minute",
          [](const throng::bench::Report& report) {
            throng::bench::run_paths(report);
            throng::bench::run_grids(report);
          }},
    Scene{"minds", "about six minutes", throng::bench::run_minds},
    Scene{"mmo", "about four minutes", throng::bench::run_mmo},
    Scene{"scale", "about twelve minutes, and the first time five more to bake",
          throng::bench::run_scale},
    Scene{"battle", "about five minutes", throng::bench::run_battle},
    Scene{"world", "under a minute", throng::bench::run_world},
    Scene{"zone", "about four minutes", throng::bench::run_zone},
    Scene{"stream", "about two minutes", throng::bench::run_stream},
    Scene{"load", "about a minute", throng::bench::run_load},
    Scene{"replay", "about five minutes", throng::bench::run_replay}};

int run(const std::vector<std::string_view>& arguments) {
  bool json = false;
  std::vector<Scene> scenes;
  for (const std::string_view argument : arguments) {
    const auto* named = std::find_if(all_scenes.begin(), all_scenes.end(),
                                     [&](const Scene& scene) { return scene.name == argument; });
    if (argument == "--json") {
      json = true;
    } else if (named != all_scenes.end()) {
      scenes.push_back(*named);
    } else {
      std::string names;
      for (const Scene& scene : all_scenes) {
        names.append(names.empty() ? "" : "|").append(scene.name);
      }
      fmt::print(stderr, "there is no scene or flag named '{}'; usage: ./run bench [{}] [--json]\n",
                 argument, names);
      return 2;
    }
  }
  for (const Scene& scene :
       scenes.empty() ? std::vector(all_scenes.begin(), all_scenes.end()) : scenes) {
    fmt::print(stderr, "{}: {}\n", scene.name, scene.takes);
    scene.run(json ? print_json : print_row);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
}
