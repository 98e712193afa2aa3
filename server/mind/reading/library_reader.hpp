/// Reads a world's brains together with the archetypes that use them, since either can bring
/// variables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "mind/reading/context.hpp"
#include "mind/task.hpp"

namespace throng::mind {

class BrainReader;

/// Its calls come in the order in which they are declared. The nodes must outlive it.
class LibraryReader {
 public:
  /// One of the brains is named `idle`.
  LibraryReader(std::vector<content::Entry> brains, std::span<const std::string> factions,
                const combat::Rulebook& book, tactics::Playbook& playbook,
                std::span<const content::Entry> skills, FileSource files,
                content::Diagnostics& faults)
      : context_(std::move(brains), factions, book, playbook, skills, std::move(files), faults) {}

  void add_shared_variables(Scope scope, std::span<const content::Entry> variables);
  void add_signal(const content::Node& name);

  /// Reads the keys `brain`, `vars`, `leash`, `stealth` and `senses` of the next archetype. Those
  /// of squads come last.
  void add_archetype(const std::string& name, motion::Form form, Doer doer,
                     content::Fields& archetype);

  /// The rulebook is complete by now.
  void read_brains();

  /// The `vars` of a spawn.
  std::vector<Setting> read_settings(ArchetypeId archetype, const content::Node* variables);

  std::uint32_t text(std::string_view words) { return context_.text(words); }
  Library take() { return std::move(context_.library); }

 private:
  struct User {
    content::Location at;
    std::vector<content::Entry> variables;
    /// A place among the definitions; past them if it names a brain that does not exist.
    std::size_t definition;
    bool has_own_sight;
    Doer doer;
  };

  /// The definition, and then all that it runs, directly or not.
  std::vector<std::size_t> with_callees(std::size_t definition) const;
  void read_one(std::size_t definition);
  void check_doer(const User& user, const Brain& brain);
  void arm(std::size_t archetype, const BrainReader& reader);
  void bind_variables(std::size_t archetype, const BrainReader& reader, std::size_t declared);

  ReadingContext context_;
  std::vector<User> users_;
  /// By definition: those that it names in a `run`.
  std::vector<std::vector<std::size_t>> callees_;
};

}  // namespace throng::mind
