/// Reading and writing plain values as little-endian bytes, with every read checked.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace throng::inline core {

static_assert(std::endian::native == std::endian::little, "stored formats are little-endian");

template <typename T>
std::string_view bytes_of(std::span<const T> values) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename T>
void append_value(std::string& out, const T& value) {
  out += bytes_of(std::span<const T>(&value, 1));
}

/// Takes values from the front of some bytes. Running out throws an InputError.
class ByteReader {
 public:
  /// `source` names the bytes in errors. In each call, `what` names the part being read.
  ByteReader(std::string_view bytes, std::string source)
      : bytes_(bytes), source_(std::move(source)) {}

  std::string_view take(std::size_t count, std::size_t item_size, std::string_view what);

  template <typename T>
  T value(std::string_view what) {
    static_assert(std::is_trivially_copyable_v<T>);
    T result{};
    std::memcpy(static_cast<void*>(&result), take(1, sizeof(T), what).data(), sizeof(T));
    return result;
  }

  template <typename T>
  std::vector<T> values(std::size_t count, std::string_view what) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::string_view taken = take(count, sizeof(T), what);
    std::vector<T> result(count);
    taken.copy(reinterpret_cast<char*>(result.data()), taken.size());
    return result;
  }

  std::size_t remaining() const { return bytes_.size() - offset_; }

  /// Throws an InputError that names the source and the current offset.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string_view bytes_;
  std::string source_;
  std::size_t offset_ = 0;
};

}  // namespace throng::inline core
