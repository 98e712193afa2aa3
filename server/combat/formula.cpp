#include "combat/formula.hpp"

#include <fmt/core.h>

#include "combat/auras.hpp"
#include "combat/health.hpp"
#include "content/compile.hpp"
#include "content/evaluate.hpp"
#include "core/function_ref.hpp"
#include "core/hash.hpp"
#include "nav/terrain/terrain.hpp"

namespace throng::combat {
namespace {

using content::Type;
using content::Value;

/// By prefix.
enum class Figure : std::uint8_t { stat, target_stat, effect, target_effect, cooldown };

const content::NameList& names_after(const Rulebook& book, Figure figure) {
  return figure <= Figure::target_stat     ? book.stat_names
         : figure <= Figure::target_effect ? book.effect_names
                                           : book.skill_names;
}

enum class FormulaWord : std::uint8_t {
  self,
  target,
  stacks,
  own_hp,
  own_percent,
  hp,
  percent,
  distance,
  faction,
  in_combat,
  own_position,
  position,
  chance,
  between
};

constexpr std::array<Type, 3> of_party{Type::entity};

constexpr std::array formula_signatures{
    content::Signature{"self", {}, Type::entity, "Who casts the skill, or applied the effect"},
    content::Signature{"target", {}, Type::entity, "Whom it strikes"},
    content::Signature{
        "stacks",
        {},
        Type::number,
        "For an effect: how many. Its pulse is not multiplied by them unless it says so"},
    content::Signature{"hp", {}, Type::number, "The source's health"},
    content::Signature{"hp_pct", {}, Type::number, "The same, from 0 to 100"},
    content::Signature{"entity.hp", of_party, Type::number, "Its health"},
    content::Signature{"entity.hp_pct", of_party, Type::number, "The same, from 0 to 100"},
    content::Signature{"entity.distance", of_party, Type::number,
                       "Metres from the source; 0 if there is none"},
    content::Signature{"entity.faction", of_party, Type::faction,
                       "As in `target.faction == players`"},
    content::Signature{
        "in_combat", {}, Type::truth, "Whether the source is an NPC that has been pulled"},
    content::Signature{"position", {}, Type::point, "Where the source stands"},
    content::Signature{"entity.position", of_party, Type::point, "Where it stands"},
    content::Signature{
        "chance(share)", {Type::number}, Type::truth, "True with that probability", true},
    content::Signature{"random_between(low, high)",
                       {Type::number, Type::number},
                       Type::number,
                       "A random number",
                       true},
    nav::terrain_words[0],
    nav::terrain_words[1],
    nav::terrain_words[2],
    nav::terrain_words[3]};

class FormulaScope final : public content::Vocabulary {
 public:
  FormulaScope(const Rulebook& book, std::span<const std::string> factions)
      : book_(book), factions_(factions) {}

  const content::Lexicon& lexicon() const override {
    static constexpr content::Lexicon all{.words = formula_signatures, .prefixes = figure_prefixes};
    return all;
  }

  std::span<const std::string> factions() const override { return factions_; }

  std::optional<Expression> find(const std::string& name,
                                 const content::Location& /*at*/) override {
    return find_figure(book_, name);
  }

  std::vector<std::string> names() const override { return figure_names(book_); }
  std::uint32_t symbol(std::string_view text) override {
    return static_cast<std::uint32_t>(hash_bytes(text) >> 40U);
  }
  std::uint16_t next_random_site() override { return sites_++; }

 private:
  const Rulebook& book_;
  std::span<const std::string> factions_;
  std::uint16_t sites_ = 0;
};

struct FormulaHost {
  const Records& records;
  const Moment& now;
  const Parties& parties;

  Value variable(const content::Instruction& read) const {
    return {read_figure(records, now, read, parties.source, parties.target)};
  }

