#include "sim/squads.hpp"

#include <algorithm>
#include "mind/blackboard.hpp"

namespace throng::sim {

void Squads::give_memory(Row board) {
  const mind::Board& variables =
      board == mind::world_board ? minds_.library.world : minds_.library.squad;
  state_.boards.memory.set(board, state_.free_memory.take(state_.memory, variables.words));
  mind::write_initial(minds_, state_.boards.memory[board], variables);
}

void Squads::start() {
  give_memory(mind::world_board);
  give_memory(mind::no_squad);
}

void Squads::index() {
  for (Row board = 0; board < state_.boards.rows(); ++board) {
    if (state_.boards.members[board] > 0) {
      by_key_.emplace(state_.boards.key[board].view(), board);
    }
  }
  minds_.musters.members.resize(state_.boards.rows());
  for (Row row = 0; row < state_.entities.rows(); ++row) {
    if (const Row board = state_.minds.squad[row];
        board != mind::no_squad && has_body(state_.entities.kind[row])) {
      minds_.musters.members[board].insert(place_of(row, board), row);
    }
  }
}

Row Squads::find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? no_row : found->second;
}

std::vector<Row>::iterator Squads::place_of(Row entity, Row board) {
  std::vector<Row>& members = minds_.musters.members[board];
  return std::partition_point(members.begin(), members.end(), [&](Row other) {
    return state_.entities.id[other] < state_.entities.id[entity];
  });
}

void Squads::classify(Row board) {
  mind::Boards& boards = state_.boards;
  const std::string_view key = boards.key[board].view();
  const std::vector<mind::SquadKind>& kinds = minds_.library.squads;
  const auto kind = std::find_if(kinds.begin(), kinds.end(), [&](const mind::SquadKind& each) {
    return each.name == mind::kind_in(key);
  });
  const bool is_drilled = kind != kinds.end();
  boards.kind.update(
      board, is_drilled ? static_cast<std::uint16_t>(kind - kinds.begin()) : mind::Boards::no_kind);
  boards.formation.update(board, is_drilled ? kind->formation : tactics::FormationId::none);
  boards.spacing.update(board, is_drilled ? kind->spacing_m : 0);
}

void Squads::join(Row entity, std::string_view key, std::uint32_t role) {
  state_.duties.role.update(entity, role);
  if (key.empty()) {
    return;
  }
  mind::Boards& boards = state_.boards;
  const auto [place, is_new] = by_key_.try_emplace(std::string(key));
  if (is_new) {
    place->second = state_.free_boards.take(boards);
    minds_.musters.members.resize(boards.rows());
    boards.key.set(place->second, Text<max_key_bytes>::from(key));
    give_memory(place->second);
    classify(place->second);
  }
  const Row board = place->second;
  ++boards.members.edit(board);
  state_.minds.squad.set(entity, board);
  minds_.musters.members[board].insert(place_of(entity, board), entity);
  // Once the squad has thought, one who is meant to lead must first rejoin it.
  const auto rank = [&](Row row) {
    return std::pair(state_.duties.role[row] != mind::leader_role, state_.entities.id[row]);
  };
  if (is_new || (boards.mind[board] == no_row && rank(entity) < rank(boards.leader[board]))) {
    boards.leader.set(board, entity);
    boards.heading.set(board, state_.entities.yaw[entity]);
  }
  offer_route(board, state_.origins.spawner[entity]);
}

void Squads::offer_route(Row board, std::uint32_t spawner) {
  if (spawner < state_.boards.route[board] && !minds_.library.routes[spawner].empty()) {
    state_.boards.route.set(board, spawner);
  }
}

Row Squads::leave(Row entity) {
  mind::Boards& boards = state_.boards;
  const Row board = state_.minds.squad[entity];
  if (board == mind::no_squad) {
    return no_row;
  }
  state_.minds.squad.set(entity, mind::no_squad);
  state_.duties.assign(entity, {});
  if (entity == boards.mind[board]) {
    boards.mind.set(board, no_row);
    return no_row;
  }
  std::vector<Row>& members = minds_.musters.members[board];
  members.erase(place_of(entity, board));
  if (--boards.members.edit(board) > 0) {
    const auto chief = std::find_if(members.begin(), members.end(), [&](Row row) {
      return state_.duties.role[row] == mind::leader_role;
    });
    if (boards.leader[board] == entity) {
      boards.leader.set(board, chief != members.end() ? *chief : members.front());
    }
    return no_row;
  }
  const Row orphan = boards.mind[board];
  if (orphan != no_row) {
    state_.minds.squad.set(orphan, mind::no_squad);
  }
  by_key_.erase(std::string(boards.key[board].view()));
  state_.free_memory.give_back(state_.memory, boards.memory[board], minds_.library.squad.words);
  state_.free_boards.give_back(boards, board);
  return orphan;
}

}  // namespace throng::sim
