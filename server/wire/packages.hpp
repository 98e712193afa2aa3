/// A world's content, and the command that replaces it, to and from their messages.
#pragma once

#include "sim/commands.hpp"
#include "throng/v1/commands.pb.h"

namespace throng::wire {

void encode(const sim::Package& package, v1::Package& out);
sim::Package decode(const v1::Package& message);

sim::Reload read_action(const v1::Reload& message);
void write_action(const sim::Reload& action, v1::Command& command);

}  // namespace throng::wire
