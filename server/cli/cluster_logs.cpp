#include "cli/cluster_logs.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <list>
#include <thread>

#include "cluster/pull.hpp"

namespace throng::cli {
namespace {

/// Longer than NATS takes to choose a new leader.
constexpr std::chrono::seconds visit_patience{15};

cluster::Patience limited_patience() {
  using cluster::Clock;
  return [first = Clock::time_point(), last = Clock::time_point()](const auto& failure) mutable {
    first = Clock::now() - last > visit_patience / 3 ? Clock::now() : first;
    last = Clock::now();
    if (last - first > visit_patience) {
      throw EnvironmentError(failure.what());
    }
    std::this_thread::sleep_for(cluster::retry_pause);
  };
}

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "throng-zone-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) {
      throw EnvironmentError(path_ + ": cannot make the folder; set TMPDIR to one with room");
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace

ClusterVisit::ClusterVisit(const ClusterFlags& flags)
    : nats(flags.nats_options()),
      site(nats, flags.name, 1),
      patience(limited_patience()),
      flags_(flags) {
  const auto found = cluster::persist([&] { return site.charter(); }, patience);
  if (!found) {
    throw InputError(fmt::format("{}: it has no cluster named '{}'; check --cluster-name",
                                 cluster::without_secrets(flags.nats.urls), flags.name));
  }
  charter = *found;
}

void ClusterVisit::pull(const std::string& folder) const {
  const sim::Zoning zoning = cluster::zoning_of(charter);
  if (flags_.zone.empty() && zoning.zones.size() > 1) {
    throw InputError(fmt::format("the cluster has {} zones; name one, as with --zone {}",
                                 zoning.zones.size(), zoning.zones.front().name));
  }
  cluster::pull(site,
                zoning[flags_.zone.empty() ? sim::ZoneId{} : zoning.require(flags_.zone)].name,
                folder, patience);
}

Command with_cluster_logs(Command command) {
  struct Wanted {
    ClusterFlags flags;
    /// The URLs, each with the option's own way to take a path.
    std::vector<std::pair<std::string, std::function<void(const std::string&)>>> logs;
  };
  const auto wanted = std::make_shared<Wanted>();
  for (Option& option : command.options) {
    if (option.is_required && !option.names.starts_with('-')) {
      option.help += ", or the nats:// URL of a cluster";
      option.take = [wanted, take = option.take](const std::string& text) {
        if (cluster::is_nats_url(text)) {
          wanted->logs.emplace_back(text, take);
        } else {
          take(text);
        }
      };
    }
  }
  command.options.push_back(zone_option("Of a cluster, the zone", wanted->flags.zone));
  for (Option& option : cluster_options(wanted->flags)) {
    command.options.push_back(std::move(option));
  }
  command.run = [wanted, run = command.run] {
    if (wanted->logs.empty() && !wanted->flags.zone.empty()) {
      throw InputError("--zone goes with the URL of a cluster; a file or a folder has one zone");
    }
    std::list<TemporaryFolder> copies;
    for (const auto& [urls, take] : wanted->logs) {
      wanted->flags.nats.urls = urls;
      ClusterVisit(wanted->flags).pull(copies.emplace_back().path());
      take(copies.back().path());
    }
    return run();
  };
  return command;
}

}  // namespace throng::cli
