#include "wire/versions.hpp"

namespace throng::wire {

std::string_view release() {
  return THRONG_RELEASE;
}

}  // namespace throng::wire
