/// The names that the expressions of one brain can use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "content/vocabulary.hpp"
#include "mind/reading/context.hpp"

namespace throng::mind {

/// Null if there is none. `name` has any prefix, as in `world.alarm`.
const Variable* find_variable(const Library& library, const Brain& brain, std::string_view name);
std::vector<std::string> variable_names(const Library& library, const Brain& brain);

Expression reading_of(const Variable& variable);

/// A name that a `run` gives to an expression.
struct Binding {
  const content::Node* name;
  Expression value;
  bool is_used = false;
};

class BrainScope final : public content::Vocabulary {
 public:
  /// The brain's board is complete. Its events are added as they are named.
  BrainScope(ReadingContext& context, Brain& brain)
      : context_(context), brain_(brain), used_(brain.board.words) {}

  /// Those of the innermost `run`, which hide variables.
  std::vector<Binding> bindings;

  /// Its place among the brain's events.
  std::size_t heed(const std::string& event, const content::Location& at);
  bool is_used(const Variable& variable) const { return used_[variable.address.slot]; }

  const content::Lexicon& lexicon() const override;
  std::span<const std::string> factions() const override { return context_.factions; }
  std::optional<Expression> find(const std::string& name, const content::Location& at) override;
  std::vector<std::string> names() const override;
  std::uint32_t symbol(std::string_view text) override { return context_.text(text); }
  std::uint16_t next_random_site() override { return sites_++; }
  std::optional<std::size_t> find_layer(std::string_view name) override;
  std::vector<std::string> layers() const override;

 private:
  ReadingContext& context_;
  Brain& brain_;
  /// By slot.
  std::vector<bool> used_;
  std::uint16_t sites_ = 0;
};

}  // namespace throng::mind
