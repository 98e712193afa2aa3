/// What each kind of record holds: plain structs, and their bytes as proto/throng/v1/log.proto has
/// them. Those bytes are not canonical, so they are checksummed but never hashed as state.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "replay/inputs.hpp"
#include "replay/ledger.hpp"
#include "sim/package.hpp"
#include "sim/simulation.hpp"

namespace throng::replay {

struct Header {
  std::string release;
  std::uint32_t rules_version = 0;
  std::uint64_t arithmetic_fingerprint = 0;
  std::uint64_t seed = 0;
  std::uint32_t tick_rate = 0;
  std::int64_t started_unix_ms = 0;
  /// The names that go with each world's table hashes.
  std::vector<std::string> tables;
  /// As clients are told it; 0 if no server wrote the log.
  std::uint64_t timeline = 0;
  /// Empty unless it is the log of one zone.
  std::string zone;

  bool operator==(const Header&) const = default;
};

struct WorldHashes {
  std::string instance;
  std::vector<std::uint64_t> tables;
};

/// The part of a tick's outcome that a re-simulation is held to.
struct TickHashes {
  std::uint64_t hash = 0;
  /// Those that were idle are left out.
  std::vector<WorldHashes> worlds;
  /// By command.
  std::vector<bool> was_applied;
  /// When a server made the tick, or 0.
  std::int64_t unix_ms = 0;
};

struct HashedKeyframe {
  sim::Keyframe state;
  std::uint64_t hash = 0;
  Ledger ledger;
  /// The `source_key` of its content.
  std::uint64_t content_key = 0;
};

std::string encode_header(const Header& header);
std::string encode_package(const sim::Package& package);
std::string encode_inputs(const TickInputs& inputs);
/// Hashes, results and events.
std::string encode_outcome(const sim::TickReport& report, std::uint64_t last_event,
                           std::int64_t unix_ms = 0);
std::string encode_keyframe(HashedKeyframe keyframe);

/// Each gives nothing if the bytes are not such a payload.
std::optional<Header> decode_header(const std::string& payload);
std::optional<sim::Package> decode_package(const std::string& payload);
std::optional<TickInputs> decode_inputs(const std::string& payload);
std::optional<TickHashes> decode_outcome(const std::string& payload);

struct WorldEvents {
  std::string instance;
  std::vector<Event> events;
};

/// Of an outcome, in the order in which they are numbered. Kinds that are newer than this program
/// are left out.
std::vector<WorldEvents> decode_events(const std::string& outcome);

/// Every table that it gives has passed `check_shape`.
std::optional<HashedKeyframe> decode_keyframe(const std::string& payload, Tick tick);

}  // namespace throng::replay
