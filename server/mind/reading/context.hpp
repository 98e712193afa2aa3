/// What the readers of all a world's brains share.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "content/fields.hpp"
#include "mind/library.hpp"
#include "mind/network.hpp"
#include "motion/body_spec.hpp"
#include "tactics/playbook.hpp"

namespace throng::mind {

/// Gives the bytes of the file that a node names, or throws an InputError.
using FileSource = std::function<std::string(const content::Node& name)>;

class ReadingContext {
 public:
  /// The nodes must outlive it.
  ReadingContext(std::vector<content::Entry> brains, std::span<const std::string> faction_names,
                 const combat::Rulebook& rulebook, tactics::Playbook& tactics,
                 std::span<const content::Entry> skill_entries, FileSource files,
                 content::Diagnostics& diagnostics);

  Library library;
  /// By ArchetypeId.
  content::NameList archetypes;
  std::vector<motion::Form> forms;
  content::Diagnostics& faults;
  std::span<const std::string> factions;
  const combat::Rulebook& book;
  tactics::Playbook& playbook;
  /// By SkillId.
  std::span<const content::Entry> skills;
  std::vector<content::Entry> definitions;
  content::NameList brain_names;
  /// Of all brains so far.
  std::size_t tasks_read = 0;

  std::uint32_t text(std::string_view words) { return library.texts.include(words); }
  StateId label(const std::string& name, const content::Location& at);

  /// Each notes one end of an event, so that `check_events` can find those that lack the other.
  EventId heed_event(const std::string& name, const content::Location& at);
  EventId send_event(const std::string& name, const content::Location& at);
  EventId declare_signal(const std::string& name, const content::Location& at);
  void check_events() const;

  /// Throws an InputError once the brains' expressions, with all their copies, pass a limit.
  void count_instructions(std::size_t count, const content::Location& at);

  /// Each file is read once. Throws an InputError.
  std::shared_ptr<const Network> network(const content::Node& file, Activation activation);

  /// The bytes of the file that the node names. Throws an InputError.
  std::string read_file(const content::Node& name) const { return files_(name); }

 private:
  struct EventUse {
    std::vector<content::Location> heeded;
    std::vector<content::Location> sent;
    bool is_declared = false;
  };

  EventId event(const std::string& name, const content::Location& at);

  FileSource files_;
  std::size_t instructions_ = 0;
  std::vector<EventUse> event_uses_;
  std::map<std::string, std::shared_ptr<const Network>> networks_;
};

}  // namespace throng::mind
