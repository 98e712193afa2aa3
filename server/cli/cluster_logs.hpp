/// Reading a zone's log from its cluster.
#pragma once

#include "cli/cluster_flags.hpp"
#include "cluster/site.hpp"

namespace throng::cli {

/// For a command that reads a cluster, and waits only so long for NATS to get over a failure.
class ClusterVisit {
 public:
  /// Throws an InputError if there is no such cluster.
  explicit ClusterVisit(const ClusterFlags& flags);

  /// The zone that the flags name, or the only one.
  void pull(const std::string& folder) const;

  cluster::Nats nats;
  cluster::Site site;
  cluster::Patience patience;
  v1::ClusterCharter charter;

 private:
  const ClusterFlags& flags_;
};

/// Lets the logs that a command of `replay` takes be URLs of NATS. It then reads a copy.
Command with_cluster_logs(Command command);

}  // namespace throng::cli
