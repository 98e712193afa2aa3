#include "sim/squads.hpp"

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
}

Row Squads::find(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? no_row : found->second;
}

void Squads::join(Row entity, std::string_view key) {
  if (key.empty()) {
    return;
  }
  const auto [place, is_new] = by_key_.try_emplace(std::string(key));
  if (is_new) {
    place->second = state_.free_boards.take(state_.boards);
    state_.boards.key.set(place->second, Text<max_key_bytes>::from(key));
    give_memory(place->second);
  }
  ++state_.boards.members.edit(place->second);
  state_.minds.squad.set(entity, place->second);
}

void Squads::leave(Row entity) {
  const Row board = state_.minds.squad[entity];
  state_.minds.squad.update(entity, mind::no_squad);
  if (board != mind::no_squad && --state_.boards.members.edit(board) == 0) {
    by_key_.erase(std::string(state_.boards.key[board].view()));
    state_.free_memory.give_back(state_.memory, state_.boards.memory[board],
                                 minds_.library.squad.words);
    state_.free_boards.give_back(state_.boards, board);
  }
}

}  // namespace throng::sim
