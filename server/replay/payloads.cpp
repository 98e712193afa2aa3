#include "replay/payloads.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "replay/ledger_record.hpp"
#include "throng/v1/log.pb.h"
#include "wire/commands.hpp"
#include "wire/events.hpp"
#include "wire/packages.hpp"
#include "wire/tables.hpp"

namespace throng::replay {
namespace {

/// A busy tick has thousands of small messages, which the heap would take one by one.
class TickArena {
 public:
  template <typename Message>
  Message& make() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena_);
  }

 private:
  static google::protobuf::ArenaOptions options() {
    google::protobuf::ArenaOptions options;
    options.start_block_size = std::size_t{4} << 10U;
    options.max_block_size = std::size_t{64} << 10U;
    return options;
  }

  google::protobuf::Arena arena_{options()};
};

/// Protobuf gives no bytes for a message over 2 GiB, which must not pass for an empty one.
std::string serialise(const google::protobuf::MessageLite& message) {
  std::string bytes;
  if (!message.SerializeToString(&bytes)) {
    throw EnvironmentError("cannot log a record of over 2 GiB; split the world");
  }
  return bytes;
}

bool is_well_shaped(const TableImage& table) {
  try {
    check_shape(table);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

bool take_tables(google::protobuf::RepeatedPtrField<v1::TableImage>& stored, StateImage& tables) {
  for (v1::TableImage& message : stored) {
    TableImage table = wire::take_table(message);
    if (!is_well_shaped(table)) {
      return false;
    }
    tables.push_back(std::move(table));
  }
  return true;
}

}  // namespace

std::string encode_header(const Header& header) {
  v1::LogHeader message;
  message.set_release(header.release);
  message.set_rules_version(header.rules_version);
  message.set_arithmetic_fingerprint(header.arithmetic_fingerprint);
  message.set_seed(header.seed);
  message.set_timeline(header.timeline);
  message.set_zone(header.zone);
  message.set_tick_rate(header.tick_rate);
  message.set_started_unix_ms(header.started_unix_ms);
  message.mutable_tables()->Add(header.tables.begin(), header.tables.end());
  return serialise(message);
}

std::optional<Header> decode_header(const std::string& payload) {
  v1::LogHeader message;
  if (!message.ParseFromString(payload) || message.tick_rate() == 0) {
    return std::nullopt;
  }
  return Header{.release = message.release(),
                .rules_version = message.rules_version(),
                .arithmetic_fingerprint = message.arithmetic_fingerprint(),
                .seed = message.seed(),
                .tick_rate = message.tick_rate(),
                .started_unix_ms = message.started_unix_ms(),
                .tables = {message.tables().begin(), message.tables().end()},
                .timeline = message.timeline(),
                .zone = message.zone()};
}

std::string encode_package(const sim::Package& package) {
  v1::Package message;
  wire::encode(package, message);
  return serialise(message);
}

std::optional<sim::Package> decode_package(const std::string& payload) {
  v1::Package message;
  if (!message.ParseFromString(payload)) {
    return std::nullopt;
  }
  return wire::decode(message);
}

std::string encode_inputs(const TickInputs& inputs) {
  TickArena arena;
  auto& message = arena.make<v1::TickInputs>();
  for (const sim::Command& command : inputs.commands) {
    wire::encode(command, *message.add_commands());
  }
  for (const BatchOrigin& batch : inputs.batches) {
    v1::BatchOrigin& origin = *message.add_batches();
    origin.set_sender(batch.sender);
    origin.set_number(batch.number);
    origin.set_commands(batch.commands);
    origin.set_session(batch.session);
    origin.mutable_denials()->insert(batch.denials.begin(), batch.denials.end());
    origin.set_set_aside(batch.set_aside);
  }
  for (const Confirmation& confirmation : inputs.confirmations) {
    v1::Confirmation& stored = *message.add_confirmations();
    stored.set_sender(confirmation.sender);
    stored.set_batch(confirmation.batch);
    if (confirmation.event) {
      stored.set_event(*confirmation.event);
    }
  }
  message.set_crashes(inputs.crashes);
  return serialise(message);
}

std::optional<TickInputs> decode_inputs(const std::string& payload) {
  v1::TickInputs message;
  if (!message.ParseFromString(payload)) {
    return std::nullopt;
  }
  TickInputs inputs;
  for (const v1::Command& command : message.commands()) {
    inputs.commands.push_back(wire::decode(command));
  }
  for (const v1::BatchOrigin& origin : message.batches()) {
    inputs.batches.push_back({origin.sender(),
                              origin.number(),
                              origin.commands(),
                              origin.session(),
                              {origin.denials().begin(), origin.denials().end()},
                              origin.set_aside()});
  }
  for (const v1::Confirmation& stored : message.confirmations()) {
    inputs.confirmations.push_back(
        {stored.sender(), stored.batch(),
         stored.has_event() ? std::optional(stored.event()) : std::nullopt});
  }
  inputs.crashes = message.crashes();
  return inputs;
}

std::string encode_outcome(const sim::TickReport& report, std::uint64_t last_event,
                           std::int64_t unix_ms) {
  TickArena arena;
  auto& message = arena.make<v1::TickOutcome>();
  message.set_unix_ms(unix_ms);
  message.set_last_event(last_event);
  message.set_hash(report.hash);
  for (const sim::CommandResult& result : report.results) {
    wire::encode(result, *message.add_results());
  }
  const auto add = [&](const sim::WorldReport& world) {
    v1::WorldOutcome& outcome = *message.add_worlds();
    outcome.set_instance(world.instance);
    for (const sim::TableHash& table : world.table_hashes) {
      outcome.add_table_hashes(table.hash);
    }
    for (const Event& event : world.events) {
      wire::encode(event, *outcome.add_events());
    }
  };
  std::for_each(report.ended.begin(), report.ended.end(), add);
  for (const sim::WorldReport& world : report.worlds) {
    if (world.has_stepped) {
      add(world);
    }
  }
  return serialise(message);
}

std::optional<TickHashes> decode_outcome(const std::string& payload) {
  v1::TickOutcome message;
  if (!message.ParseFromString(payload)) {
    return std::nullopt;
  }
  TickHashes hashes{.hash = message.hash(), .unix_ms = message.unix_ms()};
  for (const v1::WorldOutcome& world : message.worlds()) {
    if (!world.table_hashes().empty()) {
      hashes.worlds.push_back(
          {world.instance(), {world.table_hashes().begin(), world.table_hashes().end()}});
    }
  }
  for (const v1::CommandResult& result : message.results()) {
    hashes.was_applied.push_back(result.refusal().empty());
  }
  return hashes;
}

std::vector<WorldEvents> decode_events(const std::string& outcome) {
  v1::TickOutcome message;
  message.ParseFromString(outcome);
  std::vector<WorldEvents> worlds;
  for (const v1::WorldOutcome& world : message.worlds()) {
    std::vector<Event> events;
    for (const v1::Event& stored : world.events()) {
      if (std::optional<Event> event = wire::decode(stored)) {
        events.push_back(std::move(*event));
      }
    }
    if (!events.empty()) {
      worlds.push_back({world.instance(), std::move(events)});
    }
  }
  return worlds;
}

std::string encode_keyframe(HashedKeyframe keyframe) {
  v1::Keyframe message;
  message.set_hash(keyframe.hash);
  message.set_content_key(keyframe.content_key);
  encode_ledger(keyframe.ledger, *message.mutable_ledger());
  for (TableImage& table : keyframe.state.tables) {
    wire::move_table(table, *message.add_tables());
  }
  for (sim::WorldImage& world : keyframe.state.worlds) {
    v1::WorldImage& image = *message.add_worlds();
    image.set_instance(world.instance);
    for (TableImage& table : world.tables) {
      wire::move_table(table, *image.add_tables());
    }
  }
  return serialise(message);
}

std::optional<HashedKeyframe> decode_keyframe(const std::string& payload, Tick tick) {
  v1::Keyframe message;
  if (!message.ParseFromString(payload)) {
    return std::nullopt;
  }
  HashedKeyframe keyframe{
      {.tick = tick}, message.hash(), decode_ledger(message.ledger()), message.content_key()};
  if (!take_tables(*message.mutable_tables(), keyframe.state.tables)) {
    return std::nullopt;
  }
  for (v1::WorldImage& image : *message.mutable_worlds()) {
    sim::WorldImage& world = keyframe.state.worlds.emplace_back();
    world.instance = image.instance();
    if (!take_tables(*image.mutable_tables(), world.tables)) {
      return std::nullopt;
    }
  }
  return keyframe;
}

}  // namespace throng::replay
