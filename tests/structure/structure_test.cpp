// Rules about the source itself: who may include whom, and what the simulation may not call.

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <sstream>

#include <map>
#include "content/diagnostics.hpp"
#include "content/files.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::test {
namespace {

using Lines = std::vector<std::string>;

const Lines layers{"core",    "content", "nav",     "motion",    "senses", "combat",
                   "tactics", "mind",    "sim",     "authoring", "wire",   "replay",
                   "debug",   "net",     "cluster", "scenario",  "cli"};

std::size_t layer_of(std::string_view folder) {
  return content::position_of(layers, folder);
}

std::set<std::string> split(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

/// The names in the code, leaving out comments and strings. A call is also given with its bracket.
std::set<std::string> names_in(std::string_view code) {
  std::set<std::string> names;
  const auto is_letter = [&](std::size_t at) {
    return at < code.size() &&
           (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
  };
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.substr(at, 2) == "//") {
      at = std::min(code.find('\n', at), code.size());
    } else if (code[at] == '"' || code[at] == '\'') {
      for (const char quote = code[at++]; at < code.size() && code[at] != quote; ++at) {
        at += code[at] == '\\' ? 1 : 0;
      }
    } else if (is_letter(at)) {
      std::string name;
      for (; is_letter(at); ++at) {
        name += code[at];
      }
      names.insert({name, name + std::string(code.substr(at--, 1))});
    }
  }
  return names;
}

Lines banned_names(const std::string& code) {
  static const std::set<std::string> banned = [] {
    std::set<std::string> names = split(
        "rand( srand( rand_r( drand48( lrand48( random_device mt19937 mt19937_64 shuffle( "
        "time( clock( clock_gettime gettimeofday chrono this_thread __rdtsc "
        "MulAdd NegMulAdd MulSub NegMulSub ApproximateReciprocal ApproximateReciprocalSqrt "
        "SumOfLanes");
    for (const std::string& call :
         split("sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 expm1 log log2 "
               "log10 log1p pow cbrt hypot erf sincos fma")) {
      names.insert({call + "(", call + "f(", call + "l("});
    }
    return names;
  }();
  Lines found;
  for (const std::string& name : names_in(code)) {
    if (banned.contains(name) || name.ends_with("_distribution")) {
      found.push_back(name);
    }
  }
  return found;
}

bool may_include(const std::string& folder, const std::string& header) {
  const bool in_simulation = layer_of(folder) <= layer_of("sim");
  const auto is_any = [&](const std::string& prefixes) {
    const std::set<std::string> each = split(prefixes);
    return std::any_of(each.begin(), each.end(),
                       [&](const std::string& prefix) { return header.starts_with(prefix); });
  };
  if (const std::size_t layer = layer_of(header.substr(0, header.find('/')));
      layer < layers.size()) {
    return layer <= layer_of(folder);
  }
  if (is_any("Recast Detour recastnavigation/")) {
    return folder == "nav" && !is_any("DetourCrowd");
  }
  return !is_any("../") &&
         !(in_simulation && is_any("boost/ google/ throng/v1 spdlog/ sys/socket netinet/ chrono "
                                   "ctime time.h sys/time random hwy/contrib"));
}

Lines bad_includes(const std::string& folder, const std::string& code) {
  Lines found;
  std::istringstream lines(code);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("#include ")) {
      const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
      if (!may_include(folder, header)) {
        found.push_back(header);
      }
    }
  }
  return found;
}

}  // namespace

TEST_CASE("the checks catch what they are for") {
  CHECK(bad_includes("nav", "#include \"motion/crowd.hpp\"\n#include \"core/vec.hpp\"\n") ==
        Lines{"motion/crowd.hpp"});
  CHECK(bad_includes("motion", "#include <DetourNavMesh.h>\n#include <chrono>\n").size() == 2);
  CHECK(bad_includes("net", "#include <chrono>\n#include <boost/asio.hpp>\n").empty());
  CHECK(banned_names("x = std::sin(y) + powf(2, 3); std::normal_distribution<> d;") ==
        Lines{"normal_distribution", "powf(", "sin("});
  CHECK(banned_names("// rand()\nf(\"cos(x)\", '\"', sin_degrees(3), std::sqrt(2));").empty());
}

TEST_CASE("each folder includes only earlier ones, and the simulation makes no banned call") {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("server"))) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") {
      continue;
    }
    ++files;
    const std::string folder = *entry.path().lexically_relative(source_path("server")).begin();
    const std::string code = content::read_file(entry.path());
    INFO(entry.path().string());
    CHECK(layer_of(folder) < layers.size());
    const Lines includes = bad_includes(folder, code);
    const Lines calls = layer_of(folder) <= layer_of("sim") ? banned_names(code) : Lines{};
    CAPTURE(includes, calls);
    CHECK(includes.empty());
    CHECK(calls.empty());
  }
  CHECK(files > 100);
}

// Two such types compile apart, and the linker then mixes up their templates without a word.
TEST_CASE("no two headers of one namespace define types of the same name") {
  std::map<std::string, std::string> homes;
  const std::filesystem::path server = source_path("server");
  for (const auto& file : std::filesystem::recursive_directory_iterator(server)) {
    const std::filesystem::path path = file.path().lexically_relative(server);
    std::istringstream lines(path.extension() == ".hpp" ? content::read_file(file.path()) : "");
    for (std::string line; std::getline(lines, line);) {
      std::string keyword;
      std::string name;
      std::istringstream words(line);
      words >> keyword >> name;
      if (name.starts_with("alignas(")) {
        words >> name;
      }
      if ((line.starts_with("struct ") || line.starts_with("class ")) &&
          line.find('{') != std::string::npos) {
        CAPTURE(name);
        CHECK(homes.try_emplace(*path.begin() / name, path).first->second == path.string());
      }
    }
  }
  CHECK(homes.size() > 300);
}

}  // namespace throng::test
