/// What all kinds of decision share, and the part of the Tracer that follows behaviour trees.

#include "debug/tracer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "debug/brain_map.hpp"
#include "mind/outline.hpp"
#include "mind/words.hpp"

namespace throng::debug {
namespace {

using mind::TaskIndex;

/// Such as `fight > chase`: the named nodes above it in its tree, and then itself.
std::string branch_name(const mind::Brain& brain, TaskIndex task) {
  const auto own_name = [&](TaskIndex at) {
    return brain.sources[at].name.empty() ? brain.sources[at].callee : brain.sources[at].name;
  };
  std::string name = own_name(task);
  // An `if` or a `while` stands round the node that has the name.
  const mind::TaskSpec& spec = *brain.tasks[task].spec;
  const bool is_wrapper = spec.form == mind::Form::decorator && !own_name(task + 1).empty();
  name = !name.empty() ? name : is_wrapper ? own_name(task + 1) : std::string(spec.name);
  for (TaskIndex at = task; is_in_tree(brain, at);) {
    at = brain.tasks[at].parent;
    if (const std::string outer = own_name(at); !outer.empty() && at != 0) {
      name.insert(0, outer + " > ");
    }
  }
  return name;
}

bool does_something(const mind::TaskSpec& spec) {
  return spec.is_leaf() ? spec.gate == mind::Gate::none : spec.form == mind::Form::brain;
}

std::string verdict_of(mind::Snag snag, float found, float limit) {
  switch (snag) {
    case mind::Snag::no_event:
      return "no such event has come";
    case mind::Snag::too_early:
      return fmt::format("{} s of {} s have passed", phrase(found), phrase(limit));
    case mind::Snag::latched:
      return "it had its chance when its condition became true";
    case mind::Snag::resting:
      return fmt::format("it is ready again in {} s", phrase(found));
    case mind::Snag::stays:
      return "it fired, and leaves the state as it is";
    case mind::Snag::hindered:
      return "a silence or a root rules it out";
    case mind::Snag::no_target:
      return "it has no target";
    case mind::Snag::too_near:
      return fmt::format("the gap of {} is under its {}", metres(found), metres(limit));
    case mind::Snag::too_far:
      return fmt::format("the gap of {} is over its {}", metres(found), metres(limit));
    case mind::Snag::turned_away:
      return fmt::format("the target is {} degrees off", phrase(found));
    case mind::Snag::no_view:
      break;
  }
  return "something solid is in the way";
}

}  // namespace

void Tracer::prepare(const sim::Simulation& simulation) {
  simulation_ = &simulation;
  prelude_.reset();
  if (simulation.report().find(instance_) == nullptr) {
    return;
  }
  const sim::State& state = world().state();
  if (const Row row = row_of(state.entities, npc); row != no_row) {
    was_asleep_ = world().situation().activity.is_asleep(row);
    // Or it would skip the thoughts that repeat its last.
    world().situation().dozes.rouse(row);
    const Row mind = state.boards.mind[state.minds.squad[row]];
    squad = mind == no_row ? EntityId::none : state.entities.id[mind];
  }
}

void Tracer::begins_turn(const mind::Agent& agent) {
  if (!prelude_) {
    prelude_ = Prelude{world().events_so_far(), decisions_.size()};
  }
  std::erase_if(standing_,
                [&](const Traced& each) { return each.is_of_squad == agent.is_squad(); });
  walk_ = choice_ = skills_ = {};
  visits_.clear();
  set_down();
  victim_ = agent.world.combat.fighters.victim[agent.row];
  target_ = agent.world.targets[agent.row];
}

void Tracer::ends_turn(const mind::Agent& agent) {
  end_skills(agent);
  if (!agent.is_squad()) {
    review_fight(agent);
  }
  end_walk(agent);
  set_down();
}

v1::Candidate& Tracer::weigh(Traced& traced, std::string name, const content::Location& at) {
  weighing_ = &traced;
  weighed_ = traced.decision.add_candidates();
  weighed_->set_name(std::move(name));
  weighed_->set_place(place_of(at));
  return *weighed_;
}

void Tracer::evaluates(const mind::Agent& agent, const mind::Expression& expression, Tick epoch,
                       content::Value value) {
  if (weighed_ == nullptr || !expression.source || expression.source->terms.empty()) {
    return;
  }
  const content::Source& source = *expression.source;
  const std::string place = place_of(source.at);
  const auto& checks = weighed_->checks();
  if (std::any_of(checks.begin(), checks.end(), [&](const v1::Check& check) {
        return check.place() == place && check.expression() == source.text;
      })) {
    return;
  }
  v1::Check& check = *weighed_->add_checks();
  check.set_expression(source.text);
  check.set_place(place);
  check.set_result(phrase(world(), value, expression.type));
  for (const content::Term& term : source.terms) {
    read_term(agent, term, epoch, *check.mutable_values());
  }
  if (const v1::Reading& last = *check.values().rbegin();
      last.name() == source.text && last.value() == check.result()) {
    check.mutable_values()->RemoveLast();
  }
}

content::Value Tracer::probe(const mind::Agent& agent, const mind::Expression& expression) {
  const content::Value value = aside(agent).evaluate(expression);
  if (!expression.is_constant()) {
    evaluates(agent, expression, agent.world.now.tick, value);
  }
  return value;
}

void Tracer::read_term(const mind::Agent& agent, const content::Term& term, Tick epoch,
                       Readings& out) {
  const content::Value value = aside(agent).evaluate({term.code, term.type}, epoch);
  if (term.type == content::Type::event) {
    return read_event(agent, index_of(value), out);
  }
  std::string text = phrase(world(), value, term.type);
  if (const content::Instruction& last = term.code.back();
      last.op == content::Op::word && term.text.starts_with("chance")) {
    text += fmt::format(" (drew {})", phrase(mind::draw_of({agent, nullptr, epoch, last.site})));
  }
  add_reading(out, term.text, std::move(text));
  weighing_->variables.insert(term.text);
  if (term.type == content::Type::entity) {
    involve(*weighing_, content::row_of(value));
  }
}

void Tracer::read_event(const mind::Agent& agent, std::size_t event, Readings& out) {
  const mind::EventSlot& slot = agent.brain.events[event];
  const std::string& name = agent.world.library.events[raw(slot.event)];
  const auto record = agent.recall<mind::EventRecord>(slot.slot);
  std::string text = "has never come";
  if (record.at != Tick{}) {
    text = fmt::format("came at tick {}", raw(record.at));
    if (record.source.id() != EntityId::none) {
      text += " from " + name_known(record.source.id());
      involve(*weighing_, row_of(agent.world.entities, record.source.id()));
    }
    text += record.value != 0 ? " with the value " + phrase(record.value) : "";
    weighing_->events[name] = record.at;
  }
  add_reading(out, "event." + name, std::move(text));
}

std::string Tracer::name_known(EntityId id) const {
  const auto found = keys_.find(id);
  return found != keys_.end() && !found->second.empty() ? found->second : name_of(world(), id);
}

void Tracer::involve(Traced& traced, Row row) {
  if (const sim::State& state = world().state(); row != no_row) {
    const EntityId id = state.entities.id[row];
    traced.involved[id] = keys_[id] = key_of(state.entities, state.keys, row);
  }
}

void Tracer::meets(const mind::Agent& /*agent*/, mind::Snag snag, float found, float limit) {
  if (weighed_ != nullptr) {
    weighed_->set_verdict(verdict_of(snag, found, limit));
  }
}

void Tracer::rolls(const mind::Agent& agent, float drawn, std::size_t count,
                   FunctionRef<double(std::size_t)> weight_of, std::size_t chosen) {
  if (weighed_ == nullptr) {
    return;
  }
  std::vector<std::string> names;
  if (weighing_ == &choice_) {
    for (const mind::Destination& destination : transition_->destinations) {
      names.push_back(machine_->states[destination.state].name);
    }
  } else {
    const std::vector<mind::Task>& tasks = agent.brain.tasks;
    const TaskIndex parent = visits_.back().task;
    for (TaskIndex child = parent + 1; child < tasks[parent].end; child = tasks[child].end) {
      names.push_back(branch_name(agent.brain, child));
    }
  }
  double total = 0;
  for (std::size_t place = 0; place < count; ++place) {
    total += weight_of(place);
  }
  std::vector<std::string> shares;
  for (std::size_t place = 0; place < count; ++place) {
    shares.push_back(
        fmt::format("{} {:.3g}%", names[place], total > 0 ? 100 * weight_of(place) / total : 0));
  }
  std::string& roll = *weighing_->decision.mutable_roll();
  roll +=
      fmt::format("{}{}; drew {:.3g} of 100: {}", roll.empty() ? "" : "; then ",
                  fmt::join(shares, ", "), 100 * drawn, chosen < count ? names[chosen] : "none");
}

Traced Tracer::finish(const mind::Agent& agent, Traced& traced, const char* kind,
                      std::string summary, const content::Location& at) {
  if (weighing_ == &traced) {
    set_down();
  }
  Traced done = std::exchange(traced, {});
  done.is_of_squad = agent.is_squad();
  involve(done, agent.row);
  done.squad = agent.world.boards.key[agent.squad()].view();
  done.position = agent.position();
  done.decision.set_tick(raw(agent.world.now.tick));
  done.decision.set_kind(kind);
  done.decision.set_summary(done.is_of_squad ? "its squad " + summary : std::move(summary));
  done.decision.set_place(place_of(at));
  return done;
}

void Tracer::decide(const mind::Agent& agent, Traced& traced, const char* kind, std::string summary,
                    const content::Location& at) {
  decisions_.push_back(finish(agent, traced, kind, std::move(summary), at));
}

void Tracer::stand(const mind::Agent& agent, Traced& traced, const char* kind, std::string summary,
                   const content::Location& at) {
  standing_.push_back(finish(agent, traced, kind, std::move(summary), at));
}

void Tracer::visits(const mind::Agent& agent, TaskIndex task, bool is_new) {
  end_skills(agent);
  const mind::Brain& brain = agent.brain;
  const TaskIndex parent = brain.tasks[task].parent;
  if (is_new && parent != mind::no_task && mind::planner_of(brain, parent) != nullptr) {
    for (const mind::Part* part : mind::parts_of(brain, parent)) {
      if (Traced step; part->task == task) {
        decide(agent, step, "step", "takes the step " + part->name, part->at);
      }
    }
  }
  // A gate that is open is followed by a visit of the same task.
  if (visits_.empty() || visits_.back().task != task) {
    visits_.push_back({task, is_new});
    weigh(walk_, branch_name(brain, task), brain.sources[task].at);
  }
}

void Tracer::ends(const mind::Agent& agent, TaskIndex task, mind::Status status) {
  const auto visit = std::find_if(visits_.rbegin(), visits_.rend(),
                                  [&](const Visit& each) { return each.task == task; });
  if (visit != visits_.rend()) {
    visit->status = status;
    v1::Candidate& candidate =
        *walk_.decision.mutable_candidates(static_cast<int>(visits_.rend() - visit) - 1);
    candidate.set_verdict(status == mind::Status::done ? "succeeded" : "failed");
    if (const auto& skills = skills_.decision.candidates(); skills.size() == 1) {
      candidate.mutable_checks()->MergeFrom(skills[0].checks());
      *candidate.mutable_verdict() += skills[0].verdict().empty() ? "" : ": " + skills[0].verdict();
    }
  }
  end_skills(agent);
  set_down();
}

void Tracer::end_walk(const mind::Agent& agent) {
  const mind::Brain& brain = agent.brain;
  std::vector<std::string> begun;
  std::vector<std::string> kept;
  TaskIndex last = 0;
  google::protobuf::RepeatedPtrField<v1::Candidate> telling;
  for (std::size_t place = 0; place < visits_.size(); ++place) {
    const Visit& visit = visits_[place];
    v1::Candidate& candidate = *walk_.decision.mutable_candidates(static_cast<int>(place));
    if (!is_in_tree(brain, visit.task)) {
      continue;
    }
    const bool acts =
        does_something(*brain.tasks[visit.task].spec) && brain.sources[visit.task].callee.empty();
    if (acts && (visit.is_new ? visit.status != mind::Status::failed
                              : visit.status == mind::Status::running)) {
      (visit.is_new ? begun : kept).push_back(candidate.name());
      candidate.set_is_chosen(true);
      last = visit.is_new || begun.empty() ? visit.task : last;
    }
    // An open gate is evaluated again by the condition that it stands for.
    const bool is_open_gate = brain.tasks[visit.task].spec->gate == mind::Gate::first_child &&
                              visit.status != mind::Status::failed;
    if (acts || (candidate.checks_size() > 0 && !is_open_gate)) {
      *telling.Add() = std::move(candidate);
    }
  }
  walk_.decision.mutable_candidates()->Swap(&telling);
  if (!begun.empty()) {
    decide(agent, walk_, "branch", fmt::format("begins {}", fmt::join(begun, ", then ")),
           brain.sources[last].at);
  } else if (walk_.decision.candidates_size() > 0) {
    stand(agent, walk_, "branch",
          kept.empty() ? "begins no branch" : fmt::format("keeps to {}", fmt::join(kept, " and ")),
          brain.sources[last].at);
  }
}

}  // namespace throng::debug
