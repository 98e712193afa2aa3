#include "core/huge_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <new>
#include <utility>

namespace throng::inline core {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
constexpr std::size_t least_region_bytes = 16 * huge_page_bytes;
/// Smaller arrays come from the ordinary heap.
constexpr std::size_t least_array_bytes = std::size_t{32} << 10U;

// AddressSanitizer can guard only what the ordinary heap gives out.
#if defined(__SANITIZE_ADDRESS__)
constexpr bool is_guarded = true;
#elif defined(__has_feature)
constexpr bool is_guarded = __has_feature(address_sanitizer);
#else
constexpr bool is_guarded = false;
#endif

constexpr std::size_t rounded_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

/// Packs arrays into regions of huge pages, so that none is rounded up to a whole page.
class Regions {
 public:
  char* take(std::size_t bytes) {
    bytes = padded(bytes);
    auto gap = std::find_if(gaps_.begin(), gaps_.end(),
                            [&](const auto& each) { return each.second >= bytes; });
    if (gap == gaps_.end()) {
      const std::size_t size = std::max(rounded_up(bytes, huge_page_bytes), least_region_bytes);
      auto* region = static_cast<char*>(::operator new (size, std::align_val_t{huge_page_bytes}));
      ::madvise(region, size, MADV_HUGEPAGE);  // only advice: a refusal costs speed alone
      regions_.emplace(region, size);
      gap = gaps_.emplace(region, size).first;
    }
    const auto [start, size] = *gap;
    if (size > bytes) {
      gaps_.emplace(start + bytes, size - bytes);
    }
    gaps_.erase(gap);
    return start;
  }

  void give_back(char* start, std::size_t bytes) {
    const auto region = std::prev(regions_.upper_bound(start));
    char* end = start + padded(bytes);
    if (const auto after = gaps_.find(end); after != gaps_.end() && !regions_.contains(end)) {
      end += after->second;
      gaps_.erase(after);
    }
    if (auto before = gaps_.lower_bound(start); start != region->first && before != gaps_.begin()) {
      if (--before; before->first + before->second == start) {
        start = before->first;
        gaps_.erase(before);
      }
    }
    const auto from = static_cast<std::size_t>(start - region->first);
    const auto to = static_cast<std::size_t>(end - region->first);
    if (const std::size_t first = rounded_up(from, huge_page_bytes);
        first + huge_page_bytes <= to) {
      ::madvise(region->first + first, to / huge_page_bytes * huge_page_bytes - first,
                MADV_DONTNEED);
    }
    if (to - from == region->second) {
      ::operator delete (region->first, std::align_val_t{huge_page_bytes});
      regions_.erase(region);
    } else {
      gaps_.emplace(start, to - from);
    }
  }

  std::mutex mutex;

 private:
  /// Columns that began a power of two apart would fight over the same sets of the cache.
  static std::size_t padded(std::size_t bytes) {
    return rounded_up(bytes, 2 * cache_line_bytes) + 5 * cache_line_bytes;
  }

  // Sizes by start.
  std::map<char*, std::size_t> regions_;
  std::map<char*, std::size_t> gaps_;
};

/// It has a lock of its own, so that a tick does not wait while another thread frees a world.
class Chunks {
 public:
  char* take(std::size_t bytes) {
    const std::size_t lines = rounded_up(bytes, cache_line_bytes) / cache_line_bytes;
    if (spare_chunks_[lines] == nullptr) {
      constexpr std::size_t per_slab = least_array_bytes / cache_line_bytes;
      char* slab = static_cast<char*>(allocate_pages(per_slab * lines * cache_line_bytes));
      for (std::size_t place = per_slab; place-- > 0;) {
        give_back(slab + place * lines * cache_line_bytes, bytes);
      }
    }
    char* chunk = spare_chunks_[lines];
    spare_chunks_[lines] = *std::launder(reinterpret_cast<char**>(chunk));
    return chunk;
  }

  void give_back(char* chunk, std::size_t bytes) {
    char*& first = spare_chunks_[rounded_up(bytes, cache_line_bytes) / cache_line_bytes];
    new (chunk) char*(first);
    first = chunk;
  }

  std::mutex mutex;

 private:
  /// By their cache lines. Each begins with a pointer to the next.
  std::array<char*, most_chunk_bytes / cache_line_bytes + 1> spare_chunks_{};
};

// These are never destroyed, since a static table may outlive anything.

Regions& regions() {
  static auto* const all = new Regions();
  return *all;
}

Chunks& chunks() {
  static auto* const all = new Chunks();
  return *all;
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (is_guarded || bytes < least_array_bytes) {
    return ::operator new (bytes, std::align_val_t{cache_line_bytes});
  }
  const std::scoped_lock lock(regions().mutex);
  return regions().take(bytes);
}

void free_pages(void* memory, std::size_t bytes) {
  if (is_guarded || bytes < least_array_bytes) {
    ::operator delete (memory, std::align_val_t{cache_line_bytes});
    return;
  }
  const std::scoped_lock lock(regions().mutex);
  regions().give_back(static_cast<char*>(memory), bytes);
}

HugeBlock::HugeBlock(std::size_t size)
    : bytes_(
          static_cast<char*>(size < least_huge_bytes ? ::operator new(size) : allocate_pages(size)),
          Freer{size}) {}

void HugeBlock::Freer::operator()(char* bytes) const {
  if (size < least_huge_bytes) {
    ::operator delete(bytes);
  } else {
    free_pages(bytes, size);
  }
}

char* allocate_chunk(std::size_t bytes) {
  if constexpr (is_guarded) {
    // Not by operator new, where a count of allocations would see what other builds take from a
    // list.
    void* chunk = std::malloc(bytes);
    return chunk != nullptr ? static_cast<char*>(chunk) : throw std::bad_alloc();
  }
  const std::scoped_lock lock(chunks().mutex);
  return chunks().take(bytes);
}

void free_chunk(char* chunk, std::size_t bytes) {
  if constexpr (is_guarded) {
    std::free(chunk);
    return;
  }
  const std::scoped_lock lock(chunks().mutex);
  chunks().give_back(chunk, bytes);
}

}  // namespace throng::inline core
