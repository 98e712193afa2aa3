#include "fuzz/targets.hpp"

#include <filesystem>

#include "content/files.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::test {

// A fuzzer that began from what is refused would hardly get past the first check.
TEST_CASE("each fuzz target takes its own seeds") {
  for (const fuzz::Target& target : fuzz::all_targets()) {
    const std::vector<std::string> seeds = target.seeds();
    CAPTURE(target.name);
    CHECK_FALSE(seeds.empty());
    for (std::size_t number = 0; number < seeds.size(); ++number) {
      CAPTURE(number);
      CHECK_NOTHROW(target.take(seeds[number]));
    }
  }
}

}  // namespace throng::test
