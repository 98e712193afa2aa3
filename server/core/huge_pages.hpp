/// A vector for large arrays that are read out of order. Once it is large it asks for huge pages,
/// since with small ones nearly every such read also misses the address cache.
#pragma once

#include <cstddef>
#include <vector>

namespace throng::inline core {

/// Aligned to a cache line at least.
void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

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

}  // namespace throng::inline core
