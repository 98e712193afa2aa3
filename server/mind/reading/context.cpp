#include "mind/reading/context.hpp"

#include <utility>

#include <fmt/core.h>

#include "mind/words.hpp"

namespace throng::mind {
namespace {

constexpr std::size_t max_names = 0xFFFF;

}  // namespace

ReadingContext::ReadingContext(std::vector<content::Entry> brains,
                               std::span<const std::string> faction_names,
                               const combat::Rulebook& rulebook, tactics::Playbook& tactics,
                               std::span<const content::Entry> skill_entries, FileSource files,
                               content::Diagnostics& diagnostics)
    : faults(diagnostics),
      factions(faction_names),
      book(rulebook),
      playbook(tactics),
      skills(skill_entries),
      definitions(std::move(brains)),
      files_(std::move(files)) {
  for (const content::Entry& brain : definitions) {
    brain_names.push_back(brain.name->text);
  }
  text("");
  text("leader");
  label("evade", {});
  label("dead", {});
  for (const content::Shorthand& stock : stock_events()) {
    declare_signal(std::string(stock.name), {});
  }
}

StateId ReadingContext::label(const std::string& name, const content::Location& at) {
  const std::uint32_t number = library.labels.include(name);
  if (number == max_names) {
    faults.error(at, fmt::format("a world may have at most {} names of states", max_names));
    faults.throw_if_errors();
  }
  return static_cast<StateId>(number);
}

EventId ReadingContext::event(const std::string& name, const content::Location& at) {
  const std::uint32_t number = library.events.include(name);
  if (number == max_names) {
    faults.error(at, fmt::format("a world may have at most {} names of events", max_names));
    faults.throw_if_errors();
  }
  event_uses_.resize(library.events.size());
  return static_cast<EventId>(number);
}

EventId ReadingContext::heed_event(const std::string& name, const content::Location& at) {
  const EventId id = event(name, at);
  event_uses_[raw(id)].heeded.push_back(at);
  return id;
}

EventId ReadingContext::send_event(const std::string& name, const content::Location& at) {
  const EventId id = event(name, at);
  event_uses_[raw(id)].sent.push_back(at);
  if (raw(id) < stock_events().size()) {
    faults.error(at,
                 fmt::format("'{}' is an event of the server's own; choose another name", name));
  }
  return id;
}

EventId ReadingContext::declare_signal(const std::string& name, const content::Location& at) {
  const EventId id = event(name, at);
  if (std::exchange(event_uses_[raw(id)].is_declared, true) && raw(id) < stock_events().size()) {
    faults.error(at,
                 fmt::format("'{}' is an event of the server's own; choose another name", name));
  }
  return id;
}

void ReadingContext::check_events() const {
  std::vector<std::string> caused;
  for (std::size_t id = 0; id < event_uses_.size(); ++id) {
    if (event_uses_[id].is_declared || !event_uses_[id].sent.empty()) {
      caused.push_back(library.events[id]);
    }
  }
  for (std::size_t id = 0; id < event_uses_.size(); ++id) {
    const EventUse& use = event_uses_[id];
    if (!use.is_declared && use.sent.empty()) {
      for (const content::Location& at : use.heeded) {
        faults.error(at, content::unknown_name("event", library.events[id], caused) +
                             " (one that only the game sends must be listed under 'signals')");
      }
    } else if (use.heeded.empty() && !use.sent.empty() && !use.is_declared) {
      faults.warning(use.sent.front(),
                     fmt::format("no brain heeds the message '{}'", library.events[id]));
    }
  }
}

void ReadingContext::count_instructions(std::size_t count, const content::Location& at) {
  constexpr std::size_t max_instructions = 1U << 23U;
  if ((instructions_ += count) > max_instructions) {
    faults.error(at, fmt::format("with all that they run, the brains pass the limit of {} steps of "
                                 "expressions",
                                 max_instructions));
    faults.throw_if_errors();
  }
}

std::shared_ptr<const Network> ReadingContext::network(const content::Node& file,
                                                       Activation activation) {
  std::shared_ptr<const Network>& known =
      networks_[fmt::format("{}\n{}\n{}", *file.at.file, file.text, raw(activation))];
  if (!known) {
    known = std::make_shared<const Network>(files_(file), activation);
  }
  return known;
}

}  // namespace throng::mind
