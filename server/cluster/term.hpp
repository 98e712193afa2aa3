/// One worker's time as the leader of one zone.
#pragma once

#include "cluster/leases.hpp"
#include "cluster/replica.hpp"
#include "cluster/zone_journal.hpp"
#include "net/exchange.hpp"

namespace throng::cluster {

/// This worker cannot go on from the zone's log. Another may.
class Unfit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct TermParts {
  const Site& site;
  Leases& leases;
  net::ClusterBoard& board;
  replay::LogPolicy policy;
  Patience patience;
  Warn warn;
};

/// Any call may throw ZoneLost.
class Term {
 public:
  /// For the holder of the lease: reads the log to its end, and shuts the last leader out of it.
  /// `found` makes the zone, if it has not begun. Throws Unfit.
  Term(TermParts parts, Replica& replica, const std::function<Legacy()>& found);
  ~Term();

  sim::Simulation& simulation() { return legacy_.state.simulation; }
  ZoneJournal& journal() { return journal_; }
  std::uint64_t timeline() const { return header_.timeline; }
  replay::EventHistory take_events() { return std::move(legacy_.events); }
  /// The content key of the world file that was last given to the zone.
  std::uint64_t files_key() const { return legacy_.files_key; }

  /// What the other zones have for the next tick: their letters, and whether they are up.
  std::vector<net::Submission> take_inputs();
  void note_tick();

  /// Ends the log with a keyframe, and gives up the lease.
  void drain();

 private:
  Legacy succeed(Replica& replica, const std::function<Legacy()>& found);

  TermParts parts_;
  std::string zone_;
  /// It is set by `succeed`.
  replay::Header header_;
  Legacy legacy_;
  ZoneJournal journal_;
  Mailbox mailbox_;
};

}  // namespace throng::cluster
