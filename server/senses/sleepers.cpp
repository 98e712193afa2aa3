#include "senses/sleepers.hpp"

namespace throng::senses {
namespace {

constexpr float least_cell_m = 32;
constexpr float most_cells_across = 512;

auto place_of(std::vector<Sleepers::Sleeper>& cell, Row row) {
  return std::partition_point(cell.begin(), cell.end(),
                              [&](const Sleepers::Sleeper& each) { return each.row < row; });
}

}  // namespace

Sleepers::Sleepers(const Bounds& ground) : low_(flat(ground.low)) {
  const Vec3 size = ground.is_empty() ? Vec3{} : ground.size();
  cells_per_m_ = 1 / std::max(least_cell_m, std::max(size.x, size.z) / most_cells_across);
  columns_ = static_cast<std::size_t>(size.x * cells_per_m_) + 1;
  lines_ = static_cast<std::size_t>(size.z * cells_per_m_) + 1;
}

void Sleepers::add(const Sleeper& sleeper, float radius_m) {
  cells_.resize(columns_ * lines_);
  rosters_.resize(cells_.size());
  const std::size_t cell = cell_of(sleeper.place);
  cells_[cell].insert(place_of(cells_[cell], sleeper.row), sleeper);
  rosters_[cell] |= FactionSet{1} << sleeper.roster;
  widest_m_ = std::max(widest_m_, radius_m);
}

void Sleepers::remove(Row row, Vec2 place) {
  const std::size_t cell = cell_of(place);
  cells_[cell].erase(place_of(cells_[cell], row));
  rosters_[cell] = 0;
  for (const Sleeper& sleeper : cells_[cell]) {
    rosters_[cell] |= FactionSet{1} << sleeper.roster;
  }
}

}  // namespace throng::senses
