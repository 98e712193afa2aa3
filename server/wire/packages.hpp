/// A world's content, and the commands that make and replace worlds, to and from their messages.
#pragma once

#include "sim/commands.hpp"
#include "throng/v1/commands.pb.h"

namespace throng::wire {

void encode(const sim::Package& package, v1::Package& out);
sim::Package decode(const v1::Package& message);

sim::Reload read_action(const v1::Reload& message);
void write_action(const sim::Reload& action, v1::Command& command);

sim::CreateInstance read_action(const v1::CreateInstance& message);
sim::ResetInstance read_action(const v1::ResetInstance& message);
void write_action(const sim::CreateInstance& action, v1::Command& command);
void write_action(const sim::ResetInstance& action, v1::Command& command);
void write_action(const sim::DestroyInstance& action, v1::Command& command);

}  // namespace throng::wire
