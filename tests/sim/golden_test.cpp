// One hash for every thread count, vector target, compiler and build type.

#include <hwy/targets.h>

#include <array>

#include "core/hash.hpp"
#include "sim/busy_world.hpp"
#include "sim/rules.hpp"
#include "sim/simulation.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// The golden hash of each rules version, the first first. When a change moves the hash, raise
/// `rules_version` and add a line: logs of earlier versions are out there, so never edit one.
constexpr std::array<std::string_view, 5> golden_hashes{"302d4524ba01f79f", "94aa00659ed03ca9",
                                                        "288f2e5a92e4f769", "e244c0d8a06f72d2",
                                                        "e244c0d8a06f72d2"};
static_assert(golden_hashes.size() == sim::rules_version);

/// Of the libraries that the golden hashes were taken with: Debian 12's, on x86-64.
constexpr std::string_view golden_fingerprint = "179d9884f391c38d";

/// Covers the state at every tick, not just the last.
std::string run(unsigned threads) {
  static const sim::LoadedWorld world = busy_world();
  sim::Simulation simulation(world.content, {threads});
  std::uint64_t hash = simulation.report().hash;
  for (std::uint64_t tick = 1; tick <= 300; ++tick) {
    hash = combine(hash, simulation.step(busy_commands(tick)).hash);
  }
  return to_hex(hash);
}

}  // namespace

TEST_CASE("the busy world gives the golden hash on 1, 2 and 8 threads") {
  INFO("if the fingerprint differs too, the cause is this machine's Recast, Detour or C library");
  CHECK(to_hex(sim::arithmetic_fingerprint()) == golden_fingerprint);
  CHECK(run(GENERATE(1U, 2U, 8U)) == golden_hashes.back());
}

TEST_CASE("the busy world gives the golden hash on each vector target of this machine") {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  CHECK(targets.size() >= 2);
  for (const std::int64_t target : targets) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    CHECK(run(1) == golden_hashes.back());
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace throng::test
