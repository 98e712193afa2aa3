/// Selection by utility, and by a network: each runs the option that scores highest.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "core/error.hpp"
#include "mind/frame.hpp"
#include "mind/network.hpp"
#include "mind/reading/brain_reader.hpp"
#include "mind/transplant.hpp"

namespace throng::mind {
namespace {

using content::Entry;
using content::Fields;
using content::Node;
using content::Type;

constexpr std::size_t max_options = max_network_width;

float utility_of(const Agent& agent, const Option& option) {
  float product = 1;
  for (const Expression& score : option.scores) {
    product *= clamp_to(agent.evaluate(score).x, {0, content::any_number.most});
    if (product == 0) {
      break;
    }
  }
  return product;
}

/// Null if none is open. Of equals, the first.
const Option* best_option(const Agent& agent, const Chooser& chooser, TaskIndex running) {
  std::array<float, max_options> outputs;
  if (chooser.network) {
    std::array<float, max_network_width> inputs;
    for (std::size_t place = 0; place < chooser.inputs.size(); ++place) {
      // A distance to nobody is infinite, and must not turn every output into NaN.
      inputs[place] = clamp_to(agent.evaluate(chooser.inputs[place]).x, {-1e6F, 1e6F});
    }
    chooser.network->infer({inputs.data(), chooser.inputs.size()},
                           {outputs.data(), chooser.options.size()});
  }
  const Option* best = nullptr;
  float highest = -HUGE_VALF;
  for (std::size_t place = 0; place < chooser.options.size(); ++place) {
    const Option& option = chooser.options[place];
    agent.tell(&Witness::weighs_option, option);
    if (!agent.holds(option.when)) {
      continue;
    }
    const float own = chooser.network ? outputs[place] : utility_of(agent, option);
    const float inertia = option.task == running ? chooser.inertia : 0;
    const float score = own + inertia;
    agent.tell(&Witness::scores, own, inertia);
    if (score > highest && (chooser.network || own > 0)) {
      best = &option;
      highest = score;
    }
  }
  return best;
}

Status run_chooser(const Frame& frame, bool is_new) {
  Agent& agent = frame.agent;
  const Chooser& chooser = agent.brain.choosers[frame.task.detail];
  if (is_new) {
    frame.put(Branch{});
  }
  const TaskIndex running = frame.get<Branch>().child;
  const auto found = std::find_if(chooser.options.begin(), chooser.options.end(),
                                  [&](const Option& each) { return each.task == running; });
  const Option* option = found == chooser.options.end() ? nullptr : &*found;
  if (option == nullptr || agent.has_turn(agent.world.now.ticks_in(chooser.every_s))) {
    const Option* former = std::exchange(option, best_option(agent, chooser, running));
    agent.tell(&Witness::chooses, frame.index, former, option);
  }
  if (option == nullptr) {
    return Status::failed;
  }
  agent.label = option->label;
  return frame.run_child(option->task);
}

Chooser read_options(BrainReader& reader, Fields& fields, TaskIndex task, bool has_scores) {
  Chooser chooser;
  chooser.every_s = fields.number("every", 0.2F, content::any_duration);
  chooser.inertia = fields.number("inertia", 0, {0, content::any_number.most});
  for (const Entry& entry : reader.read_parts(fields, "options", max_options)) {
    Fields own(*entry.body, has_scores ? "an option" : "a network's option", reader.faults());
    Option option{reader.make_part(*entry.name), reader.compile_optional(own, "when", Type::truth)};
    const Node* scores = has_scores ? own.required("score") : nullptr;
    if (scores != nullptr && content::read_list(scores).empty()) {
      reader.faults().error(scores->at, "the score is empty; give a number or an expression");
    }
    for (const Node& score : content::read_list(scores)) {
      option.scores.push_back(reader.compile(score, Type::number));
    }
    const Node* work = own.optional("do");
    option.task = reader.read_part_task(work != nullptr ? *work : scalar_at(option.at, "stand"),
                                        task, option);
    chooser.options.push_back(std::move(option));
  }
  return chooser;
}

void read_utility(BrainReader& reader, const Node& body, TaskIndex task) {
  Fields fields(body, "utility", reader.faults());
  Chooser chooser = read_options(reader, fields, task, true);
  reader.attach(task, reader.brain().choosers, std::move(chooser));
}

void load_network(BrainReader& reader, const Node& file, Activation activation, Chooser& chooser) {
  try {
    chooser.network = reader.context().network(file, activation);
  } catch (const InputError& error) {
    reader.faults().error(file.at, error.what());
    return;
  }
  if (chooser.network->inputs() != chooser.inputs.size() ||
      chooser.network->outputs() != chooser.options.size()) {
    reader.faults().error(
        file.at,
        fmt::format("this network takes {} inputs and scores {} options, but the brain "
                    "gives {} and {}; list them as it was trained, and see that its layers' names "
                    "number them in order",
                    chooser.network->inputs(), chooser.network->outputs(), chooser.inputs.size(),
                    chooser.options.size()));
  }
}

void read_network(BrainReader& reader, const Node& body, TaskIndex task) {
  Fields fields(body, "a network", reader.faults());
  Chooser chooser = read_options(reader, fields, task, false);
  for (const Node& input : content::read_list(fields.required("inputs"))) {
    chooser.inputs.push_back(reader.compile(input, Type::number));
  }
  constexpr std::array<std::string_view, 3> activations{"relu", "tanh", "sigmoid"};
  const auto activation = static_cast<Activation>(fields.choice("activation", activations));
  if (const Node* file = fields.required("weights")) {
    load_network(reader, *file, activation, chooser);
  }
  reader.attach(task, reader.brain().choosers, std::move(chooser));
}

constexpr TaskSpec chooser_kind(std::string_view name, std::string_view help,
                                decltype(TaskSpec::read) read) {
  return {.name = name,
          .help = help,
          .form = Form::brain,
          .run = run_chooser,
          .stop = stop_child,
          .read = read,
          .carry = carry_child,
          .scratch_words = words_in<Branch>,
          .may_doze = true,
          .afterwards = Afterwards::restarts};
}

constexpr std::array chooser_kinds{
    chooser_kind("utility",
                 "Runs the option that scores highest, and ends as that does. It fails while none "
                 "scores above 0.",
                 read_utility),
    chooser_kind("network",
                 "Runs the option that a neural network scores highest, and ends as that does.",
                 read_network)};

}  // namespace

std::span<const TaskSpec> chooser_specs() {
  return chooser_kinds;
}

}  // namespace throng::mind
