/// The transfer of squads and roles.
#include "sim/transfer.hpp"

namespace throng::sim {
namespace {

/// A formation or a spacing that the squad's brain chose stays. One that is its kind's follows
/// that.
void carry_squad(const Transfer& transfer, Row board) {
  const mind::Boards& old = transfer.old_state.boards;
  mind::Boards& boards = transfer.state.boards;
  transfer.population.squads().classify(board);
  boards.route.set(board, no_spawner);
  transfer.population.squads().offer_route(board, transfer.heir.spawner(old.route[board]));
  for (const Row member : transfer.minds.musters.of(board)) {
    transfer.population.squads().offer_route(board, transfer.state.origins.spawner[member]);
  }
  if (!boards.is_drilled(board) || !old.is_drilled(board)) {
    return;
  }
  const mind::SquadKind& kind = transfer.old_content.library.squads[old.kind[board]];
  const std::vector<std::string> names = transfer.content.playbook.formation_names();
  const std::size_t formation = content::position_of(
      names, transfer.old_content.playbook.formations[raw(old.formation[board])].name);
  if (old.formation[board] != kind.formation && formation < names.size()) {
    boards.formation.set(board, static_cast<tactics::FormationId>(formation));
  }
  if (old.spacing[board] != kind.spacing_m) {
    boards.spacing.set(board, old.spacing[board]);
  }
}

}  // namespace

void transfer_tactics(const Transfer& transfer) {
  State& state = transfer.state;
  for (Row board = 0; board < state.boards.rows(); ++board) {
    if (state.boards.members[board] > 0) {
      carry_squad(transfer, board);
    }
  }
  for (Row row = 0; row < state.entities.rows(); ++row) {
    if (const std::uint32_t role = state.duties.role[row]; role != 0) {
      state.duties.role.update(
          row, mind::renumber_text(transfer.old_content.library, transfer.content.library, role));
    }
    if (!state.boards.is_drilled(state.minds.squad[row])) {
      state.duties.assign(row, {});
    }
  }
}

}  // namespace throng::sim
