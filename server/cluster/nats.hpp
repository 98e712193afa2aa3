/// A connection to NATS, and its streams. This is all that the rest sees of the client library.
/// Any thread may use them, and no call waits longer than a few seconds.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace throng::cluster {

struct NatsOptions {
  /// With commas between.
  std::string urls;
  /// Each may be empty. The first four are files.
  std::string credentials;
  std::string ca;
  std::string certificate;
  std::string key;
  std::string token;
  std::string user;
  std::string password;
};

bool is_nats_url(std::string_view text);
/// For messages.
std::string without_secrets(std::string urls);

/// A failure that may pass. A write that meets one may have been made, or may be made later.
class Unreachable : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

class Nats {
 public:
  /// Once it has connected, it connects again by itself. Throws an InputError for bad options, an
  /// EnvironmentError if it is turned away, or else Unreachable.
  explicit Nats(const NatsOptions& options);
  ~Nats();

  /// The largest message that the server takes, in bytes.
  std::uint64_t max_payload();

 private:
  friend class Stream;
  struct Handles;
  /// The library closes a connection for good if its login is refused twice. Then this makes
  /// another, or throws Unreachable.
  std::shared_ptr<const Handles> handles();

  NatsOptions options_;
  std::mutex mutex_;
  std::shared_ptr<const Handles> handles_;
  /// Of the last try at a new connection that failed.
  std::string failure_;
  std::chrono::steady_clock::time_point failed_at_;
};

struct Message {
  std::uint64_t sequence = 0;
  /// Without the stream's own prefix, as are all subjects here.
  std::string subject;
  std::string bytes;
};

/// The condition of a write.
struct After {
  enum class Scope : std::uint8_t { anything, stream, subject };

  Scope scope = Scope::anything;
  /// Of the last message in that scope; 0 for none.
  std::uint64_t sequence = 0;
};

/// Each call may throw Unreachable.
class Stream {
 public:
  /// A key-value bucket, whose keys are subjects and whose revisions are sequences.
  static Stream bucket(Nats& nats, const std::string& name);
  Stream(Nats& nats, std::string name, std::string prefix)
      : nats_(&nats), name_(std::move(name)), prefix_(std::move(prefix)) {}

  struct Extent {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
    std::uint64_t bytes = 0;
  };

  /// Absent if there is no such stream.
  std::optional<Extent> extent() const;
  /// Unless it exists. Throws an InputError if the servers can never have that many replicas.
  void create(unsigned replicas) const;

  /// Returns once a quorum has it. Absent if the condition does not hold.
  std::optional<std::uint64_t> append(const std::string& subject, std::string_view bytes,
                                      After after = {}) const;

  /// The first from that sequence on. Any replica may answer, so it may be a moment behind.
  std::optional<Message> next(std::uint64_t from, const std::string& subject = ">") const;
  /// The stream's leader answers these two.
  std::optional<Message> at(std::uint64_t sequence) const;
  std::optional<Message> last(const std::string& subject) const;

  void drop_before(std::uint64_t sequence) const;
  void drop(const std::string& subject) const;

 private:
  Nats* nats_;
  std::string name_;
  /// It ends with a dot.
  std::string prefix_;
  std::string bucket_;
};

}  // namespace throng::cluster
