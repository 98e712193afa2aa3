#include "core/sparse_column.hpp"

#include <utility>

namespace throng::inline core {

SparseChunks::SparseChunks(const void* blank, std::size_t bytes)
    : blank_(static_cast<char*>(const_cast<void*>(blank))), bytes_(bytes) {}

SparseChunks::~SparseChunks() {
  resize(0);
}

void SparseChunks::resize(Row chunks) {
  for (Row chunk = chunks; chunk < chunks_.size(); ++chunk) {
    release(chunk);
  }
  chunks_.resize(chunks, blank_);
}

void SparseChunks::release_if_blank(Row chunk) {
  if (chunks_[chunk] != blank_ && std::memcmp(chunks_[chunk], blank_, bytes_) == 0) {
    release(chunk);
  }
}

char* SparseChunks::fill(Row chunk) {
  return chunks_[chunk] = static_cast<char*>(std::memcpy(allocate_chunk(bytes_), blank_, bytes_));
}

void SparseChunks::release(Row chunk) {
  if (chunks_[chunk] != blank_) {
    free_chunk(std::exchange(chunks_[chunk], blank_), bytes_);
  }
}

}  // namespace throng::inline core
