#include "cluster/zone_journal.hpp"

#include <fmt/core.h>

namespace throng::cluster {
namespace {

/// With more letters unposted, the zone waits.
constexpr std::size_t most_unposted = 8192;
constexpr std::chrono::milliseconds settling_pause{2};
constexpr std::chrono::seconds usual_settling{1};

}  // namespace

std::string encode_keyframe_records(const sim::Package& package, replay::DraftKeyframe keyframe) {
  const Tick tick = keyframe.keyframe.state.tick;
  return replay::encode_record(replay::RecordKind::package, tick, replay::encode_package(package),
                               replay::Codec::zstd) +
         replay::encode_record(replay::RecordKind::keyframe, tick,
                               replay::encode_keyframe(std::move(keyframe).complete()),
                               replay::Codec::zstd);
}

ZoneJournal::ZoneJournal(const Site& site, ZoneLog log, replay::Header header,
                         replay::Ledger ledger, const replay::LogPolicy& policy, Patience patience,
                         Warn warn)
    : log_(std::move(log)),
      header_(std::move(header)),
      ledger_(std::move(ledger)),
      keyframe_every_(policy.keyframe_period(header_.tick_rate)),
      retain_bytes_(policy.retain_bytes),
      patience_(std::move(patience)),
      warn_(std::move(warn)),
      postbox_(site, warn_) {}

ZoneJournal::~ZoneJournal() {
  stop_.request_stop();
}

void ZoneJournal::write(v1::ZoneEntry entry) {
  entry.set_timeline(header_.timeline);
  entry.set_posted(raw(postbox_.posted()));
  entry.set_files_key(files_key_);
  if (!persist([&] { return log_.append(entry); }, patience_)) {
    throw ZoneLost("another worker has written to its log");
  }
}

const sim::TickReport& ZoneJournal::step(sim::Simulation& simulation,
                                         const replay::TickInputs& inputs, std::int64_t unix_ms) {
  while (postbox_.waiting() > most_unposted) {
    patience_(Unreachable("NATS takes no letters"));
  }
  const sim::TickReport& report = simulation.step(inputs.commands);
  postings_ = ledger_.note(inputs, simulation);
  std::string records = inputs.is_empty()
                            ? ""
                            : replay::encode_tick_record(replay::RecordKind::inputs, report.tick,
                                                         replay::encode_inputs(inputs));
  records +=
      replay::encode_tick_record(replay::RecordKind::outcome, report.tick,
                                 replay::encode_outcome(report, ledger_.last_event, unix_ms));
  for (std::size_t at = 0; at < records.size(); at += piece_bytes) {
    v1::ZoneEntry entry;
    entry.set_records(records.substr(at, piece_bytes));
    entry.set_is_sequel(at > 0);
    entry.set_continues(at + piece_bytes < records.size());
    write(std::move(entry));
  }
  postbox_.add(report.tick, replay::letters_of(report, postings_));
  drafter_.tend(simulation, keyframe_every_);
  is_keyframe_owed_ |= raw(report.tick) % keyframe_every_ == 0;
  if (is_settled() && is_keyframe_owed_) {
    checkpoint(simulation);
  }
  return report;
}

std::vector<std::uint64_t> ZoneJournal::upload(const std::stop_token& stop,
                                               const sim::Package& package,
                                               replay::DraftKeyframe keyframe) const {
  const std::string records = encode_keyframe_records(package, std::move(keyframe));
  Complaints complaints("store a keyframe", warn_);
  const auto wait = [&](const Unreachable& failure) {
    complaints.note_failure(failure);
    if (!rest(stop, retry_pause)) {
      throw EnvironmentError(failure.what());
    }
  };
  persist([&] { log_.prune(retain_bytes_); }, wait);
  std::vector<std::uint64_t> chunks;
  for (std::size_t at = 0; at < records.size(); at += piece_bytes) {
    chunks.push_back(persist(
        [&] { return log_.append_chunk(std::string_view(records).substr(at, piece_bytes)); },
        wait));
    complaints.note_success();
  }
  return chunks;
}

void ZoneJournal::checkpoint(const sim::Simulation& simulation) {
  settle();
  is_keyframe_owed_ = false;
  v1::KeyframeNotice& notice = notice_.emplace();
  notice.set_tick(raw(simulation.report().tick));
  notice.set_header(replay::encode_header(header_));
  notice.set_after(log_.sequence());
  chunks_ =
      std::async(std::launch::async, [this, package = simulation.content()->package,
                                      keyframe = drafter_.capture(simulation, ledger_)]() mutable {
        return upload(stop_.get_token(), *package, std::move(keyframe));
      });
}

bool ZoneJournal::is_settled() {
  if (notice_ && raw(postbox_.posted()) >= notice_->tick() &&
      chunks_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    v1::ZoneEntry entry;
    *entry.mutable_keyframe() = *notice_;
    notice_.reset();
    for (const std::uint64_t chunk : chunks_.get()) {
      entry.mutable_keyframe()->add_chunks(chunk);
    }
    write(std::move(entry));
  }
  return !notice_;
}

void ZoneJournal::settle() {
  for (const Clock::time_point began = Clock::now(); !is_settled();) {
    if (Clock::now() - began > usual_settling) {
      patience_(
          Unreachable("a keyframe, or the letters before it, are still on their way to NATS"));
    } else {
      std::this_thread::sleep_for(settling_pause);
    }
  }
}

}  // namespace throng::cluster
