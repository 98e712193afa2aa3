#include "core/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {
namespace {

static_assert(rows_per_job % rows_per_chunk == 0, "a chunk must belong to one job");

/// Hashing is so quick that smaller jobs would cost more to hand out than to do.
constexpr Row rows_per_hash_job = 64 * rows_per_chunk;

}  // namespace

ColumnBase::ColumnBase(Table& table, std::string_view name, FieldType type)
    : name_(name),
      name_hash_(hash_bytes(name)),
      type_(type),
      chunk_rows_(chunk_rows_for(type.size())) {
  table.columns_.push_back(this);
}

void Table::resize(Row rows) {
  if (rows == rows_) {
    return;
  }
  const Row kept = std::min(rows, rows_);
  for (ColumnBase* column : columns_) {
    const Row chunks = (rows + column->chunk_rows_ - 1) / column->chunk_rows_;
    for (std::size_t dropped = chunks; dropped < column->chunks_.size(); ++dropped) {
      sum_ -= column->chunks_[dropped].hash;
    }
    column->resize_values(rows);
    column->chunks_.resize(chunks);
    column->marks_.resize(chunks, ColumnBase::Mark::changed);
    if (kept % column->chunk_rows_ != 0) {
      column->mark_changed(kept / column->chunk_rows_);
    }
  }
  rows_ = rows;
}

Row Table::append_row() {
  resize(rows_ + 1);
  return rows_ - 1;
}

void Table::reset_row(Row row) {
  for (ColumnBase* column : columns_) {
    column->reset_value(row);
  }
}

void Table::copy_row(Row row, const Table& source, Row source_row) {
  assert(name_ == source.name_ && row < rows_ && source_row < source.rows_);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    ColumnBase& column = *columns_[index];
    const std::size_t size = column.type_.size();
    std::memmove(column.bytes() + row * size, source.columns_[index]->bytes() + source_row * size,
                 size);
    column.mark_changed_together(row / column.chunk_rows_);
  }
}

/// Returns what the changed chunks among these rows add to the table's sum.
std::uint64_t Table::rehash(ColumnBase& column, Row first_row, Row end_row) const {
  const std::size_t size = column.type_.size();
  const char* bytes = column.bytes();
  std::uint64_t change = 0;
  const Row step = column.chunk_rows_;
  for (Row row = first_row, index = first_row / step; row < end_row; row += step, ++index) {
    if (column.marks_[index] == ColumnBase::Mark::clean) {
      continue;
    }
    const Row count = std::min(step, end_row - row);
    const std::uint64_t hash =
        combine(column.name_hash_ + index, hash_bytes(bytes + row * size, count * size));
    change += hash - column.chunks_[index].hash;
    column.chunks_[index] = {hash, version_};
    column.marks_[index] = ColumnBase::Mark::clean;
  }
  return change;
}

std::uint64_t Table::seal(WorkerPool& pool) {
  ++version_;
  std::atomic<std::uint64_t> change{0};
  pool.run((rows_ + rows_per_hash_job - 1) / rows_per_hash_job, [&](std::size_t job, unsigned) {
    const Row first = static_cast<Row>(job) * rows_per_hash_job;
    std::uint64_t own = 0;
    for (ColumnBase* column : columns_) {
      own += rehash(*column, first, std::min(rows_, first + rows_per_hash_job));
    }
    change += own;
  });
  sum_ += change;
  return combine(sum_, rows_);
}

void Table::mirror(const Table& source) {
  assert(name_ == source.name_);
  resize(source.rows_);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const ColumnBase& from = *source.columns_[index];
    const std::size_t size = from.type_.size();
    const char* from_bytes = from.bytes();
    char* to_bytes = columns_[index]->bytes();
    for (Row row = 0, chunk = 0; row < rows_; row += from.chunk_rows_, ++chunk) {
      if (from.chunks_[chunk].version > version_) {
        const Row count = std::min(from.chunk_rows_, rows_ - row);
        std::memcpy(to_bytes + row * size, from_bytes + row * size, count * size);
      }
    }
  }
  version_ = source.version_;
}

TableImage Table::capture() const {
  TableImage image{std::string(name_), rows_, {}};
  for (const ColumnBase* column : columns_) {
    const char* bytes = column->bytes();
    image.fields.push_back({std::string(column->name_), column->type_,
                            std::string(bytes, bytes + rows_ * column->type_.size())});
  }
  return image;
}

void Table::restore(const TableImage& image) {
  check_shape(image);
  resize(0);
  resize(image.rows);
  for (const FieldImage& field : image.fields) {
    for (ColumnBase* column : columns_) {
      if (column->name_ != field.name) {
        continue;
      }
      if (column->type_ != field.type) {
        throw InputError(fmt::format(
            "the keyframe holds {}.{} as another type; it is damaged or from a newer version",
            name_, field.name));
      }
      field.bytes.copy(column->bytes(), field.bytes.size());
    }
  }
}

Row FreeRows::take(Table& table) {
  if (rows() == 0) {
    return table.append_row();
  }
  const Row taken = row[rows() - 1];
  resize(rows() - 1);
  return taken;
}

void FreeRows::give_back(Table& table, Row freed) {
  table.reset_row(freed);
  row.set(append_row(), freed);
}

}  // namespace throng::inline core
