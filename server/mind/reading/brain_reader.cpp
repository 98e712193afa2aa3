#include "mind/reading/brain_reader.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "mind/reading/layout.hpp"

namespace throng::mind {
namespace {

using content::Entry;
using content::Fields;
using content::Node;

/// These count each copy of a brain that is run.
constexpr std::size_t max_tasks = 16384;
constexpr std::size_t max_tasks_in_world = 1U << 20U;
constexpr std::size_t max_task_depth = 128;

constexpr std::array<std::string_view, 5> kinds_of_brain{"states", "tree", "planner", "utility",
                                                         "network"};

/// A copy of the map without these keys.
Node without(Node map, std::initializer_list<std::string_view> keys) {
  for (auto place = static_cast<std::ptrdiff_t>(map.keys.size()); place-- > 0;) {
    if (std::find(keys.begin(), keys.end(), map.keys[place].text) != keys.end()) {
      map.keys.erase(map.keys.begin() + place);
      map.items.erase(map.items.begin() + place);
    }
  }
  return map;
}

void add_entry(Node& map, std::string_view key, Node value) {
  map.keys.push_back(scalar_at(value.at, key));
  map.items.push_back(std::move(value));
}

/// The decorator that the node's outermost common key is short for, if it has one.
std::optional<Node> unwrap(const Node& node) {
  for (const auto& [key, kind] : {std::pair{"if", "precondition"}, std::pair{"while", "guard"}}) {
    if (const Node* condition = node.find(key)) {
      Node body = map_at("condition", *condition);
      add_entry(body, "do", without(node, {key}));
      return map_at(kind, std::move(body));
    }
  }
  Node body = map_at("do", Node{Node::Kind::empty, node.at});
  for (const std::string_view key : {"on_success", "on_failure", "on_interrupt"}) {
    if (const Node* script = node.find(key)) {
      add_entry(body, key, *script);
    }
  }
  if (body.keys.size() == 1) {
    return std::nullopt;
  }
  body.items[0] = without(node, {"on_success", "on_failure", "on_interrupt"});
  return map_at("hooks", std::move(body));
}

}  // namespace

Node scalar_at(const content::Location& at, std::string_view text) {
  return {Node::Kind::scalar, at, std::string(text)};
}

Node map_at(std::string_view key, Node value) {
  Node map{Node::Kind::map, value.at};
  add_entry(map, key, std::move(value));
  return map;
}

void BrainReader::read(std::size_t definition, std::span<const std::size_t> users) {
  const std::size_t errors = faults().error_count();
  read_definition(definition, no_task);
  for (const std::size_t archetype : users) {
    for (const combat::SkillId skill : skills_of(archetype)) {
      learn(skill);
    }
  }
  read_techniques();
  brain_.reads_enemies = brain_.reads_enemies || brain_.fights;
  if (faults().error_count() == errors) {
    lay_out(brain_, context_.definitions[definition].name->at, faults());
  }
}

void BrainReader::read_definition(std::size_t definition, TaskIndex parent) {
  const Node& body = *context_.definitions[definition].body;
  Fields fields(body, "a brain", faults());
  fields.optional("vars");
  read_fighting(fields);
  std::vector<std::string_view> kinds;
  for (const std::string_view kind : kinds_of_brain) {
    if (fields.optional(kind) != nullptr) {
      kinds.push_back(kind);
    }
  }
  const Node* initial =
      body.find("states") != nullptr || kinds.empty() ? fields.optional("initial") : nullptr;
  if (kinds.size() != 1) {
    faults().error(body.at,
                   "a brain needs exactly one of the keys 'states', 'tree', 'planner', "
                   "'utility' and 'network'");
    return;
  }
  Node root = *body.find(kinds[0]);
  if (kinds[0] == "states") {
    root = map_at("states", std::move(root));
    if (initial != nullptr) {
      add_entry(root, "initial", *initial);
    }
  }
  calls_.push_back(definition);
  read_task(kinds[0] == "tree" ? root : map_at(kinds[0] == "states" ? "machine" : kinds[0], root),
            parent);
  calls_.pop_back();
}

BrainReader::Written BrainReader::identify(const Node& node,
                                           std::span<const std::string_view> other_keys) {
  Written written{.kind = node.kind == Node::Kind::scalar ? &node : nullptr};
  for (std::size_t place = 0; place < node.keys.size(); ++place) {
    const Node& key = node.keys[place];
    if (std::find(other_keys.begin(), other_keys.end(), key.text) != other_keys.end()) {
      continue;
    }
    const Node* extra = written.kind != nullptr ? &key : nullptr;
    if (written.kind == nullptr ||
        (written.spec == nullptr && find_task_spec(key.text) != nullptr)) {
      extra = written.kind;
      written = {find_task_spec(key.text), &key, &node.items[place]};
    }
    if (extra != nullptr) {
      faults().error(
          extra->at,
          fmt::format("'{}' cannot stand beside '{}'; put a parameter inside its action, "
                      "and several actions in a list",
                      extra->text, written.kind->text));
    }
  }
  if (written.kind == nullptr) {
    faults().error(node.at, "an action or a node is needed here, such as {wander: {radius: 10}}");
    return {};
  }
  written.spec = find_task_spec(written.kind->text);
  if (written.spec == nullptr) {
    std::vector<std::string> known;
    for (const TaskSpec* spec : task_specs()) {
      known.emplace_back(spec->name);
    }
    const std::string& name = written.kind->text;
    if (name == "tree" || name == "states") {
      faults().error(written.kind->at, name == "tree"
                                           ? "a tree's root stands here by itself; remove 'tree:'"
                                           : "a machine in place is {machine: {states: ...}}");
      return written;
    }
    faults().error(written.kind->at,
                   context_.brain_names.place_of(name) < context_.definitions.size()
                       ? fmt::format("'{0}' is a brain and not an action; write {{run: {0}}}", name)
                       : content::unknown_name("action", name, known));
  }
  return written;
}

TaskIndex BrainReader::read_task(const Node& node, TaskIndex parent) {
  if (node.kind == Node::Kind::list) {
    return read_task(map_at("sequence", node), parent);
  }
  if (const std::optional<Node> decorated = unwrap(node)) {
    return read_task(*decorated, parent);
  }
  const Written written = identify(node, common_keys);
  const Lineage outer = lineage_;
  const TaskIndex task =
      open_task(written.spec != nullptr ? *written.spec : *find_task_spec("stand"),
                written.kind != nullptr ? *written.kind : node, node.find("name"), parent);
  if (written.spec != nullptr) {
    read_body(written, task);
  } else if (written.body != nullptr) {
    // What is inside an unknown node may have faults too.
    for (const Node& child : content::read_list(written.body->find("do"))) {
      read_task(child, task);
    }
  }
  brain_.tasks[task].end = static_cast<TaskIndex>(brain_.tasks.size());
  lineage_ = outer;
  return task;
}

TaskIndex BrainReader::open_task(const TaskSpec& spec, const Node& kind, const Node* name,
                                 TaskIndex parent) {
  if (brain_.tasks.size() == max_tasks || ++context_.tasks_read > max_tasks_in_world ||
      ++lineage_.depth > max_task_depth) {
    faults().error(kind.at,
                   fmt::format("with all that it runs, the brain '{}' passes a limit: {} "
                               "nodes, {} deep, and {} in a world",
                               brain_.name, max_tasks, max_task_depth, max_tasks_in_world));
    faults().throw_if_errors();
  }
  const std::string own_name = name != nullptr ? content::read_text(*name, "name", faults()) : "";
  if (name != nullptr && own_name.size() > content::max_name_bytes) {
    faults().error(name->at,
                   fmt::format("a name may be at most {} bytes long", content::max_name_bytes));
  }
  const std::uint64_t key = name != nullptr ? combine(lineage_.scope_key, hash_bytes(own_name))
                                            : combine(lineage_.key, hash_bytes(spec.name));
  lineage_.key = combine(key, key_counts_[key]++);
  lineage_.label = name != nullptr ? context_.label(own_name, name->at) : lineage_.label;
  Task task{&spec, parent};
  if (spec.form == Form::action && spec.gate == Gate::none) {
    const bool is_nameless = lineage_.label == StateId::none && !lineage_.is_in_part;
    task.label = is_nameless ? context_.label(std::string(spec.name), kind.at) : lineage_.label;
  }
  brain_.tasks.push_back(task);
  brain_.sources.push_back({kind.at, own_name, lineage_.key, spec.scratch_words, spec.kept_words});
  return static_cast<TaskIndex>(brain_.tasks.size() - 1);
}

void BrainReader::read_body(const Written& written, TaskIndex task) {
  const TaskSpec& spec = *written.spec;
  const Node nothing{Node::Kind::empty, written.kind->at};
  const Node& body = written.body != nullptr ? *written.body : nothing;
  brain_.reads_enemies = brain_.reads_enemies || spec.reads_enemies;
  brain_.fights = brain_.fights || spec.fights;
  if (spec.form == Form::brain) {
    spec.read(*this, body, task);
    return;
  }
  if (spec.is_leaf()) {
    read_leaf(written, brain_.tasks[task]);
    return;
  }
  const bool has_parameter =
      std::any_of(spec.parameters.begin(), spec.parameters.end(),
                  [&](const Parameter& each) { return body.find(each.name) != nullptr; });
  const bool is_spelt_out = body.find("do") != nullptr || has_parameter;
  Fields fields(is_spelt_out ? body : nothing, spec.name, faults());
  read_arguments(spec, fields, brain_.tasks[task]);
  if (const Node* children = is_spelt_out ? fields.required("do") : &body) {
    read_children(children, task);
  }
}

void BrainReader::read_children(const Node* children, TaskIndex task) {
  const TaskSpec& spec = *brain_.tasks[task].spec;
  const std::span<const Node> list = content::read_list(children);
  if (list.size() < spec.least_children || list.size() > spec.most_children) {
    faults().error(brain_.sources[task].at,
                   spec.most_children == no_task
                       ? fmt::format("{} needs something to do; give it a node", spec.name)
                       : fmt::format("{} takes {} to {} children, not {}", spec.name,
                                     spec.least_children, spec.most_children, list.size()));
  } else if (spec.form == Form::decorator) {
    read_task(list.size() == 1 ? list[0] : *children, task);
  } else if (spec.form == Form::weighted) {
    read_weighted(list, task);
  } else {
    for (const Node& child : list) {
      read_task(child, task);
    }
  }
  set_words(task, spec.scratch_words + list.size() * spec.scratch_words_per_child, spec.kept_words);
}

void BrainReader::read_weighted(std::span<const Node> children, TaskIndex task) {
  std::vector<Argument> weights;
  for (const Node& child : children) {
    const Node* weight = child.find("weight");
    weights.push_back({compile_number(weight != nullptr ? *weight : scalar_at(child.at, "1"),
                                      "a weight", {0, 1e9F})});
    read_task(without(child, {"weight"}), task);
  }
  store_arguments(std::move(weights), brain_.tasks[task]);
  brain_.tasks[task].detail = scope_.next_random_site();
}

std::vector<Entry> BrainReader::read_parts(Fields& fields, std::string_view key, std::size_t most) {
  const Node* parts = fields.required(key);
  std::vector<Entry> entries = content::read_entries(parts, key, faults());
  if (parts != nullptr && (entries.empty() || entries.size() > most)) {
    faults().error(parts->at, fmt::format("there must be from 1 to {} {}", most, key));
    entries.clear();
  }
  return entries;
}

Part BrainReader::make_part(const Node& name) {
  return {name.text, name.at, context_.label(name.text, name.at)};
}

TaskIndex BrainReader::read_part_task(const Node& node, TaskIndex owner, const Part& part) {
  const Lineage outer = lineage_;
  lineage_.key = combine(brain_.sources[owner].key, hash_bytes(part.name));
  lineage_.scope_key = lineage_.key;
  lineage_.label = StateId::none;
  lineage_.is_in_part = true;
  const TaskIndex task = read_task(node, owner);
  lineage_ = outer;
  return task;
}

std::vector<Binding> BrainReader::read_bindings(const Node* with, std::size_t definition) {
  const Node* declared = context_.definitions[definition].body->find("vars");
  std::vector<Binding> bindings;
  for (const Entry& entry : content::read_entries(with, "with", faults())) {
    const bool is_declared = declared != nullptr && declared->find(entry.name->text) != nullptr;
    const Variable* variable = is_declared ? brain_.board.find(entry.name->text) : nullptr;
    bindings.push_back(
        {entry.name, compile(*entry.body, variable != nullptr ? type_of(variable->address.holds)
                                                              : content::Type::none)});
  }
  return bindings;
}

void BrainReader::read_call(const Node& body, TaskIndex task) {
  const Node spelt_out = body.kind == Node::Kind::scalar ? map_at("brain", body) : body;
  Fields fields(spelt_out, "run", faults());
  const Node* name = fields.required("brain");
  const Node* with = fields.optional("with");
  const auto callee = name == nullptr
                          ? std::nullopt
                          : content::read_choice(*name, "brain", context_.brain_names, faults());
  if (!callee) {
    return;
  }
  if (const auto first = std::find(calls_.begin(), calls_.end(), *callee); first != calls_.end()) {
    std::string cycle;
    std::for_each(first, calls_.end(),
                  [&](std::size_t each) { cycle += context_.brain_names[each] + " runs "; });
    faults().error(name->at,
                   fmt::format("a brain may not run itself, as here: {}{}", cycle, name->text));
    return;
  }
  brain_.sources[task].callee = name->text;
  lineage_.scope_key = lineage_.key;
  std::vector<Binding> outer = std::exchange(scope_.bindings, read_bindings(with, *callee));
  read_definition(*callee, task);
  std::vector<Argument> shown;
  for (const Binding& binding : std::exchange(scope_.bindings, std::move(outer))) {
    shown.push_back({binding.value,
                     {},
                     {.source = std::make_shared<const content::Source>(
                          content::Source{binding.name->at, binding.name->text})}});
    if (!binding.is_used) {
      faults().warning(binding.name->at, fmt::format("the brain '{}' does not use '{}'", name->text,
                                                     binding.name->text));
    }
  }
  store_arguments(std::move(shown), brain_.tasks[task]);
}

void BrainReader::set_words(TaskIndex task, std::size_t scratch, std::size_t kept) {
  brain_.sources[task].scratch_words = static_cast<Slot>(std::min<std::size_t>(scratch, no_slot));
  brain_.sources[task].kept_words = static_cast<Slot>(std::min<std::size_t>(kept, no_slot));
}

}  // namespace throng::mind
