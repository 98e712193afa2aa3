/// Copies a zone's log out of the cluster.
#pragma once

#include "cluster/site.hpp"

namespace throng::cluster {

/// All that the cluster has kept, up to now, as a data folder. Throws an InputError if the zone has
/// not begun, or if the folder holds logs.
void pull(const Site& site, const std::string& zone, const std::string& folder,
          const Patience& patience);

}  // namespace throng::cluster
