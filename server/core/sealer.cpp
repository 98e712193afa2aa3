#include "core/sealer.hpp"

#include <array>

#include "core/fetch.hpp"
#include "core/hash.hpp"

namespace throng::inline core {
namespace {

constexpr Row chunks_per_job = 1024;
/// Fewer are hashed in less time than it takes to wake a thread.
constexpr std::size_t least_chunks_to_share = 2048;
/// Changed chunks are scattered, and long out of the cache.
constexpr std::size_t chunks_fetched_ahead = 4;

}  // namespace

void Sealer::rehash(Job& job) {
  ColumnBase& column = *job.column;
  std::array<Row, chunks_per_job> changed;
  std::size_t count = 0;
  for (Row first = job.first_chunk; first < job.end_chunk; first += ColumnBase::chunks_per_group) {
    const RowBlock marked{first, pick_with_bits(&column.marks_[first])};
    if (marked.bits == 0) {
      continue;
    }
    std::fill_n(&column.marks_[first], ColumnBase::chunks_per_group, ColumnBase::Mark::clean);
    column.group_versions_[first / ColumnBase::chunks_per_group] = job.table->version_;
    for (const Row chunk : marked) {
      changed[count] = chunk;
      // The table may have shrunk since.
      count += chunk < job.end_chunk ? 1 : 0;
    }
  }
  const std::size_t size = column.type_.size();
  for (std::size_t place = 0; place < count + chunks_fetched_ahead; ++place) {
    if (place < count) {
      fetch_bytes(column.chunk_bytes(changed[place]), column.chunk_rows_ * size);
      fetch(column.chunks_[changed[place]]);
    }
    if (place < chunks_fetched_ahead) {
      continue;
    }
    const Row chunk = changed[place - chunks_fetched_ahead];
    const std::uint64_t hash = combine(
        column.name_hash_ + chunk,
        hash_bytes(column.chunk_bytes(chunk), column.rows_in(chunk, job.table->rows_) * size));
    job.change += hash - column.chunks_[chunk].hash;
    column.chunks_[chunk] = {hash, job.table->version_};
    column.tidy(chunk);
  }
}

void Sealer::seal(std::span<Table* const> tables, WorkerPool& pool) {
  jobs_.clear();
  std::size_t all_chunks = 0;
  for (Table* table : tables) {
    ++table->version_;
    for (ColumnBase* column : table->columns_) {
      if (!column->has_marks_.load(std::memory_order_relaxed)) {
        continue;
      }
      column->has_marks_.store(false, std::memory_order_relaxed);
      const auto chunks = static_cast<Row>(column->chunks_.size());
      for (Row first = 0; first < chunks; first += chunks_per_job) {
        jobs_.push_back({table, column, first, std::min(chunks, first + chunks_per_job)});
      }
      all_chunks += chunks;
    }
  }
  if (all_chunks < least_chunks_to_share) {
    std::for_each(jobs_.begin(), jobs_.end(), rehash);
  } else {
    pool.run(jobs_.size(), [&](std::size_t number, unsigned) { rehash(jobs_[number]); });
  }
  for (const Job& job : jobs_) {
    job.table->sum_ += job.change;
  }
}

std::uint64_t Sealer::seal(Table& table, WorkerPool& pool) {
  seal(std::array{&table}, pool);
  return table.hash();
}

}  // namespace throng::inline core
