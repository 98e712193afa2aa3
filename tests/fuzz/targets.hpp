/// What `./run deep fuzz` feeds with bytes. Each target goes on to use what it has parsed, since a
/// check that is missing shows only then.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::fuzz {

struct Target {
  std::string_view name;
  /// It refuses bytes by throwing an InputError. Any other exception is a fault.
  void (*take)(std::string_view bytes);
  /// Inputs that it does not refuse, for a fuzzer to start from.
  std::vector<std::string> (*seeds)();

  bool accepts(std::string_view bytes) const;
};

std::vector<Target> all_targets();

std::vector<Target> content_targets();
std::vector<Target> map_targets();
std::vector<Target> stream_targets();
std::vector<Target> log_targets();
std::vector<Target> protocol_targets();
std::vector<Target> scenario_targets();

}  // namespace throng::fuzz
