#include "cluster/site.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <mutex>

namespace throng::cluster {
namespace {

constexpr const char* charter_key = "charter";
constexpr std::size_t max_cluster_name_bytes = 64;
/// A piece, and what is wrapped around it.
constexpr std::size_t least_payload_bytes = piece_bytes + (std::size_t{64} << 10U);
constexpr std::chrono::seconds first_complaint{2};
constexpr std::chrono::seconds between_complaints{10};

}  // namespace

void Complaints::note_failure(const std::exception& failure) {
  const Clock::time_point now = Clock::now();
  if (!due_) {
    due_ = now + first_complaint;
  } else if (now >= *due_) {
    due_ = now + between_complaints;
    warn_(fmt::format("cannot {}: {}", work_, failure.what()));
  }
}

void Site::require_room() const {
  if (const std::uint64_t most = nats_.max_payload(); most < least_payload_bytes) {
    throw EnvironmentError(
        fmt::format("NATS takes messages of up to {} bytes; raise its max_payload to {} or more",
                    most, least_payload_bytes));
  }
}

bool rest(const std::stop_token& stop, Clock::duration time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, time,
                                                 [&] { return stop.stop_requested(); });
}

void check_cluster_name(const std::string& name) {
  // With no '_' in it, no two clusters can have a stream of one name.
  if (name.empty() || name.size() > max_cluster_name_bytes ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    throw InputError(
        fmt::format("a cluster's name is up to {} of the letters a to z, digits and '-'",
                    max_cluster_name_bytes));
  }
}

Stream Site::stream(std::string_view kind, const std::string& zone) const {
  return {nats_, fmt::format("{}_{}_{}", name_, kind, zone),
          fmt::format("{}.{}.{}.", name_, kind, zone)};
}

std::optional<v1::ClusterCharter> Site::charter() const {
  const std::optional<Message> message =
      bucket().extent() ? bucket().last(charter_key) : std::nullopt;
  if (!message) {
    return std::nullopt;
  }
  v1::ClusterCharter charter;
  if (!charter.ParseFromString(message->bytes) || charter.zones().empty()) {
    throw InputError(fmt::format(
        "the bucket '{}' in NATS is damaged, or is not Throng's; choose another --cluster-name",
        name_));
  }
  return charter;
}

v1::ClusterCharter Site::found(const v1::ClusterCharter& charter) const {
  create(bucket());
  bucket().append(charter_key, charter.SerializeAsString(), {After::Scope::subject, 0});
  if (std::optional<v1::ClusterCharter> standing = this->charter()) {
    return std::move(*standing);
  }
  throw Unreachable("NATS has yet to show the cluster's charter");
}

v1::ClusterCharter charter_of(const sim::Content& content, std::uint64_t seed) {
  v1::ClusterCharter charter;
  charter.set_content_key(content.source_key);
  charter.set_seed(seed);
  for (const sim::Zone& zone : content.zoning.zones) {
    v1::Zone& out = *charter.add_zones();
    out.set_name(zone.name);
    for (const auto& [bound, set] : {std::pair{zone.low.x, &v1::Zone::set_min_x},
                                     {zone.high.x, &v1::Zone::set_max_x},
                                     {zone.low.z, &v1::Zone::set_min_z},
                                     {zone.high.z, &v1::Zone::set_max_z}}) {
      if (std::isfinite(bound)) {
        (out.*set)(bound);
      }
    }
  }
  return charter;
}

sim::Zoning zoning_of(const v1::ClusterCharter& charter) {
  sim::Zoning zoning{.zones = {}};
  for (const v1::Zone& zone : charter.zones()) {
    zoning.zones.push_back({zone.name(),
                            {zone.has_min_x() ? zone.min_x() : -HUGE_VALF,
                             zone.has_min_z() ? zone.min_z() : -HUGE_VALF},
                            {zone.has_max_x() ? zone.max_x() : HUGE_VALF,
                             zone.has_max_z() ? zone.max_z() : HUGE_VALF}});
  }
  return zoning;
}

}  // namespace throng::cluster
