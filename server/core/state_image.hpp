/// A copy of state that carries its own schema. Keyframes store it; diff and inspect read it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/field_type.hpp"
#include "core/ids.hpp"

namespace throng::inline core {

struct FieldImage {
  std::string name;
  FieldType type;
  /// The value of every row, in row order.
  std::string bytes;

  bool operator==(const FieldImage&) const = default;
};

struct TableImage {
  std::string name;
  Row rows = 0;
  std::vector<FieldImage> fields;

  bool operator==(const TableImage&) const = default;
};

using StateImage = std::vector<TableImage>;

/// Throws an InputError unless each field has a known type and a value for each row. An image from
/// a file must pass this before the functions below see it.
void check_shape(const TableImage& table);

struct FieldValue {
  std::string field;
  /// A number, a list of numbers in brackets, or text in quotes. Floats keep every digit.
  std::string value;
};

/// Every field of one row.
std::vector<FieldValue> inspect(const TableImage& table, Row row);

struct Difference {
  std::string table;
  /// Empty if the tables differ in their row count, or one is missing.
  std::string field;
  Row row = no_row;
  std::string left;
  std::string right;
};

/// The first table in which two states differ, its lowest such row, and that row's first such
/// field.
std::optional<Difference> first_difference(const StateImage& left, const StateImage& right);

/// One line, such as `entities.yaw, row 7: 90 against 45`.
std::string describe(const Difference& difference);

}  // namespace throng::inline core
