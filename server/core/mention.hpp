/// An entity as it was when it was noted down.
#pragma once

#include "core/entities.hpp"

namespace throng::inline core {

struct Mention {
  EntityId id = EntityId::none;
  Row row = no_row;

  static Mention of(const Entities& entities, Row row) {
    return {row == no_row ? EntityId::none : entities.id[row], row};
  }

  /// no_row if it has gone.
  Row find(const Entities& entities) const { return entities.holds(row, id) ? row : no_row; }

  bool operator==(const Mention&) const = default;
};

/// Two columns that hold a mention for each row: `name`, and `row_name`.
template <template <typename> typename Kind = SparseColumn>
struct Mentions {
  Mentions(Table& table, std::string_view name, std::string_view row_name)
      : ids(table, name), rows(table, row_name, no_row) {
    table.declare_link(ids, rows);
  }

  Mention operator[](Row row) const { return {ids[row], rows[row]}; }

  void update(Row row, Mention mention) {
    ids.update(row, mention.id);
    rows.update(row, mention.row);
  }

  Kind<EntityId> ids;
  Kind<Row> rows;
};

}  // namespace throng::inline core
