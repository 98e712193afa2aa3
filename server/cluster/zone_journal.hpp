/// Makes a zone's ticks, and has each in the replicated log before anybody hears of it: a client,
/// or another zone.
#pragma once

#include <future>

#include "cluster/post.hpp"
#include "cluster/zone_log.hpp"
#include "replay/recorder.hpp"

namespace throng::cluster {

/// What the chunks of a keyframe hold: the record of the world's files, and then its own.
std::string encode_keyframe_records(const sim::Package& package, replay::DraftKeyframe keyframe);

/// While NATS does not answer, a call waits, with `patience`. Any may throw ZoneLost.
class ZoneJournal final : public replay::Journal {
 public:
  /// `log` stands just after the entry that begins this term, which has `header`.
  ZoneJournal(const Site& site, ZoneLog log, replay::Header header, replay::Ledger ledger,
              const replay::LogPolicy& policy, Patience patience, Warn warn);
  ~ZoneJournal();

  Postbox& postbox() { return postbox_; }
  /// For the entries from now on.
  void set_files_key(std::uint64_t key) { files_key_ = key; }

  const sim::TickReport& step(sim::Simulation& simulation, const replay::TickInputs& inputs,
                              std::int64_t unix_ms) override;
  const replay::Ledger& ledger() const override { return ledger_; }
  const replay::Postings& postings() const override { return postings_; }

  bool keeps_log() const override { return true; }
  void checkpoint(const sim::Simulation& simulation) override;
  bool is_settled() override;
  /// Waits for that.
  void settle();

 private:
  void write(v1::ZoneEntry entry);
  std::vector<std::uint64_t> upload(const std::stop_token& stop, const sim::Package& package,
                                    replay::DraftKeyframe keyframe) const;

  ZoneLog log_;
  replay::Header header_;
  replay::Ledger ledger_;
  replay::Postings postings_;
  replay::Drafter drafter_;
  std::uint64_t keyframe_every_;
  std::uint64_t retain_bytes_;
  Patience patience_;
  Warn warn_;
  std::uint64_t files_key_ = 0;
  Postbox postbox_;

  bool is_keyframe_owed_ = false;
  /// Of the keyframe that is on its way. It is given once that tick's letters are posted, as nobody
  /// who starts from it would write them again.
  std::optional<v1::KeyframeNotice> notice_;
  std::stop_source stop_;
  std::future<std::vector<std::uint64_t>> chunks_;
};

}  // namespace throng::cluster
