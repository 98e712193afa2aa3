/// What one cluster keeps in NATS, and under which names.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>

#include "cluster/nats.hpp"
#include "sim/content.hpp"
#include "throng/v1/cluster.pb.h"

namespace throng::cluster {

using Clock = std::chrono::steady_clock;

/// Well under the megabyte that a NATS server takes by default.
constexpr std::size_t piece_bytes = std::size_t{256} << 10U;

/// Between tries at what has failed.
constexpr std::chrono::milliseconds retry_pause{50};

/// Another worker has the zone.
class ZoneLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Takes a line for the worker's own log, from any thread.
using Warn = std::function<void(const std::string&)>;

/// Warns of failures that last, for one thread that tries again and again.
class Complaints {
 public:
  Complaints(std::string work, Warn warn) : work_(std::move(work)), warn_(std::move(warn)) {}

  void note_failure(const std::exception& failure);
  void note_success() { due_.reset(); }

 private:
  /// What the thread cannot do.
  std::string work_;
  Warn warn_;
  std::optional<Clock::time_point> due_;
};

/// Returns false as soon as a stop is asked for.
bool rest(const std::stop_token& stop, Clock::duration time);

/// Calls `wait` after each failure that may pass. That throws to give up.
template <typename Work, typename Wait>
auto persist(const Work& work, const Wait& wait) {
  for (;;) {
    try {
      return work();
    } catch (const Unreachable& failure) {
      wait(failure);
    }
  }
}

using Patience = std::function<void(const Unreachable&)>;

/// Throws an InputError unless it can be part of the names of streams.
void check_cluster_name(const std::string& name);

class Site {
 public:
  Site(Nats& nats, std::string name, unsigned replicas)
      : nats_(nats), name_(std::move(name)), replicas_(replicas) {}

  const std::string& name() const { return name_; }

  /// The charter, and the leases.
  Stream bucket() const { return Stream::bucket(nats_, name_); }
  Stream log(const std::string& zone) const { return stream("log", zone); }
  Stream keyframes(const std::string& zone) const { return stream("keyframes", zone); }
  /// The letters to it.
  Stream mail(const std::string& zone) const { return stream("mail", zone); }

  void create(const Stream& stream) const { stream.create(replicas_); }

  /// Throws an EnvironmentError if the server would refuse a whole piece.
  void require_room() const;

  /// Absent if no worker has begun this cluster.
  std::optional<v1::ClusterCharter> charter() const;
  /// Returns the charter that stands, which is this one only for the first worker.
  v1::ClusterCharter found(const v1::ClusterCharter& charter) const;

 private:
  Stream stream(std::string_view kind, const std::string& zone) const;

  Nats& nats_;
  std::string name_;
  unsigned replicas_;
};

v1::ClusterCharter charter_of(const sim::Content& content, std::uint64_t seed);
sim::Zoning zoning_of(const v1::ClusterCharter& charter);

}  // namespace throng::cluster
