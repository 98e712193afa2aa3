#include "scenario/input.hpp"

#include "scenario/command_reader.hpp"

namespace throng::scenario {
namespace {

constexpr float default_walk_speed_mps = 4;

Walk read_walk(const content::Node& node, content::Diagnostics& faults) {
  content::Fields fields(node, "a walk", faults);
  Walk walk;
  if (const content::Node* key = fields.required("key")) {
    walk.key = content::read_text(*key, "key", faults);
  }
  if (const content::Node* from = fields.optional("from")) {
    walk.from = content::read_point(*from, "from", faults);
  }
  if (const content::Node* to = fields.required("to")) {
    const bool is_route = !to->items.empty() && to->items[0].kind == content::Node::Kind::list;
    for (const content::Node& point : is_route ? std::span(to->items) : std::span(to, 1)) {
      walk.points.push_back(content::read_point(point, "to", faults));
    }
  }
  walk.speed_mps = fields.number("speed", default_walk_speed_mps, {0.001F, max_coordinate_m});
  return walk;
}

void read_schedule(content::Fields& fields, Timeline& timeline, Input& input) {
  input.begin = timeline.read_at(fields).value_or(0);
  input.period = timeline.read_period(fields, "every");
  if (const std::optional<double> until = timeline.read_time(fields, "until")) {
    input.until = nearest_tick(*until);
    if (!input.period || *until < input.begin) {
      fields.faults().error(fields.optional("until")->at,
                            "'until' needs 'every', and may not come before 'at'");
    }
  }
}

void note_key(const content::Node& action, Vocabulary& vocabulary) {
  if (const content::Node* key = action.find("key")) {
    const content::Node* archetype = action.find("archetype");
    vocabulary.add_key(key->text, archetype != nullptr ? archetype->text : "");
  }
}

}  // namespace

Input read_input(const content::Node& node, Timeline& timeline, Vocabulary& vocabulary,
                 content::Diagnostics& faults) {
  content::Fields fields(node, "an input", faults);
  Input input{node.at};
  const WrittenCommand written = read_command(fields);
  const content::Node* walk = fields.optional("walk");
  read_schedule(fields, timeline, input);
  if ((walk == nullptr) == (written.action == nullptr)) {
    faults.error(node.at, "an input needs one command, such as 'spawn', or one 'walk'");
  } else if (walk != nullptr) {
    if (const content::Node* instance = node.find("instance")) {
      faults.error(instance->at, "a walk is in the main world; remove 'instance'");
    }
    input.action = read_walk(*walk, faults);
    note_key(*walk, vocabulary);
  } else if (node.find("reload") != nullptr) {
    faults.error(written.action->at,
                 "a scenario cannot reload, as its expectations are read against one world; use "
                 "`throng run --inputs`");
  } else {
    input.action = written.command;
    if (const content::Node* refused = fields.optional("refused")) {
      input.refusal = content::read_text(*refused, "refused", faults);
    } else {
      note_key(*written.action, vocabulary);
    }
  }
  return input;
}

}  // namespace throng::scenario
