#include "mind/frame.hpp"

#include <utility>

namespace throng::mind {
namespace {

bool is_within(const Brain& brain, TaskIndex top, TaskIndex task) {
  return task >= top && task < brain.tasks[top].end;
}

Turn visit(const Frame& frame, bool is_new) {
  const TaskSpec& spec = *frame.task.spec;
  frame.agent.tell(&Witness::visits, frame.index, is_new);
  if (spec.run == nullptr) {
    if (is_new) {
      frame.note_start();
    }
    return is_new && spec.enter != nullptr ? spec.enter(frame) : Turn{frame.first_child()};
  }
  const Status status = frame.run(is_new);
  if (status != Status::running) {
    frame.agent.stir();
    frame.agent.has_moved_on = true;
    if (spec.stop != nullptr) {
      spec.stop(frame, status);
    }
  }
  return {no_task, status};
}

}  // namespace

// Control only ever passes down or to a later child, so a tick visits no task twice.
Status run_branch(Agent& agent, TaskIndex top, TaskIndex& cursor) {
  const Task* tasks = agent.brain.tasks.data();
  bool is_new = !is_within(agent.brain, top, cursor);
  TaskIndex at = is_new ? top : cursor;
  while (true) {
    Turn turn = visit(Frame(agent, at), is_new);
    while (turn.child == no_task && turn.status != Status::running) {
      agent.tell(&Witness::ends, at, turn.status);
      if (at == top) {
        break;
      }
      const TaskIndex child = std::exchange(at, tasks[at].parent);
      if (const auto after = tasks[at].spec->after) {
        turn = after(Frame(agent, at), child, turn.status);
      }
    }
    if (turn.child == no_task) {
      cursor = turn.status == Status::running ? at : no_task;
      if (turn.status == Status::running && tasks[at].label != StateId::none) {
        agent.label = tasks[at].label;
      }
      return turn.status;
    }
    at = turn.child;
    is_new = true;
  }
}

void halt_branch(Agent& agent, TaskIndex top, TaskIndex cursor) {
  for (TaskIndex at = cursor; is_within(agent.brain, top, at); at = agent.brain.tasks[at].parent) {
    if (const auto stop = agent.brain.tasks[at].spec->stop) {
      stop(Frame(agent, at), Status::running);
    }
  }
}

void run_script(Agent& agent, Script script) {
  for (std::size_t deed = script.begin; deed < script.end; ++deed) {
    Frame(agent, agent.brain.deeds[deed]).run(true);
  }
}

Status Frame::run_child(TaskIndex child) const {
  if (get<Branch>().child != child) {
    halt_child();
  }
  TaskIndex cursor = get<Branch>().cursor;
  const Status status = run_branch(agent, child, cursor);
  put(Branch{child, cursor});
  return status;
}

void Frame::halt_child() const {
  const auto branch = get<Branch>();
  put(Branch{});
  if (is_child(branch.child)) {
    halt_branch(agent, branch.child, branch.cursor);
  }
}

}  // namespace throng::mind
