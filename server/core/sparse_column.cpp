#include "core/sparse_column.hpp"

#include <mutex>

namespace throng::inline core {

/// Some are kept, so that a value that comes and goes does not allocate each time.
struct SparseChunks::Spares {
  static constexpr std::size_t most = 256;

  std::mutex mutex;
  std::vector<char*> chunks;
};

SparseChunks::SparseChunks(const void* blank, std::size_t bytes)
    : blank_(static_cast<char*>(const_cast<void*>(blank))),
      bytes_(bytes),
      spares_(std::make_unique<Spares>()) {}

SparseChunks::~SparseChunks() {
  resize(0);
  for (char* spare : spares_->chunks) {
    ::operator delete(spare);
  }
}

void SparseChunks::resize(Row chunks) {
  for (Row chunk = chunks; chunk < chunks_.size(); ++chunk) {
    release(chunk);
  }
  chunks_.resize(chunks, blank_);
}

void SparseChunks::release_if_blank(Row chunk) {
  if (std::memcmp(chunks_[chunk], blank_, bytes_) == 0) {
    release(chunk);
  }
}

char* SparseChunks::fill(Row chunk) {
  void* memory = nullptr;
  if (const std::scoped_lock lock(spares_->mutex); !spares_->chunks.empty()) {
    memory = spares_->chunks.back();
    spares_->chunks.pop_back();
  }
  memory = memory != nullptr ? memory : ::operator new(bytes_);
  return chunks_[chunk] = static_cast<char*>(std::memcpy(memory, blank_, bytes_));
}

void SparseChunks::release(Row chunk) {
  if (chunks_[chunk] == blank_) {
    return;
  }
  if (const std::scoped_lock lock(spares_->mutex); spares_->chunks.size() < Spares::most) {
    spares_->chunks.push_back(chunks_[chunk]);
  } else {
    ::operator delete(chunks_[chunk]);
  }
  chunks_[chunk] = blank_;
}

}  // namespace throng::inline core
