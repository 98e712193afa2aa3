/// Memory for large arrays and sparse columns, which are read out of order. It lies in huge pages,
/// since with small ones nearly every such read also misses the address cache.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace throng::inline core {

constexpr std::size_t cache_line_bytes = 64;

/// Aligned to a cache line at least.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

/// Owns memory whose bytes are not set. Only a large block lies in huge pages: small ones come and
/// go by the thousand, and the system would clear a whole page for each.
class HugeBlock {
 public:
  static constexpr std::size_t least_huge_bytes = std::size_t{4} << 20U;

  HugeBlock() = default;
  explicit HugeBlock(std::size_t size);

  char* data() const { return bytes_.get(); }
  std::size_t size() const { return bytes_ ? bytes_.get_deleter().size : 0; }

 private:
  struct Freer {
    std::size_t size;
    void operator()(char* bytes) const;
  };

  std::unique_ptr<char, Freer> bytes_{nullptr, Freer{0}};
};

/// The same for small pieces that come and go. One that is freed is kept for the next of its size.
constexpr std::size_t most_chunk_bytes = 1024;
char* allocate_chunk(std::size_t bytes);
void free_chunk(char* chunk, std::size_t bytes);

template <typename T>
struct HugePageAllocator {
  using value_type = T;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_pages(memory, count * sizeof(T)); }
  bool operator==(const HugePageAllocator&) const = default;
};

template <typename T>
using HugeVector = std::vector<T, HugePageAllocator<T>>;

/// Room that is never used is resident too, in a huge page, so a large one grows by less than a
/// vector would.
template <typename T>
void resize_tightly(HugeVector<T>& values, std::size_t size, const T& initial = {}) {
  if (size > values.capacity()) {
    values.reserve(size + std::max(size / 8, std::min(size, 16384 / sizeof(T))));
  }
  values.resize(size, initial);
}

}  // namespace throng::inline core
