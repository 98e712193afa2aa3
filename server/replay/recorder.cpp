#include "replay/recorder.hpp"

#include <chrono>
#include <random>

#include "core/error.hpp"
#include "replay/records.hpp"
#include "sim/content.hpp"
#include "sim/rules.hpp"
#include "wire/versions.hpp"

namespace throng::replay {
namespace {

LogPolicy with_defaults(LogPolicy policy, const Header& header) {
  policy.keyframe_every = policy.keyframe_period(header.tick_rate);
  return policy;
}

/// It is named as a log only by `DataFolder::admit`, so a crash cannot leave the latest without a
/// state.
std::unique_ptr<LogWriter> begin_in(DataFolder& folder, const Header& header,
                                    const sim::Package& package, HashedKeyframe keyframe,
                                    const LogPolicy& policy) {
  folder.prune(policy.retain_bytes);
  auto writer = std::make_unique<LogWriter>(folder.draft(), header, package, std::move(keyframe));
  writer->file().sync();
  return writer;
}

}  // namespace

std::int64_t time_of_day() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

std::uint64_t new_timeline() {
  std::random_device source;
  return std::uint64_t{source()} << 32U | source() | 1U;
}

Header make_header(const sim::Simulation& simulation, std::uint32_t tick_rate, std::uint64_t seed) {
  Header header{.release = std::string(wire::release()),
                .rules_version = sim::rules_version,
                .arithmetic_fingerprint = sim::arithmetic_fingerprint(),
                .seed = seed,
                .tick_rate = tick_rate,
                .started_unix_ms = time_of_day(),
                .zone = simulation.zone()};
  for (const sim::TableHash& table : simulation.report().worlds.front().table_hashes) {
    header.tables.emplace_back(table.table);
  }
  return header;
}

Recorder::Recorder(File file, const Header& header, const sim::Simulation& simulation,
                   std::uint64_t keyframe_every)
    : policy_(with_defaults({keyframe_every}, header)) {
  writer_ = std::make_unique<LogWriter>(std::move(file), header, simulation.package(),
                                        capture(simulation).complete());
}

Recorder::Recorder(DataFolder& folder, const Header& header, const sim::Simulation& simulation,
                   Ledger ledger, const LogPolicy& policy)
    : folder_(&folder),
      header_(header),
      policy_(with_defaults(policy, header)),
      ledger_(std::move(ledger)) {
  writer_ = begin_in(folder, header, simulation.package(), capture(simulation).complete(), policy_);
  folder.admit(writer_->file());
  folder.sync();
}

const sim::TickReport& Recorder::step(sim::Simulation& simulation, const TickInputs& inputs,
                                      std::int64_t unix_ms) {
  const Tick tick = simulation.report().tick + 1;
  const bool is_keyframe_due = keeps_log() && raw(tick) % policy_.keyframe_every == 0;
  // A keyframe's failure is met before the tick and not after it, so that it cannot leave a tick
  // logged that the caller never saw.
  if (!is_settled() && is_keyframe_due) {
    settle();
  }
  std::optional<std::uint64_t> inputs_offset;
  if (keeps_log() && !inputs.is_empty()) {
    inputs_offset = write(encode_tick_record(RecordKind::inputs, tick, encode_inputs(inputs)));
  }
  const sim::TickReport& report = simulation.step(inputs.commands);
  postings_ = ledger_.note(inputs, simulation);
  if (keeps_log()) {
    write_outcome(report, unix_ms, inputs_offset);
    drafter_.tend(simulation, policy_.keyframe_every);
  }
  if (policy_.syncs) {
    writer_->file().sync();
  }
  if (is_keyframe_due) {
    begin_keyframe(simulation);
  }
  return report;
}

void Recorder::checkpoint(const sim::Simulation& simulation) {
  settle();
  std::optional<DraftKeyframe> keyframe;
  if (last_keyframe_ != simulation.report().tick) {
    keyframe = capture(simulation);
  }
  job_ = std::async(std::launch::async, [writer = writer_.get(), folder = folder_,
                                         keyframe = std::move(keyframe)]() mutable {
    if (keyframe) {
      writer->append_keyframe(std::move(*keyframe).complete());
    }
    writer->file().sync();
    if (folder != nullptr) {
      folder->sync();
    }
    return std::unique_ptr<LogWriter>();
  });
}

bool Recorder::is_settled() {
  if (job_.valid() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    settle();
  }
  return !job_.valid();
}

void Recorder::close(const sim::Simulation& simulation, std::vector<Confirmation> confirmations) {
  if (!keeps_log()) {
    return;
  }
  if (!confirmations.empty()) {
    write(encode_record(RecordKind::inputs, simulation.report().tick + 1,
                        encode_inputs({.confirmations = std::move(confirmations)}), Codec::none));
  }
  checkpoint(simulation);
  settle();
}

DraftKeyframe Recorder::capture(const sim::Simulation& simulation) {
  last_keyframe_ = simulation.report().tick;
  return drafter_.capture(simulation, ledger_);
}

std::uint64_t Recorder::write(const std::string& record) {
  if (overlap_) {
    *overlap_ += record;
  }
  return writer_->append(record);
}

void Recorder::write_outcome(const sim::TickReport& report, std::int64_t unix_ms,
                             std::optional<std::uint64_t> inputs_offset) {
  const std::string record = encode_tick_record(
      RecordKind::outcome, report.tick, encode_outcome(report, ledger_.last_event, unix_ms));
  try {
    write(record);
  } catch (const EnvironmentError&) {
    // Left there, the inputs would be blamed for a crash. Their senders still have them.
    if (inputs_offset) {
      writer_->file().try_to_cut(*inputs_offset);
    }
    throw;
  }
}

void Recorder::begin_keyframe(const sim::Simulation& simulation) {
  if (folder_ != nullptr && writer_->appended_bytes() >= policy_.rotate_bytes) {
    overlap_.emplace();
    header_.started_unix_ms = time_of_day();
    job_ = std::async(std::launch::async, [folder = folder_, header = header_, policy = policy_,
                                           package = simulation.content()->package,
                                           keyframe = capture(simulation)]() mutable {
      return begin_in(*folder, header, *package, std::move(keyframe).complete(), policy);
    });
    return;
  }
  job_ = std::async(std::launch::async,
                    [writer = writer_.get(), keyframe = capture(simulation)]() mutable {
                      writer->append_keyframe(std::move(keyframe).complete());
                      return std::unique_ptr<LogWriter>();
                    });
}

void Recorder::settle() {
  std::unique_ptr<LogWriter> next = job_.valid() ? job_.get() : nullptr;
  if (!next) {
    return;
  }
  next->append(*std::exchange(overlap_, {}));
  if (policy_.syncs) {
    next->file().sync();
  }
  folder_->admit(next->file());
  if (policy_.syncs) {
    folder_->sync();
  }
  writer_ = std::move(next);
}

}  // namespace throng::replay
