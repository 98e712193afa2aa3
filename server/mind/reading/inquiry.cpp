#include "mind/reading/inquiry.hpp"

#include <fmt/core.h>

#include "combat/formula.hpp"
#include "content/compile.hpp"
#include "mind/reading/brain_scope.hpp"
#include "mind/words.hpp"

namespace throng::mind {
namespace {

class InquiryScope final : public content::Vocabulary {
 public:
  InquiryScope(const Library& library, const combat::Rulebook& book,
               const tactics::Playbook& playbook, const Brain& brain,
               std::span<const std::string> factions)
      : library_(library), book_(book), playbook_(playbook), brain_(brain), factions_(factions) {}

  const content::Lexicon& lexicon() const override { return mind::lexicon(); }
  std::span<const std::string> factions() const override { return factions_; }

  std::optional<Expression> find(const std::string& name,
                                 const content::Location& /*at*/) override {
    const std::vector<std::string> events = event_names();
    if (const std::size_t place = content::position_of(events, name); place < events.size()) {
      return content::constant_expression(content::index_value(place), content::Type::event);
    }
    const Variable* variable = find_variable(library_, brain_, name);
    return variable == nullptr ? combat::find_figure(book_, name)
                               : std::optional(reading_of(*variable));
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> known = variable_names(library_, brain_);
    for (const std::vector<std::string>& more : {event_names(), combat::figure_names(book_)}) {
      known.insert(known.end(), more.begin(), more.end());
    }
    return known;
  }

  /// A text that no brain mentions gets a number that no variable can hold.
  std::uint32_t symbol(std::string_view text) override {
    return static_cast<std::uint32_t>(content::position_of(library_.texts, text));
  }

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
  std::uint16_t sites_ = 0xFFFF;
};

}  // namespace

Expression compile_inquiry(const content::Node& source, const Library& library,
                           const combat::Rulebook& book, const tactics::Playbook& playbook,
                           ArchetypeId archetype, std::span<const std::string> factions,
                           content::Diagnostics& faults) {
  const Brain& brain = library.brain_of(archetype);
  InquiryScope scope(library, book, playbook, brain, factions);
  Expression condition = content::compile_expression(source, content::Type::truth, scope, faults);
  Brain needs;
  note_reads(condition, needs);
  if ((needs.reads_enemies && !brain.reads_enemies) || (needs.fights && !brain.fights)) {
    faults.error(source.at, fmt::format("the brain '{}' does not use the senses or the threat "
                                        "that this reads, so they are not kept for it",
                                        brain.name));
  }
  return condition;
}

}  // namespace throng::mind
