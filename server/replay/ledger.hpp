/// What a server remembers of its clients, so that nothing is lost or applied twice. It follows
/// from the logged ticks alone, and keyframes hold it. The simulation never reads it.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/inputs.hpp"
#include "sim/simulation.hpp"

namespace throng::replay {

/// Past this many names, the one that has been silent longest is forgotten.
constexpr std::size_t max_accounts = 16384;
/// Results that are not confirmed are kept until their sender has sent for this much longer, or
/// until it has so many batches and commands unconfirmed.
constexpr std::uint64_t receipt_life_s = 30;
constexpr std::size_t max_receipt_weight = 131072;

/// How a batch went.
struct Receipt {
  std::uint64_t number = 0;
  Tick tick{};
  std::vector<sim::CommandResult> results;
  bool is_set_aside = false;
};

struct Account {
  /// The highest that has been applied, and the run of the client that sent it.
  std::uint64_t last_batch = 0;
  std::uint64_t session = 0;
  std::optional<std::uint64_t> confirmed_event;
  Tick heard_at{};
  /// In rising order.
  std::deque<std::shared_ptr<const Receipt>> receipts;
  /// 1 for each of those, and for each of their results.
  std::size_t weight = 0;
};

struct Posting {
  /// Empty if it is not to be remembered.
  std::string sender;
  std::uint64_t session = 0;
  std::shared_ptr<const Receipt> receipt;
};

/// What one tick adds to the accounts.
struct Postings {
  Tick tick{};
  /// One for each batch, in their order.
  std::vector<Posting> batches;
  std::vector<Confirmation> confirmations;
  /// The actors that have left the zone, and whose each was.
  std::map<EntityId, std::string> leavers;
};

struct Accounts {
  std::map<std::string, Account> by_sender;

  void post(const Postings& postings, std::uint32_t tick_rate);
  /// An empty one if the name is unknown.
  const Account& of(const std::string& sender) const;
};

struct Holding {
  std::string instance;
  /// The last named sender to set the actor.
  std::string sender;
};

/// An earlier run of the server, and the last event of it that was kept. After a power cut, or from
/// a backup, a client may have had later ones.
struct Timeline {
  std::uint64_t id = 0;
  std::uint64_t last_event = 0;
};

struct Ledger {
  Accounts accounts;
  std::map<EntityId, Holding> actors;
  /// How many events there have been, in all worlds.
  std::uint64_t last_event = 0;

  /// The latest, the oldest first.
  std::vector<Timeline> timelines;

  /// For a server that goes on from here.
  void end_timeline(std::uint64_t id);

  /// Takes in a tick that `inputs` have just made.
  Postings note(const TickInputs& inputs, const sim::Simulation& simulation);
};

/// Those of a tick, as they are posted: each says whose the actors are that it hands over.
std::deque<sim::BorderLetter> letters_of(const sim::TickReport& report, const Postings& postings);

}  // namespace throng::replay
