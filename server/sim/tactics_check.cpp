#include "sim/tactics_check.hpp"

#include <set>

#include "mind/tasks/positioning.hpp"
#include "sim/claims.hpp"

namespace throng::sim {
namespace {

void check_tactician(const State& state, const Content& content, Row row) {
  const EntityKind kind = state.entities.kind[row];
  require((state.wakes.is_asleep[row] == 0 && state.wakes.skips[row] == 0) ||
              (kind == EntityKind::npc && content.activity),
          state.wakes, row, "it sleeps, but cannot");
  const mind::Duties& duties = state.duties;
  require(duties.role[row] <= mind::other_text && duties.errand[row] <= mind::Errand::retreat &&
              within(length(duties.point[row]), 0, 1e6F) &&
              within(length(duties.velocity[row]), 0, 1e6F) &&
              within(duties.speed[row], 0, motion::max_speed_mps) &&
              within(duties.within[row], 0, 1e6F) && within(duties.stand_off[row], 0, 1000),
          duties, row, "a number is out of range");
  const mind::TaskIndex seeker = state.stations.seeker[row];
  const mind::Brain* brain =
      has_body(kind) ? &content.library.brain_of(state.entities.archetype[row]) : nullptr;
  require((seeker == mind::no_task || (brain != nullptr && seeker < brain->tasks.size() &&
                                       mind::is_position_query(brain->tasks[seeker]))) &&
              state.stations.query[row] <= mind::Status::failed,
          state.stations, row, "its query is not one of its brain's");
  require((kind == EntityKind::squad) ==
                  (has_brain(kind) && content.archetypes[raw(state.entities.archetype[row])].kind ==
                                          EntityKind::squad) &&
              (kind != EntityKind::squad || (state.boards.mind[state.minds.squad[row]] == row &&
                                             state.minds.order[row] == mind::OrderKind::none)),
          state.entities, row, "it is a squad's, or is not, against its archetype or its squad");
}

void check_squad(const State& state, const Content& content, Row board) {
  const mind::Boards& boards = state.boards;
  const auto is_own = [&](Row row) {
    return row < state.entities.rows() && state.minds.squad[row] == board;
  };
  const Row leader = boards.leader[board];
  const Row self = boards.mind[board];
  const bool has_kind =
      boards.members[board] > 0 && boards.kind[board] < content.library.squads.size();
  require((boards.members[board] > 0 ? is_own(leader) && has_body(state.entities.kind[leader])
                                     : leader == no_row) &&
              has_kind == boards.is_drilled(board) &&
              (self == no_row || (has_kind && is_own(self) &&
                                  state.entities.archetype[self] ==
                                      content.library.squads[boards.kind[board]].archetype)),
          boards, board, "its leader, its kind or its brain is not its own");
  require(raw(boards.formation[board]) < content.playbook.formations.size() &&
              within(boards.spacing[board], 0, mind::any_spacing.most) &&
              within(boards.heading[board], -180, 180),
          boards, board, "a number is out of range");
}

void check_pages(const State& state, const Content& content) {
  Claims claims(state.influence, state.free_influence);
  std::set<std::uint64_t> keys;
  for (Row row = 0; row < state.influence.rows(); ++row) {
    const std::uint64_t packed = state.influence.key[row];
    const tactics::PageKey key = tactics::PageKey::of(packed);
    require(
        packed == 0 || (claims.take(row) && keys.insert(packed).second && key.packed() == packed &&
                        raw(key.layer) < content.playbook.layers.size() &&
                        key.plane <= tactics::Plane::gathering),
        state.influence, row, "it is no page of this world's layers");
  }
}

}  // namespace

void check_tactics(const State& state, const Content& content) {
  require(state.station_budget.rows() == 1, state.station_budget, 0, "it must have one row");
  for (Row row = 0; row < state.entities.rows(); ++row) {
    check_tactician(state, content, row);
  }
  for (Row board = 0; board < state.boards.rows(); ++board) {
    check_squad(state, content, board);
  }
  check_pages(state, content);
}

}  // namespace throng::sim
