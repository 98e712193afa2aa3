#include "sim/mind_check.hpp"

#include "mind/task.hpp"
#include "mind/tasks/speech.hpp"
#include "sim/claims.hpp"

namespace throng::sim {
namespace {

class MindChecker {
 public:
  MindChecker(const State& state, const Content& content)
      : state_(state),
        content_(content),
        library_(content.library),
        memory_(state.memory, state.free_memory),
        contacts_(state.contacts, state.free_contacts),
        trails_(state.trails, state.free_trails),
        members_(state.boards.rows()) {}

  void check() {
    require(state_.plan_budget.rows() == 1, state_.plan_budget, 0, "it must have one row");
    require(state_.boards.rows() > mind::no_squad, state_.boards, 0, "it lacks the world's");
    for (Row row = 0; row < state_.entities.rows(); ++row) {
      check_senses(row);
      if (has_brain(state_.entities.kind[row])) {
        check_thinker(row);
      } else {
        require(state_.minds.squad[row] == mind::no_squad &&
                    state_.minds.asker[row] == mind::no_task && state_.percepts.attention[row] == 0,
                state_.minds, row, "it thinks, but is no NPC");
      }
    }
    check_boards();
    check_post();
    check_plan_queue();
  }

 private:
  const mind::Brain& brain_of(Row row) const {
    return library_.brain_of(state_.entities.archetype[row]);
  }

  void check_senses(Row row) {
    const senses::Percepts& percepts = state_.percepts;
    require(percepts.contacts[row] <= percepts.attention[row] &&
                contacts_.take(percepts.first_contact[row], percepts.attention[row]) &&
                trails_.take(percepts.trail[row], percepts.trail_length[row]) &&
                within(percepts.stealth[row], 0, 1),
            percepts, row, "its contacts or its trail are not its own");
    for (Row place = 0; place < percepts.contacts[row]; ++place) {
      require(is_valid_point(state_.contacts.place[percepts.first_contact[row] + place]), percepts,
              row, "a number is out of range");
    }
    for (Row place = percepts.trail[row]; place - percepts.trail[row] < percepts.trail_length[row];
         ++place) {
      require(is_valid_point(state_.trails.position[place]) &&
                  is_valid_point(at_height(state_.trails.velocity[place], 0)),
              state_.trails, place, "a number is out of range");
    }
  }

  void check_thinker(Row row) {
    const mind::Minds& minds = state_.minds;
    const mind::Brain& brain = brain_of(row);
    const StateId label = state_.entities.state[row];
    require(label == StateId::none || raw(label) < library_.labels.size(), state_.entities, row,
            "its state does not exist");
    require(!is_somebody(state_.entities.kind[row]) ||
                state_.fighters.owner.ids[row] != EntityId::none ||
                state_.entities.faction[row] ==
                    content_.archetypes[raw(state_.entities.archetype[row])].faction,
            state_.entities, row, "its faction is not its archetype's");
    require(is_valid_point(minds.home[row]) && is_valid_point(minds.mark[row]) &&
                within(minds.order_facing[row], -180, motion::no_facing) &&
                minds.order[row] <= mind::OrderKind::hold,
            minds, row, "a number is out of range");
    require(memory_.take(minds.memory[row], brain.words) &&
                (state_.percepts.attention[row] > 0) ==
                    (brain.reads_enemies && state_.wakes.is_asleep[row] == 0),
            minds, row, "its memory does not fit its brain");
    require(minds.asker[row] == mind::no_task || (minds.asker[row] < brain.tasks.size() &&
                                                  mind::is_question(brain.tasks[minds.asker[row]])),
            minds, row, "its question is not one of its brain's");
    require(minds.squad[row] != mind::world_board && minds.squad[row] < members_.size(), minds, row,
            "its squad does not exist");
    members_[minds.squad[row]] +=
        minds.squad[row] == mind::no_squad || state_.entities.kind[row] == EntityKind::squad ? 0
                                                                                             : 1;
  }

  void check_boards() {
    const mind::Boards& boards = state_.boards;
    Claims rows(boards, state_.free_boards);
    for (Row board = 0; board < boards.rows(); ++board) {
      const mind::Board& variables = board == mind::world_board ? library_.world : library_.squad;
      const bool is_used = board <= mind::no_squad || members_[board] > 0;
      require(boards.members[board] == members_[board] &&
                  (!is_used ||
                   (rows.take(board) && memory_.take(boards.memory[board], variables.words))),
              boards, board, "its members or its memory are not its own");
    }
  }

  void check_post() const {
    for (Row place = 0; place < state_.post.rows(); ++place) {
      const mind::Letter letter = state_.post.get(place);
      require(
          raw(letter.event) < library_.events.size() && letter.audience <= mind::Audience::one &&
              is_valid_point(letter.origin) && within(letter.range, 0, 1e9F) &&
              (letter.audience != mind::Audience::allies || letter.group == raw(FactionId::none) ||
               letter.group < content_.factions.names.size()),
          state_.post, place, "it is no event of this world");
    }
  }

  void check_plan_queue() const {
    const mind::PlanQueue& queue = state_.plan_queue;
    for (Row place = 0; place < queue.rows(); ++place) {
      const Row row = queue.row[place];
      require(!state_.entities.holds(row, queue.id[place]) ||
                  (has_brain(state_.entities.kind[row]) &&
                   queue.planner[place] < brain_of(row).tasks.size() &&
                   brain_of(row).tasks[queue.planner[place]].spec == mind::planner_specs().data()),
              queue, place, "it is for no planner");
    }
  }

  const State& state_;
  const Content& content_;
  const mind::Library& library_;
  Claims memory_;
  Claims contacts_;
  Claims trails_;
  /// By board.
  std::vector<std::uint32_t> members_;
};

}  // namespace

void check_minds(const State& state, const Content& content) {
  MindChecker(state, content).check();
}

}  // namespace throng::sim
