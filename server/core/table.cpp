#include "core/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/worker_pool.hpp"

namespace throng::inline core {

static_assert(rows_per_job % rows_per_chunk == 0, "a chunk must belong to one job");

ColumnBase::ColumnBase(Table& table, std::string_view name, FieldType type, bool holds_ticks)
    : name_(name),
      name_hash_(hash_bytes(name)),
      type_(type),
      holds_ticks_(holds_ticks),
      chunk_rows_(chunk_rows_for(type.size())) {
  table.columns_.push_back(this);
}

template <typename T>
T ColumnBase::read(Row row) const {
  T value;
  std::memcpy(&value, chunk_bytes(row / chunk_rows_) + row % chunk_rows_ * sizeof(T), sizeof(T));
  return value;
}

template <typename T>
void ColumnBase::write(Row row, T value) {
  if (read<T>(row) != value) {
    std::memcpy(own_chunk(row / chunk_rows_) + row % chunk_rows_ * sizeof(T), &value, sizeof(T));
    mark_changed(row / chunk_rows_);
  }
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
    const Row groups = (chunks + ColumnBase::chunks_per_group - 1) / ColumnBase::chunks_per_group;
    const auto had = static_cast<Row>(column->chunks_.size());
    column->resize_values(rows);
    column->chunks_.resize(chunks);
    column->group_versions_.resize(groups);
    column->marks_.resize(std::size_t{groups} * ColumnBase::chunks_per_group);
    for (Row chunk = had; chunk < chunks; ++chunk) {
      // Its mark may be left from before the table last shrank.
      column->marks_[chunk] = ColumnBase::Mark::changed;
      column->note_marks();
    }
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

void Table::drop_front(Row count) {
  for (Row row = count; count > 0 && row < rows_; ++row) {
    copy_row(row - count, *this, row);
  }
  resize(rows_ - count);
}

void Table::copy_row(Row row, const Table& source, Row source_row) {
  assert(name_ == source.name_ && row < rows_ && source_row < source.rows_);
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    ColumnBase& column = *columns_[index];
    const std::size_t size = column.type_.size();
    const Row step = column.chunk_rows_;
    char* to = column.own_chunk(row / step) + row % step * size;
    std::memmove(to,
                 source.columns_[index]->chunk_bytes(source_row / step) + source_row % step * size,
                 size);
    column.mark_changed_together(row / step);
  }
}

void Table::rebase(Tick was, Tick is) {
  for (ColumnBase* column : columns_) {
    for (Row row = 0; column->holds_ticks_ && row < rows_; ++row) {
      column->write(row, rebased(column->read<Tick>(row), was, is));
    }
  }
}

void Table::relink(Row row, FunctionRef<Row(EntityId)> find) {
  for (const auto& [ids, rows] : links_) {
    if (const auto id = ids->read<EntityId>(row); id != EntityId::none) {
      rows->write(row, find(id));
    }
  }
}

std::uint64_t Table::hash() const {
  return combine(sum_, rows_);
}

void Table::mirror(const Table& source) {
  assert(name_ == source.name_);
  resize(source.rows_);
  auto same = source.columns_.begin();
  for (ColumnBase* column : columns_) {
    ColumnBase& to = *column;
    while ((*same)->name_hash_ != to.name_hash_) {
      ++same;
    }
    const ColumnBase& from = **same;
    for (Row chunk = 0; chunk < from.chunks_.size(); ++chunk) {
      if (from.group_versions_[chunk / ColumnBase::chunks_per_group] <= version_) {
        chunk += ColumnBase::chunks_per_group - 1;
      } else if (from.chunks_[chunk].version > version_) {
        std::memcpy(to.own_chunk(chunk), from.chunk_bytes(chunk),
                    from.rows_in(chunk, rows_) * from.type_.size());
        to.tidy(chunk);
      }
    }
  }
  version_ = source.version_;
}

TableImage Table::capture() const {
  TableImage image{std::string(name_), rows_, {}};
  for (const ColumnBase* column : columns_) {
    std::string bytes;
    bytes.reserve(rows_ * column->type_.size());
    for (Row chunk = 0; chunk < column->chunks_.size(); ++chunk) {
      bytes.append(column->chunk_bytes(chunk),
                   column->rows_in(chunk, rows_) * column->type_.size());
    }
    image.fields.push_back({std::string(column->name_), column->type_, std::move(bytes)});
  }
  return image;
}

TableImage Table::capture_row(Row row) const {
  TableImage image{std::string(name_), 1, {}};
  for (const ColumnBase* column : columns_) {
    const std::size_t size = column->type_.size();
    const char* bytes =
        column->chunk_bytes(row / column->chunk_rows_) + row % column->chunk_rows_ * size;
    image.fields.push_back({std::string(column->name_), column->type_, {bytes, size}});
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
      const std::size_t size = field.type.size();
      for (Row chunk = 0; chunk < column->chunks_.size(); ++chunk) {
        field.bytes.copy(column->own_chunk(chunk), column->rows_in(chunk, rows_) * size,
                         size * chunk * column->chunk_rows_);
        column->tidy(chunk);
      }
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