  Value word(const content::Instruction& call, const Value* arguments) const {
    const Entities& entities = records.entities;
    if (call.index > raw(FormulaWord::between)) {
      return {records.terrain.read(call.index - raw(FormulaWord::between) - 1, arguments)};
    }
    const auto word = static_cast<FormulaWord>(call.index);
    const Row row =
        formula_signatures[call.index].is_property() ? row_of(arguments[0]) : parties.source;
    switch (word) {
      case FormulaWord::self:
        return content::entity_value(row);
      case FormulaWord::target:
        return content::entity_value(parties.target);
      case FormulaWord::stacks:
        return content::index_value(parties.stacks);
      case FormulaWord::own_hp:
      case FormulaWord::hp:
        return {row == no_row ? 0 : entities.hp[row]};
      case FormulaWord::own_percent:
      case FormulaWord::percent:
        return {entities.hp_percent(row)};
      case FormulaWord::distance:
        return {row == no_row || parties.source == no_row
                    ? 0
                    : distance(entities.position[row], entities.position[parties.source])};
      case FormulaWord::faction:
        return content::index_value(raw(row == no_row ? FactionId::none : entities.faction[row]));
      case FormulaWord::in_combat:
        return content::truth_value(row != no_row && entities.has(row, flag::engaged));
      case FormulaWord::own_position:
      case FormulaWord::position:
        return row == no_row ? content::nowhere : content::point_value(entities.position[row]);
      case FormulaWord::chance:
        return content::truth_value(draw(call) < arguments[0].x);
      case FormulaWord::between:
        break;
    }
    return {arguments[0].x + (arguments[1].x - arguments[0].x) * draw(call)};
  }

  float draw(const content::Instruction& call) const {
    return RandomStream(
               combine(now.seed + call.site, raw(Mention::of(records.entities, parties.target).id)),
               Mention::of(records.entities, parties.source).id, now.tick, Purpose::formula,
               parties.instance)
        .unit();
  }

  // A formula has no groups.
  static void for_group(std::uint8_t /*group*/, float /*range_m*/,
                        FunctionRef<void(Row)> /*visit*/) {}
  static bool precedes(Row one, Row other) { return one < other; }
};

}  // namespace

std::optional<Expression> find_figure(const Rulebook& book, std::string_view name) {
  const std::size_t dot = name.find('.');
  const auto* prefix =
      std::find(figure_prefixes.begin(), figure_prefixes.end(), name.substr(0, dot));
  if (dot == std::string_view::npos || prefix == figure_prefixes.end()) {
    return std::nullopt;
  }
  const auto figure = static_cast<Figure>(prefix - figure_prefixes.begin());
  const std::size_t place = content::position_of(names_after(book, figure), name.substr(dot + 1));
  if (place == names_after(book, figure).size()) {
    return std::nullopt;
  }
  return Expression{{{.op = content::Op::variable,
                      .detail = static_cast<std::uint8_t>(first_figure_detail + raw(figure)),
                      .index = static_cast<std::uint32_t>(place)}},
                    Type::number};
}

std::vector<std::string> figure_names(const Rulebook& book) {
  std::vector<std::string> names;
  for (std::size_t figure = 0; figure < figure_prefixes.size(); ++figure) {
    for (const std::string& name : names_after(book, static_cast<Figure>(figure))) {
      names.push_back(std::string(figure_prefixes[figure]).append(".").append(name));
    }
  }
  return names;
}

float read_figure(const Records& records, const Moment& now, const content::Instruction& read,
                  Row self, Row target) {
  const auto figure = static_cast<Figure>(read.detail - first_figure_detail);
  const Row row = figure == Figure::target_stat || figure == Figure::target_effect ? target : self;
  if (figure <= Figure::target_stat) {
    return stat_of(records, row, static_cast<StatId>(read.index));
  }
  if (row == no_row) {
    return 0;
  }
  if (figure <= Figure::target_effect) {
    return static_cast<float>(stacks_of(records, row, static_cast<EffectId>(read.index)));
  }
  const Tick ready_at = records.ready_at(row, records.book.skills[read.index]);
  return ready_at > now.tick ? static_cast<float>(ready_at - now.tick) * now.step_s() : 0;
}

std::span<const content::Signature> formula_words() {
  return formula_signatures;
}

Expression compile_formula(const content::Node* source, const Rulebook& book,
                           std::span<const std::string> factions, content::Diagnostics& faults) {
  if (source == nullptr) {
    return {};
  }
  if (content::parse_number(source->text)) {
    return content::constant_expression(
        {content::read_number(*source, "an amount", {0, max_hp}, faults)}, Type::number);
  }
  FormulaScope scope(book, factions);
  return content::compile_expression(*source, Type::number, scope, faults);
}

float work_out(const Expression& formula, const Records& records, const Moment& now,
               const Parties& parties) {
  const float amount = content::evaluate(formula.code, FormulaHost{records, now, parties}).x;
  return amount > 0 ? std::min(amount, max_hp) : 0;
}

}  // namespace throng::combat
