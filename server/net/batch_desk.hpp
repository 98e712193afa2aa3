/// Takes batches to the tick, each at most once, and brings their results back.
#pragma once

#include "net/peer.hpp"

namespace throng::net {

class BatchDesk {
 public:
  /// `accounts` are the ledger's. It keeps its own copy of them up to date from the news.
  BatchDesk(Peers& peers, Exchange& exchange, const Limits& limits, Metrics& metrics,
            replay::Accounts accounts, std::uint32_t tick_rate)
      : peers_(peers),
        exchange_(exchange),
        limits_(limits),
        metrics_(metrics),
        accounts_(std::move(accounts)),
        tick_rate_(tick_rate) {}

  /// A batch, whether it has been applied or still awaits its tick.
  struct Latest {
    std::uint64_t number = 0;
    std::uint64_t session = 0;
  };

  Latest latest_of(const std::string& name) const;
  const replay::Account& account_of(const std::string& name) const { return accounts_.of(name); }

  void receive(Peer& peer, const v1::CommandBatch& batch, v1::ClockMode clock);
  /// Acknowledges again all that have been applied after this one.
  void repeat_after(Peer& peer, std::uint64_t number);
  void acknowledge(const TickNews& news);
  /// Passes on the batches that there is now room for, and lets their senders go on.
  void release(v1::ClockMode clock);

 private:
  Submission read(const Peer& peer, const v1::CommandBatch& batch) const;
  void submit_if_room(Peer& peer, v1::ClockMode clock);
  void repeat(Peer& peer, std::uint64_t number);
  void send_receipt(Peer& peer, const replay::Receipt& receipt, bool is_repeated);

  Peers& peers_;
  Exchange& exchange_;
  const Limits& limits_;
  Metrics& metrics_;
  replay::Accounts accounts_;
  std::uint32_t tick_rate_;
  /// By name, for those that have a batch that awaits its tick.
  std::map<std::string, Latest> waiting_;
  std::size_t total_load_ = 0;
  PeerId last_submitter_{};
};

}  // namespace throng::net
