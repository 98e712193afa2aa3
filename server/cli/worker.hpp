/// `throng serve --cluster`: stands by, leads a zone, and stands by again if it loses that.
#pragma once

#include <spdlog/logger.h>

#include "cli/serve_flags.hpp"

namespace throng::cli {

/// Until a signal drains it.
void work_in_cluster(ServeFlags flags, spdlog::logger& log);

}  // namespace throng::cli
