#include "core/state_copy.hpp"

#include <cstring>

#include "core/table.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

StateCopy::StateCopy(std::span<Table* const> tables) {
  for (const Table* table : tables) {
    TableImage& image = shape_.emplace_back(TableImage{std::string(table->name()), table->rows()});
    for (const ColumnBase* column : table->columns_) {
      image.fields.push_back({std::string(column->name_), column->type_});
      lay_out(*column);
    }
  }
}

StateCopy::StateCopy(std::span<Table* const> tables, WorkerPool& pool, HugeBlock room)
    : StateCopy(tables) {
  bytes_ = room.size() >= size_ ? std::move(room) : HugeBlock(size_);
  std::vector<const ColumnBase*> columns;
  for (const Table* table : tables) {
    columns.insert(columns.end(), table->columns_.begin(), table->columns_.end());
  }
  pool.run(columns.size(),
           [&](std::size_t number, unsigned) { fill(*columns[number], extents_[number]); });
}

void StateCopy::lay_out(const ColumnBase& column) {
  Extent& extent =
      extents_.emplace_back(Extent{.first_byte = size_,
                                   .chunk_size = column.chunk_rows_ * column.type_.size(),
                                   .first_chunk = are_blank_.size(),
                                   .chunks = column.chunks_.size()});
  are_blank_.resize(extent.first_chunk + extent.chunks);
  const char* blank = column.blank_bytes();
  std::size_t blanks = 0;
  for (Row chunk = 0; blank != nullptr && chunk < extent.chunks; ++chunk) {
    if (column.chunk_bytes(chunk) == blank) {
      are_blank_[extent.first_chunk + chunk] = true;
      ++blanks;
    }
  }
  extent.has_blanks = blanks > 0;
  size_ += extent.chunk_size * (extent.chunks - blanks + (extent.has_blanks ? 1 : 0));
}

void StateCopy::fill(const ColumnBase& column, const Extent& extent) {
  char* to = bytes_.data() + extent.first_byte;
  const auto append = [&](const char* chunk) {
    std::memcpy(to, chunk, extent.chunk_size);
    to += extent.chunk_size;
  };
  if (extent.has_blanks) {
    append(column.blank_bytes());
  }
  for (Row chunk = 0; chunk < extent.chunks; ++chunk) {
    if (!are_blank_[extent.first_chunk + chunk]) {
      append(column.chunk_bytes(chunk));
    }
  }
}

StateImage StateCopy::develop() const {
  StateImage image = shape_;
  auto extent = extents_.begin();
  for (TableImage& table : image) {
    for (FieldImage& field : table.fields) {
      const std::size_t size = table.rows * field.type.size();
      const char* blank = bytes_.data() + extent->first_byte;
      const char* next = blank + (extent->has_blanks ? extent->chunk_size : 0);
      field.bytes.reserve(size);
      for (std::size_t chunk = 0; chunk < extent->chunks; ++chunk) {
        const bool is_blank = are_blank_[extent->first_chunk + chunk];
        field.bytes.append(is_blank ? blank : next,
                           std::min(extent->chunk_size, size - field.bytes.size()));
        next += is_blank ? 0 : extent->chunk_size;
      }
      ++extent;
    }
  }
  return image;
}

}  // namespace throng::inline core
