/// How a command finds its cluster.
#pragma once

#include "cli/command.hpp"
#include "cluster/nats.hpp"

namespace throng::cli {

struct ClusterFlags {
  /// Its `urls` are empty for no cluster.
  cluster::NatsOptions nats;
  std::string name = "throng";
  /// Empty for any.
  std::string zone;

  /// With the secrets of the environment.
  cluster::NatsOptions nats_options() const;
};

/// They write to `flags`, and are all but the URLs and the zone.
std::vector<Option> cluster_options(ClusterFlags& flags);
Option urls_option(std::string names, std::string help, ClusterFlags& flags);
Option zone_option(std::string help, std::string& zone);

}  // namespace throng::cli
