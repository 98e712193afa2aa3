/// A short run with commands and its log, and the means to alter that log.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "replay/data_folder.hpp"
#include "replay/recorder.hpp"
#include "replay/records.hpp"
#include "replay/small_world.hpp"
#include "replay/verify.hpp"
#include "support/whole_logs.hpp"

namespace throng::test {

/// Every third tick moves an actor; tick 4 also has two commands that are refused.
inline replay::TickInputs scripted_inputs(Tick tick) {
  replay::TickInputs inputs;
  if (raw(tick) % 3 == 1) {
    inputs.commands = {place_actor("p1", {static_cast<float>(raw(tick) % 16), 0, 0})};
    inputs.batches = {{"game", raw(tick), 1}};
  }
  if (tick == Tick{4}) {
    inputs.commands.push_back(place_actor("p2", {NAN, 0, 0}));
    inputs.commands.emplace_back();
  }
  return inputs;
}

struct Recording {
  ScratchFolder folder;
  std::string path = folder.path("run.log");
  sim::LoadedWorld world = sim::load_world(write_small_world(folder), {.threads = 1});
  sim::Simulation simulation{world.content, {.seed = 77}};
  replay::Header header = replay::make_header(simulation, world.summary.tick_rate, 77);
  /// By tick.
  std::vector<std::uint64_t> hashes{simulation.report().hash};

  replay::Recorder begin(std::uint64_t keyframe_every) {
    return {replay::File(path, replay::File::Access::replace), header, simulation, keyframe_every};
  }

  void step(replay::Recorder& recorder, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      hashes.push_back(
          recorder.step(simulation, scripted_inputs(simulation.report().tick + 1)).hash);
    }
  }

  void record(int ticks, std::uint64_t keyframe_every) {
    replay::Recorder recorder = begin(keyframe_every);
    step(recorder, ticks);
    recorder.close(simulation);
  }

  std::vector<replay::Record> records() const {
    const replay::RecordReader reader(path);
    std::vector<replay::Record> all;
    while (auto record = reader.read(all.empty() ? reader.first_offset : all.back().end)) {
      all.push_back(std::move(*record));
    }
    return all;
  }

  /// Replaces one record with the bytes that `make` gives for its payload.
  void rewrite(replay::RecordKind kind, Tick tick,
               const std::function<std::string(const std::string&)>& make) const {
    const replay::RecordReader reader(path);
    std::string bytes = replay::encode_preamble();
    for (const replay::Record& record : records()) {
      const std::string payload = reader.payload_of(record);
      bytes += record.kind == kind && record.tick == tick
                   ? make(payload)
                   : encode_record(record.kind, record.tick, payload, record.codec);
    }
    folder.write("run.log", bytes);
  }

  /// Replaces one record's payload, under good checksums.
  void edit(replay::RecordKind kind, Tick tick,
            const std::function<std::string(const std::string&)>& change) const {
    rewrite(kind, tick, [&](const std::string& payload) {
      return encode_record(kind, tick, change(payload), replay::Codec::none);
    });
  }
};

inline replay::Verdict verify_path(const std::string& path, unsigned threads = 1) {
  std::vector<replay::LogReader> logs = open_logs(path);
  return replay::verify(logs, {.threads = threads});
}

}  // namespace throng::test
