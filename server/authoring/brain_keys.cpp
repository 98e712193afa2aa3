/// The keys of a brain, and of the kinds of task that have readers of their own.

#include <array>

#include "authoring/schema_terms.hpp"

namespace throng::authoring {
namespace {

using namespace terms;

Key states_key(bool is_required) {
  return {"states", is_required ? some_named(ref("state")) : named(ref("state")),
          "Its states, by name", is_required};
}

Key initial_key() {
  return {"initial", text(), "The one of `states` in which it starts. By default, the first"};
}

std::vector<Record> definition_records() {
  return {{"brain",
           "a brain",
           {{"vars", named(ref("variable")), "Its variables, with their first values"},
            {"aggro", formula(content::any_distance),
             "Metres within which an enemy that it perceives pulls it"},
            {"range", formula(content::any_distance),
             "Metres between bodies from which it fights: 1.5"},
            {"keep_distance", formula(content::any_distance),
             "Metres within which `fight` backs off: 0"},
            {"skills", some(text()), "For archetypes that name none"},
            {"states", some_named(ref("state")), "For a state machine: its states, by name"},
            initial_key(),
            {"tree", either({ref("node"), ref("tree_file")}),
             "For a behaviour tree: its root, or an XML file"},
            {"planner", ref("planner"), "For a planner"},
            {"utility", ref("utility"), "For a choice by scores"},
            {"network", ref("network"), "For a choice by a neural network"}},
           {"states", "tree", "planner", "utility", "network"}},
          {"typed_variable",
           "a variable",
           {{"timer", number(content::any_duration), "Seconds that count down to 0"},
            {"text", either({text(), {{"type", "null"}}}), "Text, whatever it looks like"}},
           {"timer", "text"}},
          {"curve",
           "a response curve",
           {{"input", formula(content::any_number), "The number that goes in", needed},
            {"curve", list(tuple(number(content::any_number), 2), 2),
             "Its corners, as [input, output], with the inputs ascending", needed}}},
          {"run",
           "run",
           {{"brain", text(), "The brain to run", needed},
            {"with", named(ref("expression")),
             "Names in that brain, and the expressions that they stand for"}}}};
}

std::vector<Record> patrol_records() {
  constexpr std::array<std::string_view, 3> modes{"loop", "once", "back_and_forth"};
  const Json seconds = formula(content::any_duration);
  return {
      {"patrol",
       "a patrol",
       {{"stops", ref("stops"), "Each is a point, or a stop's keys", needed},
        {"mode", choice(modes), "What it does after the last"},
        {"pause", seconds, "Seconds that it stands at each"},
        {"speed", formula(content::any_distance), "Metres a second, up to the archetype's speed"},
        {"distance", formula(content::any_distance),
         "Metres short of each at which it has arrived"}}},
      {"stop",
       "a stop",
       {{"at", ref("place"), "Where it is", needed},
        {"do", ref("node"), "What it does there, before its pause"},
        {"pause", seconds, "In place of the patrol's"}}}};
}

std::vector<Record> machine_records() {
  constexpr std::array<std::string_view, 2> results{"success", "failure"};
  const Json history{{"enum", Json::array({"none", "shallow", "deep", false, true})},
                     {"default", "none"}};
  return {{"machine", "a machine", {states_key(needed), initial_key()}},
          {"state",
           "a state",
           {{"do", ref("node"),
             "What it does. By default, what the state round it does, or else `stand`"},
            {"transitions", some(ref("transition")), "Its ways out. The first that holds is taken"},
            {"enter", ref("script"), "Instant actions for when it is entered"},
            {"exit", ref("script"), "Instant actions for when it is left"},
            states_key(false),
            initial_key(),
            {"history", history,
             "Whether it resumes the state that it was last in: one level down, or all the way"},
            {"result", one_word_of(results), "Entering it ends the machine in this way"}}},
          {"transition",
           "a transition",
           {{"on", some(text()), "Events, of which one must have just come"},
            {"when", ref("condition"), "What must hold"},
            {"after", formula(content::any_duration), "Seconds that must have passed in the state"},
            {"every", formula(content::any_duration), "Seconds after which it may fire again"},
            {"to", either({text(), some_named(formula({0, 1e9F}))}),
             "A state, or states with weights. It is needed unless there is a `do`"},
            {"do", ref("script"), "Instant actions for when it fires"}}}};
}

std::vector<Record> planner_records() {
  const Json facts = either({some(text()), some_named({{"type", "boolean"}})});
  return {{"planner",
           "a planner",
           {{"goals", some_named(ref("goal")), "What it wants, by name", needed},
            {"actions", some_named(ref("step")), "What plans are made of, by name", needed},
            {"facts", named(ref("condition")),
             "Names for conditions. Any other fact is a condition that stands for itself"},
            {"idle", ref("node"), "What it does while it has no plan"},
            {"retry", number(2, content::any_duration),
             "Seconds until it tries again an action that failed, or a goal that had no plan"}}},
          {"goal",
           "a goal",
           {{"wants", facts, "Facts, as `[fed, not tired]` or `{fed: true, tired: false}`", needed},
            {"when", ref("condition"), "What must hold for it to be pursued"},
            {"priority", with(formula(content::any_number), "default", 1),
             "The highest is pursued first"}}},
          {"step",
           "a planner's action",
           {{"needs", facts, "The facts that must be so before it"},
            {"gives", facts, "The facts that are so after it", needed},
            {"when", ref("condition"), "What must hold for it to be used"},
            {"cost", with(formula({0.001F, 1e6F}), "default", 1), "The cheapest plan is chosen"},
            {"do", ref("node"), "What it does. By default it succeeds at once"}}}};
}

std::vector<Record> chooser_records() {
  constexpr std::array<std::string_view, 3> activations{"relu", "tanh", "sigmoid"};
  const Key every{"every", number(0.2F, content::any_duration), "Seconds between choices"};
  const Key inertia{"inertia", number(0, {0, content::any_number.most}),
                    "What is added to the score of the option that is running"};
  const Key when{"when", ref("condition"), "What must hold for it to be chosen"};
  const Key work{"do", ref("node"), "What it does. By default, `stand`"};
  const Json numbers = some(formula(content::any_number));
  return {
      {"utility",
       "utility",
       {{"options", some_named(ref("scored_option")), "What it chooses from, by name", needed},
        every,
        inertia}},
      {"scored_option",
       "an option",
       {{"score", numbers, "A number, or a list of them to multiply", needed}, when, work}},
      {"network",
       "a network",
       {{"weights", text(), "A safetensors file", needed},
        {"inputs", numbers, "The numbers that go in, in the order in which it was trained", needed},
        {"options", some_named(ref("network_option")), "One for each output, in order", needed},
        {"activation", choice(activations), "The function between its layers"},
        every,
        inertia}},
      {"network_option", "a network's option", {when, work}}};
}

}  // namespace

std::vector<Key> keys_of_any_node() {
  return {
      {"name", text(), "What the NPC's state is called while this runs"},
      {"if", ref("condition"), "It fails at once unless this holds"},
      {"while", ref("condition"), "It is interrupted, and fails, as soon as this does not hold"},
      {"on_success", ref("script"), "Instant actions for when it succeeds"},
      {"on_failure", ref("script"), "Instant actions for when it fails"},
      {"on_interrupt", ref("script"), "Instant actions for when it is interrupted"}};
}

std::vector<Record> brain_records() {
  std::vector<Record> records;
  for (const auto part :
       {definition_records, patrol_records, machine_records, planner_records, chooser_records}) {
    const std::vector<Record> more = part();
    records.insert(records.end(), more.begin(), more.end());
  }
  return records;
}

}  // namespace throng::authoring
