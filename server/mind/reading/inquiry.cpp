#include "mind/reading/inquiry.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "combat/formula.hpp"
#include "content/compile.hpp"
#include "content/evaluate.hpp"
#include "core/flags.hpp"
#include "mind/agent.hpp"
#include "mind/blackboard.hpp"
#include "mind/outline.hpp"
#include "mind/reading/brain_scope.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

/// The details of the variables that only an inquiry has. A flag's index is its bit, and that of
/// a state that may hold others is a place among the inquiry's sets.
constexpr std::uint8_t state_detail = combat::first_figure_detail - 1;
constexpr std::uint8_t flag_detail = combat::first_figure_detail - 2;
constexpr std::uint8_t within_detail = combat::first_figure_detail - 3;

class InquiryScope final : public content::Vocabulary {
 public:
  InquiryScope(const WorldTerms& world, ArchetypeId archetype, content::NameList& texts)
      : library_(world.library),
        book_(world.book),
        playbook_(world.playbook),
        brain_(world.library.brain_of(archetype)),
        factions_(world.factions),
        archetype_(world.archetypes[raw(archetype)]),
        texts_(texts) {}

  const content::Lexicon& lexicon() const override { return mind::lexicon(); }
  std::span<const std::string> factions() const override { return factions_; }

  std::optional<Expression> find(const std::string& name,
                                 const content::Location& /*at*/) override {
    const std::vector<std::string> events = event_names();
    if (const std::size_t place = content::position_of(events, name); place < events.size()) {
      return content::constant_expression(content::index_value(place), content::Type::event);
    }
    const Variable* variable = find_variable(library_, brain_, name);
    if (variable != nullptr) {
      return reading_of(*variable);
    }
    if (name == "state") {
      return Expression{{{content::Op::variable, state_detail}}, content::Type::text};
    }
    if (name == "archetype") {
      return content::constant_expression(content::index_value(symbol(archetype_)),
                                          content::Type::text);
    }
    const auto bit = static_cast<std::uint32_t>(
        std::find(flag_names.begin(), flag_names.end(), name) - flag_names.begin());
    return bit < flag_names.size()
               ? Expression{{{content::Op::variable, flag_detail, 0, bit}}, content::Type::truth}
               : combat::find_figure(book_, name);
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> known = variable_names(library_, brain_);
    known.insert(known.end(), {"state", "archetype"});
    known.insert(known.end(), flag_names.begin(), flag_names.end());
    for (const std::vector<std::string>& more : {event_names(), combat::figure_names(book_)}) {
      known.insert(known.end(), more.begin(), more.end());
    }
    return known;
  }

  std::uint32_t symbol(std::string_view text) override { return texts_.include(text); }

  std::uint16_t next_random_site() override { return sites_--; }
  std::optional<std::size_t> find_layer(std::string_view name) override {
    const auto layer = playbook_.find_layer(name);
    return layer ? std::optional<std::size_t>(raw(*layer)) : std::nullopt;
  }
  std::vector<std::string> layers() const override { return playbook_.layer_names(); }

 private:
  std::vector<std::string> event_names() const {
    std::vector<std::string> events;
    events.reserve(brain_.events.size());
    for (const EventSlot& event : brain_.events) {
      events.push_back("event." + library_.events[raw(event.event)]);
    }
    return events;
  }

  const Library& library_;
  const combat::Rulebook& book_;
  const tactics::Playbook& playbook_;
  const Brain& brain_;
  std::span<const std::string> factions_;
  const std::string& archetype_;
  content::NameList& texts_;
  std::uint16_t sites_ = 0xFFFF;
};

struct InquiryHost {
  const Agent& agent;
  std::span<const std::uint32_t> states;
  std::span<const std::set<StateId>> sets;

