/// A server's answers as lines for a person, or as JSON.
#pragma once

#include <string>

#include "throng/v1/connection.pb.h"

namespace throng::cli {

std::string format_result(std::uint64_t tick, const v1::CommandResult& result, bool as_json);
std::string format_reply(const v1::Reply& reply, bool as_json);

}  // namespace throng::cli
