#include "net/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <cmath>

#include "net/access.hpp"
#include "net/cluster_board.hpp"

namespace throng::net {
namespace {

using prometheus::MetricType;

constexpr double seconds_per_ns = 1e-9;

constexpr std::array<std::string_view, 12> refusal_names{
    "malformed",   "too_large", "unsupported_version", "invalid",       "no_hello",
    "server_full", "too_slow",  "server_stopping",     "server_failed", "unauthorised",
    "replaced",    "elsewhere"};

/// A name that ends in `_total` is a counter's, and any other a gauge's.
prometheus::MetricFamily family(const std::string& name, const char* help) {
  return {"throng_" + name, help,
          name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge};
}

prometheus::ClientMetric sample(const Metrics::Count& count, double scale = 1) {
  prometheus::ClientMetric metric;
  metric.counter.value = metric.gauge.value = static_cast<double>(count.load()) * scale;
  return metric;
}

void add_cluster(const ClusterBoard& board, std::vector<prometheus::MetricFamily>& families) {
  const auto add = [&](const char* name, const Metrics::Count& count, const char* help) -> auto& {
    return families.emplace_back(family(name, help)).metric = {sample(count)};
  };
  const v1::ZoneMap map = board.map();
  if (const std::string zone = board.zone(); !zone.empty()) {
    add("zone_leader", 1, "1 for the zone that this worker leads.")[0].label = {{"zone", zone}};
  }
  add("zones", map.zones_size(), "Zones of the cluster.");
  add("zones_unheld",
      std::count_if(map.zones().begin(), map.zones().end(),
                    [](const v1::Zone& zone) { return !zone.has_worker(); }),
      "Zones whose lease nobody holds.");
  add("standbys", board.standbys, "Workers of the cluster that have no zone.");
  add("nats_reachable", board.is_reachable, "1 while NATS answers this worker.");
  add("zone_takeovers_total", board.takeovers, "Times that this worker has taken a zone.");
  add("zone_losses_total", board.losses, "Times that another has taken this worker's zone.");
  add("standby_divergences_total", board.divergences,
      "Logged ticks that gave this worker other hashes.");
  auto& handovers = add("handovers_total", board.handovers[0], "Entities that crossed a border.");
  handovers[0].label = {{"direction", "in"}};
  handovers.emplace_back(sample(board.handovers[1])).label = {{"direction", "out"}};
  add("handovers_waiting", board.handovers_waiting,
      "Parties that wait for a zone that is not open.");
  add("mirrors", board.mirrors, "Entities of other zones that this one mirrors.");
  add("letters_unposted", board.letters_unposted, "Letters that NATS has yet to take.");
}

}  // namespace

sim::PhaseObserver Metrics::phase_observer() {
  return [this](sim::Phase phase) {
    if (tick_began_.load(std::memory_order_relaxed) != Clock::time_point()) {
      const Clock::time_point now = Clock::now();
      const std::chrono::nanoseconds taken = now - std::exchange(phase_began_, now);
      phase_ns_[raw(phase)] += taken.count();
      last_phases_[raw(phase)] += std::chrono::duration<float, std::milli>(taken).count();
    }
  };
}

void Metrics::begin_tick(Clock::time_point now) {
  tick_began_ = phase_began_ = now;
  last_phases_ = {};
}

void Metrics::end_tick(Clock::time_point now) {
  const std::chrono::nanoseconds taken = now - tick_began_.exchange({});
  tick_ns_ += taken.count();
  ++ticks_by_bucket_[std::lower_bound(tick_buckets_s.begin(), tick_buckets_s.end(),
                                      std::chrono::duration<double>(taken).count()) -
                     tick_buckets_s.begin()];
}

Metrics::Clock::duration Metrics::time_in_tick() const {
  const Clock::time_point began = tick_began_;
  return began == Clock::time_point() ? Clock::duration() : Clock::now() - began;
}

std::string Metrics::render(const ClusterBoard* cluster) const {
  std::vector<prometheus::MetricFamily> families;
  const auto add = [&](const char* name, const Count& count, const char* help) {
    families.emplace_back(family(name, help)).metric = {sample(count)};
  };
  const auto add_each = [&](const char* name, const char* label, const auto& values,
                            const Count* counts, double scale, const char* help) {
    auto& samples = families.emplace_back(family(name, help)).metric;
    for (const std::string_view value : values) {
      samples.emplace_back(sample(*counts++, scale)).label = {{label, std::string(value)}};
    }
  };
  add("tick", tick, "The last tick that was made, and logged if there is a log.");
  add("tick_overruns_total", overruns, "Ticks that took longer than their period.");
  add_each("tick_phase_seconds_total", "phase", sim::phase_names, phase_ns_.data(), seconds_per_ns,
           "Time in each phase of the tick.");
  add("paused", is_paused, "1 while an admin has stopped the clock.");
  add("npcs", npcs, "NPCs in all worlds.");
  add("npcs_awake", npcs_awake, "NPCs that are not asleep.");
  add("actors", actors, "Actors in all worlds.");
  add("paths_waiting", paths_waiting, "Path searches that wait for their turn.");
  add("instances", instances, "Instances, besides the main world.");
  add("instances_idle", instances_idle, "Instances that the last tick passed over.");
  add("commands_total", commands, "Commands that reached a tick.");
  add("commands_refused_total", commands_refused, "Commands that were refused.");
  add("events_total", events, "Events of all worlds.");
  add_each("clients", "role", role_names, clients.data(), 1, "Clients that are connected.");
  add("received_bytes_total", bytes_received, "Bytes of messages from clients.");
  add("sent_bytes_total", bytes_sent, "Bytes of messages to clients.");
  add("batches_repeated_total", batches_repeated,
      "Batches that came again, and were not applied again.");
  add("snapshots_total", snapshots_sent, "Snapshots that were sent.");
  add("snapshots_dropped_total", snapshots_dropped, "Snapshots that were due and were left out.");
  add("entities_deferred_total", entities_deferred, "Changes that a byte budget put off.");
  add("resynchronisations_total", resynchronisations,
      "Clients that asked for events which were gone.");
  add_each("disconnections_total", "code", refusal_names, &refusals[1], 1,
           "Connections that the server ended.");

  if (cluster != nullptr) {
    add_cluster(*cluster, families);
  }

  prometheus::ClientMetric times;
  times.histogram.sample_sum = static_cast<double>(tick_ns_.load()) * seconds_per_ns;
  for (std::size_t bucket = 0; bucket < ticks_by_bucket_.size(); ++bucket) {
    times.histogram.sample_count += ticks_by_bucket_[bucket];
    times.histogram.bucket.push_back({times.histogram.sample_count, bucket < tick_buckets_s.size()
                                                                        ? tick_buckets_s[bucket]
                                                                        : HUGE_VAL});
  }
  families.push_back({"throng_tick_duration_seconds",
                      "The time that a tick took, logging included.",
                      MetricType::Histogram,
                      {times}});
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace throng::net
