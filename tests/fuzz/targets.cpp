#include "fuzz/targets.hpp"

#include "core/error.hpp"

namespace throng::fuzz {

bool Target::accepts(std::string_view bytes) const {
  try {
    take(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto& some : {content_targets(), map_targets(), stream_targets(), log_targets(),
                           protocol_targets(), scenario_targets()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace throng::fuzz
