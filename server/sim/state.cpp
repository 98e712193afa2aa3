#include "sim/state.hpp"

namespace throng::sim {

bool is_foreign_or_given(const Globals& globals, EntityId id) {
  return id != EntityId::none &&
         (id <= globals.last_id[0] ||
          (globals.zone[0] != ZoneId::none && id > globals.last_own_id[0] && id <= last_entity_id));
}

void State::restore(const StateImage& image) {
  std::vector<const Table*> restored;
  for (Table* table : tables) {
    for (const TableImage& saved : image) {
      if (saved.name == table->name()) {
        table->restore(saved);
        restored.push_back(table);
      }
    }
  }
  for (Table* table : entity_tables) {
    if (std::find(restored.begin(), restored.end(), table) == restored.end()) {
      table->resize(entities.rows());
    }
  }
}

}  // namespace throng::sim
