// libFuzzer's way in. $THRONG_FUZZ_TARGET names the target; without it, all are listed. The seeds
// are written to the folder $THRONG_FUZZ_SEEDS, if that is set.

#include <fmt/core.h>
#include <google/protobuf/stubs/logging.h>

#include <cstdint>
#include <cstdlib>

#include "content/files.hpp"
#include "core/hash.hpp"
#include "fuzz/targets.hpp"

namespace {

throng::fuzz::Target choose_target() {
  const char* name = std::getenv("THRONG_FUZZ_TARGET");
  for (const throng::fuzz::Target& target : throng::fuzz::all_targets()) {
    if (name == nullptr) {
      fmt::print("{}\n", target.name);
    } else if (target.name == name) {
      return target;
    }
  }
  if (name != nullptr) {
    fmt::print(stderr, "there is no fuzz target named '{}'\n", name);
  }
  std::exit(name == nullptr ? 0 : 2);
}

const throng::fuzz::Target& chosen() {
  static const throng::fuzz::Target target = choose_target();
  return target;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  google::protobuf::SetLogHandler(nullptr);
  const char* folder = std::getenv("THRONG_FUZZ_SEEDS");
  for (const std::string& seed : chosen().seeds()) {
    if (folder != nullptr) {
      throng::content::write_file(
          fmt::format("{}/{}", folder, throng::to_hex(throng::hash_bytes(seed))), seed);
    }
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen().accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
