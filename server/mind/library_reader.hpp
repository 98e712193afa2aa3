/// Reads a world's brains together with the archetypes that use them, since either can bring
/// variables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "mind/brain.hpp"

namespace throng::mind {

class LibraryReader {
 public:
  /// The nodes must outlive the reader. One of the brains is named `idle`.
  LibraryReader(std::vector<content::Entry> brains, content::Diagnostics& faults);

  /// Reads the keys `brain`, `vars`, `leash` and `senses` of the next archetype.
  void add_archetype(content::Fields& archetype);

  Library finish(std::span<const std::string> factions);

 private:
  struct User {
    content::Location at;
    std::vector<content::Entry> variables;
    /// False if it names a brain that does not exist.
    bool valid = true;
  };

  void read_one(std::size_t brain, std::span<const std::string> factions);
  void bind_variables(std::size_t archetype, std::span<const std::string> names,
                      std::span<const float> defaults, const std::vector<bool>& used);

  std::vector<content::Entry> brains_;
  std::vector<std::string> brain_names_;
  content::Diagnostics& faults_;
  std::vector<User> users_;
  Library library_;
};

}  // namespace throng::mind
