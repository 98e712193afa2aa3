/// The expressions for damage and healing. They need no brain, since an actor may be their source.
/// The names such as `stat.power` serve in brains too.
#pragma once

#include "combat/records.hpp"
#include "content/vocabulary.hpp"
#include "core/moment.hpp"

namespace throng::combat {

constexpr std::array<std::string_view, 5> figure_prefixes{"stat", "target_stat", "effect",
                                                          "target_effect", "cooldown"};

/// Null unless the name has one of those prefixes, and something that the book defines after it.
std::optional<Expression> find_figure(const Rulebook& book, std::string_view name);
std::vector<std::string> figure_names(const Rulebook& book);

/// Either row may be no_row, who has the world's stats and no effects.
float read_figure(const Records& records, const Moment& now, const content::Instruction& read,
                  Row self, Row target);

std::span<const content::Signature> formula_words();

/// Empty for null.
Expression compile_formula(const content::Node* source, const Rulebook& book,
                           std::span<const std::string> factions, content::Diagnostics& faults);

struct Parties {
  Row source = no_row;
  Row target = no_row;
  std::uint32_t stacks = 1;
  /// Tells apart the draws of formulas that are worked out for the same two at one tick.
  std::uint32_t instance = 0;
};

/// From 0 to `max_hp`; 0 for an empty one.
float work_out(const Expression& formula, const Records& records, const Moment& now,
               const Parties& parties);

}  // namespace throng::combat
