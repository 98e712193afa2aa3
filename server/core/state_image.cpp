#include "core/state_image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace throng::inline core {
namespace {

template <typename Named>
const Named* find_named(const std::vector<Named>& list, const std::string& name) {
  const auto found =
      std::find_if(list.begin(), list.end(), [&](const Named& item) { return item.name == name; });
  return found == list.end() ? nullptr : &*found;
}

std::string format_scalar(Scalar scalar, const char* bytes) {
  if (scalar == Scalar::f32) {
    float number = 0;
    std::memcpy(&number, bytes, sizeof number);
    return fmt::format("{}", number);
  }
  std::uint64_t number = 0;
  std::memcpy(&number, bytes, size_of(scalar));
  return std::to_string(number);
}

std::string format_value(const FieldImage& field, Row row) {
  const FieldType type = field.type;
  const char* bytes = field.bytes.data() + row * type.size();
  if (type.scalar == Scalar::text) {
    const std::string_view padded(bytes, type.count);
    return fmt::format("\"{}\"", padded.substr(0, padded.find('\0')));
  }
  std::string text;
  for (std::size_t index = 0; index < type.count; ++index) {
    text += index == 0 ? "" : ", ";
    text += format_scalar(type.scalar, bytes + index * size_of(type.scalar));
  }
  return type.count == 1 ? text : "[" + text + "]";
}

std::optional<Difference> table_difference(const TableImage& left, const TableImage& right) {
  if (left.rows != right.rows) {
    return Difference{left.name, "", no_row, fmt::format("{} rows", left.rows),
                      fmt::format("{} rows", right.rows)};
  }
  for (const FieldImage& field : right.fields) {
    if (find_named(left.fields, field.name) == nullptr) {
      return Difference{left.name, field.name, no_row, "absent", "present"};
    }
  }
  std::optional<Difference> first;
  for (const FieldImage& field : left.fields) {
    const FieldImage* other = find_named(right.fields, field.name);
    if (other == nullptr || other->type != field.type) {
      return Difference{left.name, field.name, no_row, "present",
                        other == nullptr ? "absent" : "another type"};
    }
    const auto at = std::mismatch(field.bytes.begin(), field.bytes.end(), other->bytes.begin());
    const auto row = static_cast<Row>((at.first - field.bytes.begin()) / field.type.size());
    if (row < (first ? first->row : left.rows)) {
      first = {left.name, field.name, row, format_value(field, row), format_value(*other, row)};
    }
  }
  return first;
}

}  // namespace

void check_shape(const TableImage& table) {
  if (table.rows > 0 && table.fields.empty()) {
    throw InputError(fmt::format("the keyframe is damaged: {} has rows but no fields", table.name));
  }
  for (const FieldImage& field : table.fields) {
    const std::size_t size = field.type.size();
    if (size == 0 || field.bytes.size() % size != 0 || field.bytes.size() / size != table.rows) {
      throw InputError(fmt::format("the keyframe is damaged: {}.{} does not hold {} values",
                                   table.name, field.name, table.rows));
    }
  }
}

std::vector<FieldValue> inspect(const TableImage& table, Row row) {
  std::vector<FieldValue> values;
  if (row < table.rows) {
    for (const FieldImage& field : table.fields) {
      values.push_back({field.name, format_value(field, row)});
    }
  }
  return values;
}

std::optional<Difference> first_difference(const StateImage& left, const StateImage& right) {
  for (const TableImage& table : left) {
    const TableImage* other = find_named(right, table.name);
    if (other == nullptr) {
      return Difference{table.name, "", no_row, "present", "absent"};
    }
    if (auto difference = table_difference(table, *other)) {
      return difference;
    }
  }
  for (const TableImage& table : right) {
    if (find_named(left, table.name) == nullptr) {
      return Difference{table.name, "", no_row, "absent", "present"};
    }
  }
  return std::nullopt;
}

std::string describe(const Difference& difference) {
  return fmt::format("{}{}{}: {} against {}", difference.table,
                     difference.field.empty() ? "" : "." + difference.field,
                     difference.row == no_row ? "" : fmt::format(", row {}", difference.row),
                     difference.left, difference.right);
}

}  // namespace throng::inline core
