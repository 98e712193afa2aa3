// throng_bench [SCENE] [--json]

#include <fmt/core.h>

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
  fmt::print("{:<26} ours {:>7.3f}  peer {:>7.3f}  ratio {:>6.2f}  {}\n", figure.name, figure.ours,
             figure.peer, figure.ratio, figure.unit);
  std::fflush(stdout);
}

int run(const std::vector<std::string_view>& arguments) {
  bool json = false;
  std::vector<std::string_view> scenes;
  for (const std::string_view argument : arguments) {
    if (argument == "--json") {
      json = true;
    } else if (argument == "crowd" || argument == "paths") {
      scenes.push_back(argument);
    } else {
      fmt::print(
          stderr,
          "there is no scene or flag named '{}'; usage: ./run bench [crowd|paths] [--json]\n",
          argument);
      return 2;
    }
  }
  const throng::bench::Report report = json ? print_json : print_row;
  for (const std::string_view scene :
       scenes.empty() ? std::vector<std::string_view>{"crowd", "paths"} : scenes) {
    if (scene == "crowd") {
      std::fputs("crowd: about three minutes\n", stderr);
      throng::bench::run_crowd(report);
    } else {
      std::fputs("paths: under a minute\n", stderr);
      throng::bench::run_paths(report);
      throng::bench::run_grids(report);
    }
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
