#include "core/huge_pages.hpp"

#include <sys/mman.h>

#include <new>

namespace throng::inline core {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
constexpr std::size_t cache_line_bytes = 64;

std::size_t alignment_for(std::size_t bytes) {
  return bytes >= huge_page_bytes / 4 ? huge_page_bytes : cache_line_bytes;
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
  void* memory = ::operator new (rounded, std::align_val_t{alignment});
  if (alignment == huge_page_bytes) {
    ::madvise(memory, rounded, MADV_HUGEPAGE);  // only advice: a refusal costs speed alone
  }
  return memory;
}

void free_pages(void* memory, std::size_t bytes) {
  ::operator delete (memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace throng::inline core
