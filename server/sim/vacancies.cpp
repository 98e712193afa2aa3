#include "sim/vacancies.hpp"

#include <algorithm>
#include <utility>

namespace throng::sim {

std::uint32_t rank_of(Vec3 point, const Bounds& bounds) {
  constexpr std::uint32_t side = 1U << 15U;
  const float size_m = std::max({bounds.size().x, bounds.size().z, 1.0F});
  const auto step_of = [&](float metres) {
    return static_cast<std::uint32_t>(std::clamp(metres / size_m, 0.0F, 1.0F) * (side - 1));
  };
  std::uint32_t x = step_of(point.x - bounds.low.x);
  std::uint32_t z = step_of(point.z - bounds.low.z);
  std::uint32_t rank = 0;
  for (std::uint32_t half = side / 2; half > 0; half /= 2) {
    const bool is_east = (x & half) != 0;
    const bool is_north = (z & half) != 0;
    rank = rank * 4 + (is_east ? (is_north ? 2 : 3) : (is_north ? 1 : 0));
    if (!is_north) {
      const std::uint32_t mirror = is_east ? side - 1 : 0;
      x = std::exchange(z, x ^ mirror) ^ mirror;
    }
  }
  return rank;
}

Vacancies::Key Vacancies::key_of(Row row) const {
  return {state_.row_ranks.rank[row], row};
}

void Vacancies::index() {
  state_.row_ranks.resize(state_.entities.rows());
  places_.clear();
  for (Row place = 0; place < state_.free_entities.rows(); ++place) {
    places_.emplace(key_of(state_.free_entities.row[place]), place);
  }
}

Row Vacancies::add_row(std::uint32_t rank) {
  const Row row = state_.row_ranks.append_row();
  state_.row_ranks.rank.set(row, rank);
  for (Table* table : state_.entity_tables) {
    table->resize(row + 1);
  }
  return row;
}

Row Vacancies::take_from(Row place) {
  FreeRows& free = state_.free_entities;
  const Row row = free.row[place];
  const Row last = free.row[free.rows() - 1];
  places_[key_of(last)] = place;
  places_.erase(key_of(row));
  free.row.set(place, last);
  free.resize(free.rows() - 1);
  return row;
}

Row Vacancies::take() {
  return places_.empty() ? add_row(0) : take_from(state_.free_entities.rows() - 1);
}

Row Vacancies::take_near(std::uint32_t rank) {
  if (places_.empty()) {
    return add_row(rank);
  }
  if (state_.entities.rows() <= most_rows_in_any_order) {
    return take();
  }
  const auto after = places_.lower_bound({rank, 0});
  const auto before = after == places_.begin() ? after : std::prev(after);
  const bool is_after_nearer =
      after != places_.end() && after->first.first - rank <= rank - before->first.first;
  return take_from(is_after_nearer ? after->second : before->second);
}

void Vacancies::give_back(Row row) {
  for (Table* table : state_.entity_tables) {
    table->reset_row(row);
  }
  const Row place = state_.free_entities.append_row();
  state_.free_entities.row.set(place, row);
  places_.emplace(key_of(row), place);
}

}  // namespace throng::sim
