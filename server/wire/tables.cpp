#include "wire/tables.hpp"

#include "throng/v1/tables.pb.h"

namespace throng::wire {

static_assert(raw(Scalar::u8) == v1::SCALAR_U8 && raw(Scalar::u16) == v1::SCALAR_U16 &&
              raw(Scalar::u32) == v1::SCALAR_U32 && raw(Scalar::u64) == v1::SCALAR_U64 &&
              raw(Scalar::f32) == v1::SCALAR_F32 && raw(Scalar::text) == v1::SCALAR_TEXT);

void move_table(TableImage& table, v1::TableImage& out) {
  out.set_name(table.name);
  out.set_rows(table.rows);
  for (FieldImage& field : table.fields) {
    v1::FieldImage& message = *out.add_fields();
    message.set_name(field.name);
    message.set_scalar(static_cast<v1::Scalar>(field.type.scalar));
    message.set_count(field.type.count);
    message.set_values(std::move(field.bytes));
  }
}

TableImage take_table(v1::TableImage& message) {
  TableImage table{message.name(), message.rows(), {}};
  for (v1::FieldImage& field : *message.mutable_fields()) {
    const auto scalar =
        static_cast<Scalar>(v1::Scalar_IsValid(field.scalar()) ? field.scalar() : 0);
    table.fields.push_back(
        {field.name(), {scalar, field.count()}, std::move(*field.mutable_values())});
  }
  return table;
}

}  // namespace throng::wire
