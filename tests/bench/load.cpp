// How the real program's time and memory to load each kind of input grow with it.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "bench/figure.hpp"
#include "e2e/program.hpp"

namespace throng::bench {
namespace {

/// `line` is formatted with each number below `count`, and with the next, which wraps round.
std::string lines_of(std::string_view line, int count) {
  std::string all;
  for (int number = 0; number < count; ++number) {
    all += fmt::format(fmt::runtime(line), number, (number + 1) % count);
  }
  return all;
}

/// Bumpy ground of this many squares.
std::string bumpy_level(int squares) {
  const auto side = static_cast<int>(std::sqrt(squares)) + 1;
  std::string text;
  for (int place = 0; place < side * side; ++place) {
    text += fmt::format("v {} {} {}\n", place / side * 2, place % 5 * 0.05, place % side * 2);
    if (place > side && place % side > 0) {
      text += fmt::format("f {} {} {} {}\n", place - side, place - side + 1, place + 1, place);
    }
  }
  return text;
}

struct Load {
  std::string_view name;
  /// As many as a large game would have.
  int usual;
  std::string_view world;
  /// It holds `head`, and then `line` that many times. With no line, it is a level.
  std::string_view file;
  std::string_view head;
  std::string_view line;
};

constexpr std::array loads{
    Load{"archetypes", 2000, "include: more.yaml", "more.yaml", "archetypes:\n",
         "  a{0}: {{brain: melee, hp: 1{0}, vars: {{aggro_radius: 5}}}}\n"},
    Load{"heirs", 1000, "include: more.yaml", "more.yaml", "archetypes:\n",
         "  a{0}: {{}}\n  b{0}: {{extends: a{0}}}\n"},
    Load{"brains", 1000, "include: more.yaml", "more.yaml", "brains:\n",
         "  b{0}: {{states: {{a: {{do: wander, transitions: [{{when: hp_pct < {0}, to: b}}]}}, "
         "b: {{do: flee}}}}}}\n"},
    Load{"spawns", 10000, "include: more.yaml", "more.yaml", "archetypes: {a: {}}\nspawns:\n",
         "  - {{archetype: a, key: k{0}, at: [0, 0, 0], radius: 9}}\n"},
    Load{"skills", 2000, "skills: skills.csv", "skills.csv", "id,cooldown,damage,combo\n",
         "s{0},1,2 * {0},s{1}\n"},
    Load{"inputs", 10000, "", "inputs.jsonl", "",
         R"({{"tick": 2{0}, "setActor": {{"key": "p", "position": {{"x": 1}}}}}})"
         "\n"},
    Load{"level", 10000, "", "level.obj"}};

test::Outcome load_once(const Load& load, int count) {
  const test::ScratchFolder folder;
  folder.write("level.obj", bumpy_level(100));
  const std::string inputs = folder.write("inputs.jsonl", "");
  if (count > 0) {
    folder.write(load.file, load.line.empty()
                                ? bumpy_level(count)
                                : std::string(load.head) + lines_of(load.line, count));
  }
  const std::string world =
      folder.write("world.yaml", fmt::format("map: level.obj\n{}", count > 0 ? load.world : ""));
  test::Outcome outcome = test::run_throng(
      {"run", world, "--ticks", "1", "--threads", "1", "--inputs", inputs}, {{"THRONG_CACHE="}});
  if (outcome.code != 0) {
    throw std::runtime_error(outcome.err);
  }
  return outcome;
}

}  // namespace

void run_load(const Report& report) {
  constexpr int repeats = 5;
  for (const Load& load : loads) {
    // With none of them, with the usual number, and with ten times that.
    std::array<std::vector<double>, 3> seconds;
    std::array<std::vector<double>, 3> megabytes;
    for (int round = 0; round < 3 * repeats; ++round) {
      const int size = round % 3;
      const test::Outcome outcome = load_once(load, std::array{0, 1, 10}[size] * load.usual);
      seconds[size].push_back(outcome.cpu_s);
      megabytes[size].push_back(static_cast<double>(outcome.peak_bytes) / 1e6);
    }
    const auto tell = [&](const char* name, const auto& figures, const char* unit) {
      const double usual = median(figures[1]) - median(figures[0]);
      const double tenfold = median(figures[2]) - median(figures[0]);
      report({fmt::format("load.{}.{}", load.name, name), tenfold, usual,
              fmt::format("{} for {}, beyond an empty world; the peer is a tenth of those, and the "
                          "ratio the growth",
                          unit, 10 * load.usual),
              tenfold / usual});
    };
    tell("time", seconds, "s of CPU");
    tell("memory", megabytes, "MB at the peak");
  }
}

}  // namespace throng::bench
