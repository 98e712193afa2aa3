#include "mind/planning.hpp"

#include "mind/tasks/planner.hpp"

namespace throng::mind {

void PlanQueue::add(EntityId asker, Row asker_row, TaskIndex task) {
  const Row place = append_row();
  id.set(place, asker);
  row.set(place, asker_row);
  planner.set(place, task);
}

void serve_plans(const Situation& world, PlanQueue& queue, PlanBudget& budget,
                 std::uint64_t work_per_tick, PlanSearch& search) {
  std::uint64_t spent = budget.debt[0];
  Row served = 0;
  for (; served < queue.rows() && spent < work_per_tick; ++served) {
    if (world.entities.holds(queue.row[served], queue.id[served])) {
      Agent agent(world, queue.row[served]);
      spent += make_plan(Frame(agent, queue.planner[served]), search);
      if (agent.is_squad() && world.activity.spec != nullptr) {
        world.activity.set_alarm(agent.row, world.now.tick);
      } else {
        world.activity.nudge(agent.row, world.now);
      }
    }
  }
  budget.debt.update(0, spent - std::min(spent, work_per_tick));
  queue.drop_front(served);
}

}  // namespace throng::mind