  Value variable(const content::Instruction& read) const {
    if (read.detail == within_detail) {
      return content::truth_value(sets[read.index].contains(agent.world.states[agent.row]));
    }
    if (read.detail == flag_detail) {
      return content::truth_value(agent.world.entities.has(agent.row, 1U << read.index));
    }
    if (const std::size_t state = raw(agent.world.states[agent.row]); read.detail == state_detail) {
      return content::index_value(state < states.size() ? states[state] : 0);
    }
    if (read.detail >= combat::first_figure_detail) {
      return {combat::read_figure(agent.world.combat, agent.world.now, read, agent.row,
                                  agent.victim())};
    }
    return read_variable(agent, Address::of(read));
  }

  Value word(const content::Instruction& call, const Value* arguments) const {
    // By the end of its tick an event is no longer pending.
    if (words()[call.index].signature.usage == "event.arrived") {
      const Tick came =
          agent.recall<EventRecord>(agent.brain.events[index_of(arguments[0])].slot).at;
      return content::truth_value(came != Tick{} && came == agent.world.now.tick);
    }
    return words()[call.index].read({agent, arguments, agent.world.now.tick, call.site});
  }

  void for_group(std::uint8_t group, float range_m, FunctionRef<void(Row)> visit) const {
    for_members(agent, GroupId{group}, range_m, visit);
  }

  bool precedes(Row one, Row other) const {
    return agent.world.entities.id[one] < agent.world.entities.id[other];
  }
};

}  // namespace

Inquiry::Inquiry(const content::Node& source, const WorldTerms& world, ArchetypeId archetype,
                 content::Diagnostics& faults)
    : texts_(world.library.texts) {
  for (const std::string& label : world.library.labels) {
    states_.push_back(texts_.include(label));
  }
  for (const std::string& name : world.archetypes) {
    texts_.include(name);
  }
  const std::size_t known = texts_.size();
  InquiryScope scope(world, archetype, texts_);
  condition_ = content::compile_expression(source, content::Type::truth, scope, faults);

  // A misspelt name would match nothing, and so look like an answer.
  for (const content::Term& term : terms()) {
    if (texts_.size() > known && (term.text == "state" || term.text == "archetype")) {
      faults.error(source.at,
                   content::unknown_name(term.text, texts_[known],
                                         term.text == "state"
                                             ? std::span<const std::string>(world.library.labels)
                                             : world.archetypes));
    }
  }
  const Brain& brain = world.library.brain_of(archetype);
  widen_states(world.library, brain);
  Brain needs;
  note_reads(condition_, needs);
  if ((needs.reads_enemies && !brain.reads_enemies) || (needs.fights && !brain.fights)) {
    faults.error(source.at, fmt::format("the brain '{}' does not use the senses or the threat "
                                        "that this reads, so they are not kept for it",
                                        brain.name));
  }
}

void Inquiry::widen_states(const Library& library, const Brain& brain) {
  using content::Op;
  std::vector<content::Instruction>& code = condition_.code;
  for (std::size_t place = 1; place < code.size(); ++place) {
    content::Instruction& read = code[place - 1];
    content::Instruction& test = code[place];
    const auto ends_here = [&](const content::Instruction& jump) {
      return jump.op == Op::jump && &jump + jump.index == &read;
    };
    if (read.op != Op::variable || read.detail != state_detail || test.detail == 0 ||
        (test.op != Op::equal && test.op != Op::unequal) ||
        std::any_of(code.begin(), code.end(), ends_here)) {
      continue;
    }
    const std::string& name = texts_[index_of(Value{test.constant})];
    std::set<StateId>& within = sets_.emplace_back(labels_within(library, brain, name));
    for (std::size_t label = 0; label < library.labels.size(); ++label) {
      if (library.labels[label] == name) {
        within.insert(static_cast<StateId>(label));
      }
    }
    read = {Op::variable, within_detail, 0, static_cast<std::uint32_t>(sets_.size() - 1)};
    test.constant = 1;
  }
}

Value Inquiry::evaluate(const Agent& agent, std::span<const content::Instruction> code) const {
  return content::evaluate(code, InquiryHost{agent, states_, sets_});
}

std::string Inquiry::text_of(Value value) const {
  return index_of(value) < texts_.size() ? texts_[index_of(value)]
                                         : "a text that no brain mentions";
}

}  // namespace throng::mind
