#include "mind/transplant.hpp"

#include <map>

#include "mind/frame.hpp"

namespace throng::mind {
namespace {

void carry_start(const Transplant& move) {
  if (move.old_task().began != no_slot && move.new_task().began != no_slot) {
    move.copy(move.old_task().began, move.new_task().began, words_in<Tick>);
  }
}

void copy_scratch(const Transplant& move) {
  move.copy(move.old_task().scratch, move.new_task().scratch, move.new_task().spec->scratch_words);
}

std::vector<std::string> written_arguments(const Brain& brain, const Task& task) {
  std::vector<std::string> texts;
  for (const Argument& argument :
       std::span(brain.arguments).subspan(task.first_argument, task.argument_count)) {
    texts.push_back(argument.expression.text());
  }
  return texts;
}

}  // namespace

Succession::Succession(const Brain& old_brain, const Brain& new_brain)
    : before(old_brain),
      after(new_brain),
      heirs(before.tasks.size(), no_task),
      is_unedited(before.tasks.size()) {
  std::map<std::uint64_t, TaskIndex> by_key;
  for (std::size_t task = 0; task < after.tasks.size(); ++task) {
    by_key.emplace(after.sources[task].key, static_cast<TaskIndex>(task));
  }
  for (std::size_t task = 0; task < before.tasks.size(); ++task) {
    const auto found = by_key.find(before.sources[task].key);
    if (found != by_key.end() && after.tasks[found->second].spec == before.tasks[task].spec) {
      heirs[task] = found->second;
      is_unedited[task] = written_arguments(before, before.tasks[task]) ==
                          written_arguments(after, after.tasks[found->second]);
    }
  }
}

void Transplant::copy(Slot old_slot, Slot new_slot, Slot words) const {
  for (Slot word = 0; word < words; ++word) {
    note(new_slot + word, recall<std::uint32_t>(old_slot + word));
  }
}

TaskIndex Transplant::heir_of_child(TaskIndex child) const {
  const bool is_child = child < old_task().end && brains.before.tasks[child].parent == from;
  const TaskIndex heir = is_child ? brains.heirs[child] : no_task;
  return heir != no_task && brains.after.tasks[heir].parent == to ? heir : no_task;
}

TaskIndex Transplant::carry_branch(TaskIndex old_top, TaskIndex old_cursor,
                                   TaskIndex new_top) const {
  if (old_cursor < old_top || old_cursor >= brains.before.tasks[old_top].end) {
    return no_task;
  }
  const TaskIndex cursor = brains.heirs[old_cursor];
  if (cursor < new_top || cursor >= brains.after.tasks[new_top].end) {
    return no_task;
  }
  // A new watcher on the way down would have no memory of having started it.
  for (TaskIndex at = cursor; at != new_top;) {
    at = brains.after.tasks[at].parent;
    if (brains.after.tasks[at].spec->run != nullptr) {
      return no_task;
    }
  }
  const Transplant inner{brains, blocks, old_cursor, cursor};
  const auto carry = inner.new_task().spec->carry;
  if (carry == nullptr) {
    copy_scratch(inner);
  } else if (!carry(inner)) {
    return no_task;
  }
  carry_start(inner);
  blocks.running.push_back(cursor);
  for (TaskIndex at = old_cursor; at != old_top;) {
    at = brains.before.tasks[at].parent;
    const TaskIndex heir = brains.heirs[at];
    if (heir >= new_top && heir < cursor && cursor < brains.after.tasks[heir].end) {
      copy_scratch({brains, blocks, at, heir});
      carry_start({brains, blocks, at, heir});
    }
  }
  return cursor;
}

void Transplant::carry_deadline(Slot offset) const {
  const Expression& was = brains.before.arguments[old_task().first_argument].expression;
  const Expression& is = brains.after.arguments[new_task().first_argument].expression;
  Tick due = recall<Tick>(old_task().scratch + offset);
  if (was.is_constant() && is.is_constant()) {
    const Tick later = due + blocks.now.ticks_in(is.code[0].constant);
    due = Tick{raw(later) - std::min(raw(later), blocks.now.ticks_in(was.code[0].constant))};
  }
  note(new_task().scratch + offset, due);
}

void Transplant::carry_kept() const {
  const TaskSpec& spec = *new_task().spec;
  if (spec.carry_kept != nullptr) {
    spec.carry_kept(*this);
  } else {
    copy(old_task().kept, new_task().kept, spec.kept_words);
  }
}

bool carry_child(const Transplant& move) {
  const auto branch = move.recall<Branch>(move.old_task().scratch);
  const TaskIndex child = move.heir_of_child(branch.child);
  copy_scratch(move);
  move.note(move.new_task().scratch,
            child == no_task
                ? Branch{}
                : Branch{child, move.carry_branch(branch.child, branch.cursor, child)});
  return true;
}

}  // namespace throng::mind
