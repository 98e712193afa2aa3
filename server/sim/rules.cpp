#include "sim/rules.hpp"

#include "nav/fingerprint.hpp"

namespace throng::sim {

std::uint64_t arithmetic_fingerprint() {
  return nav::fingerprint();
}

}  // namespace throng::sim
