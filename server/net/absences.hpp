/// Which games are away, and for how long, so that their actors leave after a grace period.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "net/exchange.hpp"

namespace throng::net {

/// In the log, the sender of their leaving is this and their game's name.
constexpr std::string_view grace_label = "the grace of ";

class Absences {
 public:
  /// Every game that has actors is away from `now`.
  Absences(const replay::Ledger& ledger, Tick now, std::uint64_t grace_ticks);

  void note(const Presence& presence, Tick now);
  /// A batch may be applied after its sender's grace has run out, and a letter may bring an actor
  /// whose game has never been here.
  void note(const replay::Postings& postings, std::span<const sim::Command> commands);

  /// A batch of the server's own for each game that has actors and whose grace ends after `now`.
  std::vector<Submission> dismiss(const replay::Ledger& ledger, Tick now);

 private:
  std::uint64_t grace_ticks_;
  std::set<std::string> connected_;
  std::map<std::string, Tick> away_since_;
};

}  // namespace throng::net
