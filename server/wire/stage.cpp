#include "wire/stage.hpp"

#include <algorithm>
#include <cmath>

namespace throng::wire {
namespace {

constexpr float strip_m = 8;
constexpr float cell_m = 2;
/// This keeps every residual within 31 bits.
constexpr double max_velocity_steps = 1e6;

}  // namespace

void Stage::set(const Entities& entities, const Keys& keys, Destination destination) {
  entities_ = &entities;
  keys_ = &keys;
  destination_ = std::move(destination);
  ++version_;
  figures_.resize(std::size_t{entities.rows()} + 1);
  details_.resize(entities.rows());
  marks_.resize(entities.rows());
  has_index_ = false;
  by_key_.clear();
  by_id_.clear();
}

void Stage::refresh(Figure& figure, Row row) {
  figure = {.version = version_};
  if (row < entities_->rows() && is_shown(entities_->kind[row])) {
    figure.id = entities_->id[row];
    details_[row] = {pose_of(*entities_, row), traits_of(*entities_, row)};
    figure.traits_hash = hash_of(details_[row].traits);
    figure.place = flat(details_[row].pose.position);
  }
}

void Stage::quantise(Figure& figure, const Pose& pose, float precision_m) {
  const double steps_per_m = 1 / static_cast<double>(precision_m);
  const auto whole = [](double steps) { return static_cast<std::int32_t>(std::lrint(steps)); };
  const auto velocity = [&](float mps) {
    return whole(std::clamp(mps * steps_per_m * (1.0 / velocity_steps), -max_velocity_steps,
                            max_velocity_steps));
  };
  const std::int32_t yaw = whole(pose.yaw) % 360;
  figure.precision_m = precision_m;
  figure.steps = {velocity(pose.velocity.x),
                  velocity(pose.velocity.z),
                  whole(pose.position.x * steps_per_m),
                  whole(pose.position.z * steps_per_m),
                  whole(pose.position.y * steps_per_m),
                  yaw < 0 ? yaw + 360 : yaw};
}

std::uint32_t Stage::new_mark() {
  if (last_mark_ == UINT32_MAX) {
    std::fill(marks_.begin(), marks_.end(), last_mark_ = 0);
  }
  return ++last_mark_;
}

const StripIndex& Stage::index() {
  if (!std::exchange(has_index_, true)) {
    shown_.clear();
    for (Row row = 0; row < entities_->rows(); ++row) {
      if (is_shown(entities_->kind[row])) {
        shown_.push_back(row);
      }
    }
    index_.build(shown_, entities_->position.values(), strip_m, cell_m);
    places_.resize(index_.size());
    for (std::uint32_t slot = 0; slot < index_.size(); ++slot) {
      places_[slot] = flat(entities_->position[index_.row_at(slot)]);
    }
  }
  return index_;
}

void Stage::find_circles(const Interest& interest, std::vector<Area>& circles) {
  circles = interest.areas;
  for (const Escorted& wanted : interest.around) {
    const auto is_meant = [&](Row row) {
      // One that is over a border is not shown, but those around it are.
      const bool is_abroad = row < entities_->rows() && is_mirror(entities_->kind[row]);
      const EntityId id = is_abroad ? entities_->id[row] : figure(row).id;
      return id != EntityId::none && wanted.id.value_or(id) == id &&
             (!wanted.key || *wanted.key == key(row));
    };
    if (!is_meant(wanted.row)) {
      wanted.row = find(wanted);
    }
    if (is_meant(wanted.row)) {
      circles.push_back({flat(entities_->position[wanted.row]), wanted.radius});
    }
  }
}

Row Stage::find(const Escorted& wanted) {
  if (wanted.key) {
    for (Row row = by_key_.empty() ? 0 : entities_->rows(); row < entities_->rows(); ++row) {
      by_key_.try_emplace(key(row), row);
    }
    const auto found = by_key_.find(*wanted.key);
    return found != by_key_.end() ? found->second : no_row;
  }
  if (by_id_.empty()) {
    for (Row row = 0; row < entities_->rows(); ++row) {
      by_id_.emplace_back(entities_->id[row], row);
    }
    std::sort(by_id_.begin(), by_id_.end());
  }
  const auto found = std::lower_bound(by_id_.begin(), by_id_.end(),
                                      std::pair{wanted.id.value_or(EntityId::none), Row{0}});
  return found != by_id_.end() ? found->second : no_row;
}

}  // namespace throng::wire
