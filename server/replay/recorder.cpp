#include "replay/recorder.hpp"

#include <chrono>
#include <utility>

#include "replay/records.hpp"
#include "sim/rules.hpp"
#include "wire/versions.hpp"

namespace throng::replay {
namespace {

/// Inputs are seldom this large unless they hold a reload's map.
constexpr std::size_t least_packed_bytes = std::size_t{1} << 20U;

}  // namespace

Header make_header(const sim::Simulation& simulation, std::uint32_t tick_rate, std::uint64_t seed) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  Header header{
      .release = std::string(wire::release()),
      .rules_version = sim::rules_version,
      .arithmetic_fingerprint = sim::arithmetic_fingerprint(),
      .seed = seed,
      .tick_rate = tick_rate,
      .started_unix_ms = std::chrono::duration_cast<std::chrono::milliseconds>(now).count()};
  for (const sim::TableHash& table : simulation.report().worlds.front().table_hashes) {
    header.tables.emplace_back(table.table);
  }
  return header;
}

Recorder::Recorder(File file, const Header& header, const sim::Simulation& simulation,
                   std::uint64_t keyframe_every)
    : file_(std::move(file)),
      keyframe_every_(keyframe_every > 0 ? keyframe_every
                                         : keyframe_interval_s * header.tick_rate) {
  const Tick tick = simulation.report().tick;
  begin_keyframe(simulation);
  file_.append(encode_preamble());
  file_.append(encode_record(RecordKind::header, tick, encode_header(header), Codec::none));
  file_.append(
      encode_record(RecordKind::package, tick, encode_package(simulation.package()), Codec::zstd));
  finish_keyframe();
}

const sim::TickReport& Recorder::step(sim::Simulation& simulation, const TickInputs& inputs) {
  // A keyframe is written before the tick and not after it, so that a failure to write one cannot
  // leave a tick logged that the caller never saw.
  if (keyframe_record_.valid() &&
      (raw(simulation.report().tick + 1) % keyframe_every_ == 0 ||
       keyframe_record_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
    finish_keyframe();
  }
  const Tick tick = simulation.report().tick + 1;
  if (!inputs.commands.empty() || !inputs.batches.empty()) {
    const std::string payload = encode_inputs(inputs);
    file_.append(encode_record(RecordKind::inputs, tick, payload,
                               payload.size() > least_packed_bytes ? Codec::zstd : Codec::none));
  }
  const sim::TickReport& report = simulation.step(inputs.commands);
  file_.append(encode_record(RecordKind::outcome, tick, encode_outcome(report), Codec::none));
  if (raw(tick) % keyframe_every_ == 0) {
    begin_keyframe(simulation);
  }
  return report;
}

void Recorder::close(const sim::Simulation& simulation) {
  finish_keyframe();
  if (last_keyframe_ != simulation.report().tick) {
    begin_keyframe(simulation);
    finish_keyframe();
  }
  file_.sync();
}

void Recorder::begin_keyframe(const sim::Simulation& simulation) {
  last_keyframe_ = simulation.report().tick;
  const auto encode = [](HashedKeyframe keyframe) {
    const Tick tick = keyframe.state.tick;
    return encode_record(RecordKind::keyframe, tick, encode_keyframe(std::move(keyframe)),
                         Codec::zstd);
  };
  keyframe_record_ = std::async(std::launch::async, encode,
                                HashedKeyframe{simulation.capture(), simulation.report().hash});
}

void Recorder::finish_keyframe() {
  if (keyframe_record_.valid()) {
    file_.append(keyframe_record_.get());
  }
}

}  // namespace throng::replay
