// Logs and keyframes. Their checksums would stop nearly every change, so a target takes what lies
// inside those, and makes the file.

#include <cstring>

#include "content/files.hpp"
#include "core/bytes.hpp"
#include "core/error.hpp"
#include "fuzz/props.hpp"
#include "fuzz/targets.hpp"
#include "replay/archive.hpp"
#include "replay/recorder.hpp"
#include "replay/records.hpp"
#include "replay/verify.hpp"
#include "support/folders.hpp"

namespace throng::fuzz {
namespace {

/// After it come a record's kind, codec and tick, a byte each, and what it stores.
constexpr std::string_view record_mark = "\n<record>";
constexpr std::size_t record_head_bytes = 3;

const test::ScratchFolder& log_folder() {
  static const test::ScratchFolder folder;
  return folder;
}

/// Bytes with no mark are the file itself.
std::string as_log(std::string_view bytes) {
  if (!bytes.starts_with(record_mark)) {
    return std::string(bytes);
  }
  std::string log = replay::encode_preamble();
  while (!bytes.empty()) {
    bytes.remove_prefix(record_mark.size());
    const std::string_view record = bytes.substr(0, bytes.find(record_mark));
    bytes.remove_prefix(record.size());
    if (record.size() >= record_head_bytes) {
      log += replay::frame_record(
          static_cast<replay::RecordKind>(record[0]), Tick{static_cast<unsigned char>(record[2])},
          record.substr(record_head_bytes), static_cast<replay::Codec>(record[1]));
    }
  }
  return log;
}

void take_log(std::string_view bytes) try {
  const replay::Archive archive(log_folder().write("fuzzed.log", as_log(bytes)));
  archive.read(archive.first_tick(), archive.last_tick(), [](const replay::LoggedTick&) {});
  archive.tick_at(archive.unix_ms_of(archive.last_tick()));
  replay::verify(archive.stretches(), {});
} catch (const replay::OtherRulesError& error) {
  throw InputError(error.what());
}

std::vector<std::string> log_seeds() {
  const std::string path = log_folder().path("seed.log");
  sim::Simulation simulation(sim::load_package(bare_package()).content, {});
  replay::Recorder recorder(replay::File(path, replay::File::Access::replace),
                            replay::make_header(simulation, simulation.tick_rate(), 0), simulation);
  recorder.step(simulation, {{{sim::SetActor{.actor = {.key = "player"}, .position = Vec3{}}}}});
  recorder.step(simulation, {{{sim::Damage{.target = {EntityId{1}}, .amount = 1000}}}});
  recorder.close(simulation);

  const std::string whole = content::read_file(path);
  std::string opened;
  std::string_view records = std::string_view(whole).substr(replay::RecordReader::first_offset);
  while (const auto payload = replay::take_payload(records)) {
    opened.append(record_mark)
        .append({static_cast<char>(payload->kind), 0, static_cast<char>(payload->tick)})
        .append(payload->bytes);
  }
  return {whole, opened};
}

/// A change to one value of a good keyframe. Each number wraps round.
struct Edit {
  std::uint8_t table;
  std::uint8_t field;
  std::uint16_t row;
  /// Where in the value the bytes go, in words.
  std::uint8_t word;
  /// If it is odd, the table is cut off at the row instead.
  std::uint8_t cuts;
  std::array<char, 4> bytes;
};

void make(const Edit& edit, StateImage& tables) {
  TableImage& table = tables[edit.table % tables.size()];
  if (table.rows == 0) {
    return;
  }
  const Row row = edit.row % table.rows;
  if (edit.cuts % 2 == 1) {
    table.rows = row;
    for (FieldImage& field : table.fields) {
      field.bytes.resize(row * field.type.size());
    }
    return;
  }
  FieldImage& field = table.fields[edit.field % table.fields.size()];
  const std::size_t size = field.type.size();
  const std::size_t offset = edit.word * edit.bytes.size() % size;
  std::memcpy(&field.bytes[row * size + offset], edit.bytes.data(),
              std::min(edit.bytes.size(), size - offset));
}

void take_keyframe(std::string_view bytes) {
  constexpr std::uint64_t ticks = 4;
  sim::Keyframe keyframe = skirmish().keyframe;
  for (Edit edit{}; bytes.size() >= sizeof(edit); bytes.remove_prefix(sizeof(edit))) {
    std::memcpy(&edit, bytes.data(), sizeof(edit));
    make(edit, keyframe.worlds[0].tables);
  }
  sim::Simulation simulation(skirmish().world.content, {}, keyframe);
  for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
    simulation.step(skirmish_commands(raw(keyframe.tick) + tick));
  }
}

/// For each field, an edit that changes nothing.
std::vector<std::string> keyframe_seeds() {
  const StateImage& tables = skirmish().keyframe.worlds[0].tables;
  std::vector<std::string> seeds;
  for (std::size_t table = 0; table < tables.size(); ++table) {
    std::string edits;
    for (std::size_t field = 0; tables[table].rows > 0 && field < tables[table].fields.size();
         ++field) {
      Edit edit{static_cast<std::uint8_t>(table), static_cast<std::uint8_t>(field)};
      tables[table].fields[field].bytes.copy(edit.bytes.data(), edit.bytes.size());
      append_value(edits, edit);
    }
    if (!edits.empty()) {
      seeds.push_back(std::move(edits));
    }
  }
  return seeds;
}

}  // namespace

std::vector<Target> log_targets() {
  return {{"log", take_log, log_seeds}, {"keyframe", take_keyframe, keyframe_seeds}};
}

}  // namespace throng::fuzz
