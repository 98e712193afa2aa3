#include "core/bytes.hpp"

#include <fmt/core.h>

#include "core/error.hpp"

namespace throng::inline core {

std::string_view ByteReader::take(std::size_t count, std::size_t item_size, std::string_view what) {
  if (count > remaining() / item_size) {
    fail(fmt::format("the data ends inside {}; it is cut short or damaged", what));
  }
  const std::string_view taken = bytes_.substr(offset_, count * item_size);
  offset_ += taken.size();
  return taken;
}

void ByteReader::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: at byte {}: {}", source_, offset_, cause));
}

}  // namespace throng::inline core
