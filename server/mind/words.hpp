/// The words that a brain's expressions can use. Each is declared in one place, with its meaning.
#pragma once

#include <span>
#include <string_view>

#include "content/expression.hpp"
#include "mind/agent.hpp"

namespace throng::mind {

struct Word {
  content::Signature signature;
  std::string_view help;
  double (*read)(const Agent& agent, double argument);
};

std::span<const Word> words();

/// In the same order.
std::span<const content::Signature> word_signatures();

/// Notes in `brain` what the expression reads that costs something to keep up to date.
void note_reads(const content::Expression& expression, Brain& brain);

}  // namespace throng::mind
