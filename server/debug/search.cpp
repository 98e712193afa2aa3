#include "debug/search.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "debug/phrases.hpp"
#include "mind/reading/inquiry.hpp"

namespace throng::debug {
namespace {

class Searcher {
 public:
  /// `may_change` says that later content may have what the present lacks.
  Searcher(const Search& wanted, bool may_change) : wanted_(wanted), may_change_(may_change) {}

  /// Those for whom it has become true since the last call.
  std::vector<Match> look(const sim::Simulation& simulation, bool is_start) {
    std::vector<Match> matches;
    if (is_start || simulation.report().find(wanted_.filter.instance) == nullptr) {
      holders_.clear();
    }
    if (simulation.report().find(wanted_.filter.instance) == nullptr) {
      return matches;
    }
    sim::World& world = simulation.examine(wanted_.filter.instance);
    if (world.content() != content_) {
      compile(world.content());
    }
    const Entities& entities = world.state().entities;
    holders_.resize(entities.rows());
    for (Row row = 0; row < entities.rows(); ++row) {
      const EntityId id = entities.id[row];
      if (!has_body(entities.kind[row]) ||
          !wanted_.filter.admits(id, key_of(entities, world.state().keys, row))) {
        continue;
      }
      if (const std::size_t archetype = raw(entities.archetype[row]); !inquiries_[archetype]) {
        if (const auto why = passed_over_.find(content_->names->archetypes[archetype]);
            why != passed_over_.end()) {
          missed_.insert(*why);
        }
        continue;
      }
      has_asked_ = true;
      const bool holds = world.holds(*inquiries_[raw(entities.archetype[row])], row);
      if (std::exchange(holders_[row], holds ? id : EntityId::none) != id && holds) {
        matches.push_back(describe(world, row));
        matches.back().is_from_start = is_start;
      }
    }
    std::sort(matches.begin(), matches.end(),
              [](const Match& one, const Match& other) { return one.id < other.id; });
    return matches;
  }

  const std::map<std::string, std::string>& missed() const { return missed_; }

  void require_somebody() const {
    if (has_asked_) {
      return;
    }
    throw InputError(!content_ ? "there was no instance named '" + wanted_.filter.instance +
                                     "' at any of those ticks"
                     : !fault_.empty() ? fault_
                                       : "no such NPC was there at any of those ticks");
  }

 private:
  void compile(const std::shared_ptr<const sim::Content>& content) {
    content_ = content;
    const content::NameList& names = content->names->archetypes;
    if (!wanted_.archetype.empty() &&
        content::position_of(names, wanted_.archetype) == names.size()) {
      fault_ = content::unknown_name("archetype", wanted_.archetype, names);
    }
    const content::Node source{content::Node::Kind::scalar,
                               {std::make_shared<const std::string>("--where")},
                               wanted_.condition};
    inquiries_.assign(content->archetypes.size(), std::nullopt);
    for (std::size_t archetype = 0; archetype < names.size(); ++archetype) {
      if (!wanted_.archetype.empty() && names[archetype] != wanted_.archetype) {
        continue;
      }
      try {
        content::Diagnostics faults;
        mind::Inquiry inquiry(source, sim::terms_of(*content), static_cast<ArchetypeId>(archetype),
                              faults);
        faults.throw_if_errors();
        inquiries_[archetype] = std::move(inquiry);
      } catch (const InputError& error) {
        fault_ = fault_.empty() ? error.what() : fault_;
        passed_over_.emplace(names[archetype], error.what());
      }
    }
    if (!fault_.empty() && !may_change_ &&
        std::none_of(inquiries_.begin(), inquiries_.end(),
                     [](const auto& each) { return each.has_value(); })) {
      throw InputError(fault_);
    }
  }

  Match describe(const sim::World& world, Row row) const {
    const Entities& entities = world.state().entities;
    const sim::Names& names = *content_->names;
    Match match{world.situation().now.tick,
                entities.id[row],
                std::string(key_of(entities, world.state().keys, row)),
                std::string(names.of(entities.archetype[row])),
                std::string(names.of(entities.state[row])),
                entities.position[row]};
    const mind::Inquiry& inquiry = *inquiries_[raw(entities.archetype[row])];
    const mind::Agent agent(world.situation(), row);
    for (const content::Term& term : inquiry.terms()) {
      if (term.type != content::Type::event) {
        const content::Value value = inquiry.evaluate(agent, term.code);
        match.values.push_back({term.text, term.type == content::Type::text
                                               ? "'" + inquiry.text_of(value) + "'"
                                               : phrase(world, value, term.type)});
      }
    }
    return match;
  }

  const Search& wanted_;
  bool may_change_;
  /// By name, with why.
  std::map<std::string, std::string> passed_over_;
  /// Those of them that had an NPC whom the filter admits.
  std::map<std::string, std::string> missed_;
  std::shared_ptr<const sim::Content> content_;
  /// By archetype.
  std::vector<std::optional<mind::Inquiry>> inquiries_;
  /// The first for which an archetype was passed over.
  std::string fault_;
  /// By row: who was there when it last held.
  std::vector<EntityId> holders_;
  bool has_asked_ = false;
};

}  // namespace

std::map<std::string, std::string> search(replay::Playback& playback, const Search& wanted,
                                          const std::function<bool(const Match&)>& take) {
  const std::span logs = playback.archive().stretches();
  Searcher searcher(wanted, !wanted.filter.instance.empty() ||
                                std::any_of(logs.begin(), logs.end(), [](const auto& log) {
                                  return log.summary().reloads > 0;
                                }));
  const bool has_past = playback.archive().unbroken_since(wanted.from) < wanted.from;
  playback.seek(Tick{raw(wanted.from) - (has_past ? 1 : 0)});
  for (bool is_start = true; playback.tick() <= wanted.to;) {
    for (const Match& match : searcher.look(playback.simulation(), is_start)) {
      if (match.tick >= wanted.from && !take(match)) {
        return searcher.missed();
      }
    }
    if (playback.tick() == wanted.to) {
      break;
    }
    is_start = playback.step() == nullptr;
    if (is_start && !playback.advance()) {
      break;
    }
  }
  searcher.require_somebody();
  return searcher.missed();
}

}  // namespace throng::debug
