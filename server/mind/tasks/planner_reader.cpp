#include <fmt/core.h>

#include "mind/reading/brain_reader.hpp"
#include "mind/tasks/planner.hpp"

namespace throng::mind {
namespace {

using content::Entry;
using content::Fields;
using content::Node;
using content::Type;

class PlannerReader {
 public:
  PlannerReader(BrainReader& reader, TaskIndex task)
      : reader_(reader), faults_(reader.faults()), task_(task) {}

  Planner read(const Node& body) {
    Fields fields(body, "a planner", faults_);
    for (const Entry& fact : content::read_entries(fields.optional("facts"), "facts", faults_)) {
      add_fact(*fact.name, *fact.body);
    }
    for (const Entry& goal : reader_.read_parts(fields, "goals", max_goals)) {
      read_goal(goal);
    }
    for (const Entry& step : reader_.read_parts(fields, "actions", max_steps)) {
      read_step(step);
    }
    if (const Node* idle = fields.optional("idle")) {
      planner_.idle = reader_.make_part(scalar_at(idle->at, "idle"));
      planner_.idle.task = reader_.read_part_task(*idle, task_, planner_.idle);
    }
    planner_.retry_s = fields.number("retry", 2, content::any_duration);
    return std::move(planner_);
  }

 private:
  /// Its bit; 0 if there are too many.
  Facts add_fact(const Node& name, const Node& reading) {
    if (planner_.facts.size() == max_facts) {
      faults_.error(name.at, fmt::format("a planner may have at most {} facts", max_facts));
      return 0;
    }
    planner_.facts.push_back({name.text, reader_.compile(reading, Type::truth)});
    return Facts{1} << (planner_.facts.size() - 1);
  }

  /// A fact that is not among `facts` is a condition that stands for itself.
  Facts find_fact(const Node& name) {
    for (std::size_t fact = 0; fact < planner_.facts.size(); ++fact) {
      if (planner_.facts[fact].name == name.text) {
        return Facts{1} << fact;
      }
    }
    return add_fact(name, name);
  }

  /// `{fact: true, other: false}`, or `[fact, not other]`.
  Conditions read_conditions(const Node* node) {
    Conditions conditions;
    const auto require = [&](const Node& name, bool value) {
      const Facts fact = find_fact(name);
      if ((conditions.mask & fact) != 0) {
        faults_.error(name.at, fmt::format("'{}' is here twice; remove one", name.text));
      }
      conditions.mask |= fact;
      conditions.values |= value ? fact : 0;
    };
    if (node != nullptr && node->kind == Node::Kind::map) {
      Fields values(*node, "a set of facts", faults_);
      for (const Node& name : node->keys) {
        require(name, values.flag(name.text, true));
      }
      return conditions;
    }
    for (Node name : content::read_list(node)) {
      const bool is_denied = name.text.starts_with("not ") && name.text.rfind(' ') == 3;
      name.text.erase(0, is_denied ? 4 : 0);
      name.at.column += is_denied ? 4 : 0;
      require(name, !is_denied);
    }
    return conditions;
  }

  void read_goal(const Entry& entry) {
    Fields fields(*entry.body, "a goal", faults_);
    planner_.goals.push_back({entry.name->text, entry.name->at,
                              read_conditions(fields.required("wants")),
                              reader_.compile_optional(fields, "when", Type::truth),
                              reader_.compile_number(fields, "priority", 1, content::any_number)});
  }

  void read_step(const Entry& entry) {
    Fields fields(*entry.body, "a planner's action", faults_);
    Step step{reader_.make_part(*entry.name), read_conditions(fields.optional("needs")),
              read_conditions(fields.required("gives")),
              reader_.compile_optional(fields, "when", Type::truth),
              reader_.compile_number(fields, "cost", 1, {0.001F, 1e6F})};
    const Node* work = fields.optional("do");
    step.task = reader_.read_part_task(
        work != nullptr ? *work : map_at("condition", scalar_at(step.at, "true")), task_, step);
    planner_.steps.push_back(std::move(step));
  }

  BrainReader& reader_;
  content::Diagnostics& faults_;
  TaskIndex task_;
  Planner planner_;
};

/// A fact that is the NPC's own variable has just its first value, unless something assigns it.
Prospects first_prospects(const Brain& brain, const Planner& planner,
                          const std::vector<bool>& may_change) {
  Prospects prospects{~Facts{0}, ~Facts{0}};
  for (std::size_t fact = 0; fact < planner.facts.size(); ++fact) {
    for (const Variable& variable : brain.board.variables) {
      if (variable.address == address_of(planner.facts[fact].reading) &&
          !may_change[variable.address.slot] && brain.planners.size() == 1) {
        (variable.initial.x != 0 ? prospects.may_be_false : prospects.may_be_true) &=
            ~(Facts{1} << fact);
      }
    }
  }
  return prospects;
}

}  // namespace

void read_planner(BrainReader& reader, const Node& body, TaskIndex task) {
  Planner planner = PlannerReader(reader, task).read(body);
  reader.attach(task, reader.brain().planners, std::move(planner));
}

void warn_of_goals(const Brain& brain, const std::vector<bool>& may_change,
                   content::Diagnostics& faults) {
  for (const Planner& planner : brain.planners) {
    std::vector<PlanMove> moves;
    moves.reserve(planner.steps.size());
    for (const Step& step : planner.steps) {
      moves.push_back({step.needs, step.gives});
    }
    const Prospects possible = widen(first_prospects(brain, planner, may_change), moves);
    for (const Goal& goal : planner.goals) {
      const bool is_served = std::any_of(moves.begin(), moves.end(), [&](const PlanMove& move) {
        return possible.allow(move.needs) &&
               (move.gives.mask & goal.wants.mask & ~(move.gives.values ^ goal.wants.values)) != 0;
      });
      if (!is_served || !possible.allow(goal.wants)) {
        faults.warning(goal.at, fmt::format("no plan can reach the goal '{}': no action gives what "
                                            "it wants, or none gives what those actions need",
                                            goal.name));
      }
    }
  }
}

}  // namespace throng::mind
