#include "sim/staff.hpp"

#include "mind/decide.hpp"

namespace throng::sim {

void Staff::decide(State& state, Population& population, WorkerPool& pool) {
  const mind::Situation& minds = population.situation();
  mind::Boards& boards = state.boards;
  boards_.clear();
  const auto call = [&](Row row) {
    const Row board = state.minds.squad[row];
    if (boards.is_drilled(board) && (boards_.empty() || boards_.back() != board)) {
      boards_.push_back(board);
    }
  };
  if (!minds.library.squads.empty()) {
    std::for_each(minds.activity.awake.begin(), minds.activity.awake.end(), call);
    std::for_each(minds.activity.dreamers.begin(), minds.activity.dreamers.end(), call);
  }
  std::sort(boards_.begin(), boards_.end());
  boards_.erase(std::unique(boards_.begin(), boards_.end()), boards_.end());
  for (const Row board : boards_) {
    if (boards.mind[board] == no_row) {
      population.add_squad_mind(board);
    }
  }
  mind::prepare_to_decide(minds);
  drillmaster_.drill(minds, state.entities, boards, boards_, pool);
}

}  // namespace throng::sim
