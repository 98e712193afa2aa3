#include "mind/action.hpp"

#include <array>

#include "mind/movement.hpp"

namespace throng::mind {
namespace {

constexpr ActionSpec stand{"stand", "Stands where it is.", {}, [](const Agent&, const Arguments&) {
                             return Status::running;
                           }};

}  // namespace

float Arguments::number(std::size_t index) const {
  const content::Range range = action_.spec->parameters[index].range;
  const double value = content::evaluate(action_.arguments[index].expression, agent_);
  // Written so that NaN, as from 0 / 0, gives the least.
  return value > range.least ? static_cast<float>(std::min<double>(value, range.most))
                             : range.least;
}

Row Arguments::entity(std::size_t index) const {
  const double value = content::evaluate(action_.arguments[index].expression, agent_);
  return value == content::nobody ? no_row : static_cast<Row>(value);
}

std::span<const ActionSpec* const> actions() {
  static constexpr std::array all{&stand, &wander, &move_to, &chase, &flee};
  return all;
}

void reset_action(const Situation& world, Row row) {
  world.minds.status.update(row, Status::running);
  world.minds.step.update(row, 0);
  world.targets.update(row, EntityId::none);
  motion::end_move(world.walkers, row);
  motion::set_tether(world.walkers, row, {});
}

}  // namespace throng::mind
