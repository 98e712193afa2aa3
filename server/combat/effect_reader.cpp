#include <fmt/core.h>

#include "combat/formula.hpp"
#include "combat/reading.hpp"

namespace throng::combat {
namespace {

void read_modifiers(content::Fields& fields, const Rulebook& book, Effect& effect) {
  for (const std::string_view key : {"add", "multiply"}) {
    for (const content::Entry& entry :
         content::read_entries(fields.optional(key), key, fields.faults())) {
      const auto stat = content::read_choice(*entry.name, "stat", book.stat_names, fields.faults());
      Modifier modifier{static_cast<StatId>(stat.value_or(0))};
      (key == "add" ? modifier.added : modifier.factor) = content::read_number(
          *entry.body, entry.name->text,
          key == "add" ? content::Range{-1e12F, 1e12F} : content::Range{0, 1e6F}, fields.faults());
      effect.modifiers.push_back(modifier);
      if (modifier.stat == StatId::speed && (modifier.added < 0 || modifier.factor < 1)) {
        effect.tags |= slow_tag;
      }
    }
  }
}

}  // namespace

Effect read_effect(const content::Node& node, const RulebookSource& source, const Rulebook& book,
                   content::Diagnostics& faults) {
  content::Fields fields(node, "an effect", faults);
  Effect effect;
  if (const content::Node* duration = fields.optional("duration")) {
    effect.duration_s = content::read_number(*duration, "duration", content::any_duration, faults);
  }
  effect.stacking = static_cast<Stacking>(fields.choice("stacking", stacking_names));
  const bool is_countable =
      effect.stacking == Stacking::stack || effect.stacking == Stacking::independent;
  effect.max_stacks = static_cast<std::uint32_t>(
      fields.whole_number("max_stacks", is_countable ? 100 : 1, 1, max_auras));
  if (!is_countable && effect.max_stacks > 1) {
    faults.error(node.find("max_stacks")->at,
                 "max_stacks needs 'stacking: stack' or 'stacking: independent'");
  }
  effect.is_per_source = fields.flag("per_source", false);
  effect.period_s = fields.number("every", 1, {0.001F, 1e9F});
  effect.damage = compile_formula(fields.optional("damage"), book, source.factions, faults);
  effect.heal = compile_formula(fields.optional("heal"), book, source.factions, faults);
  if (const content::Node* duration = node.find("duration");
      duration != nullptr && effect.period_s > effect.duration_s &&
      !(effect.damage.empty() && effect.heal.empty())) {
    faults.warning(duration->at,
                   "it ends before its first pulse; make 'every' no longer than this");
  }
  read_modifiers(fields, book, effect);
  const auto controls = std::span(book.tags).first(control_names.size());
  for (const unsigned control :
       read_ids<unsigned>(fields.optional("control"), "control", controls, faults)) {
    effect.controls |= static_cast<Flags>(1U << control);
  }
  effect.tags |= effect.controls | read_tags(fields.optional("tags"), book, faults);
  effect.immunities = read_tags(fields.optional("immune"), book, faults);
  constexpr Tags hindrances = (flag::hidden - 1) | slow_tag;
  effect.is_harmful =
      fields.flag("harmful", (effect.tags & hindrances) != 0 || !effect.damage.empty());
  return effect;
}

}  // namespace throng::combat
