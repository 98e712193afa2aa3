/// The commands that speak to minds, to and from their messages.
#pragma once

#include "sim/commands.hpp"
#include "throng/v1/commands.pb.h"

namespace throng::wire {

sim::SetVariable read_action(const v1::SetVariable& message);
sim::Signal read_action(const v1::Signal& message);
sim::Noise read_action(const v1::Noise& message);
sim::Answer read_action(const v1::Answer& message);
sim::Stamp read_action(const v1::Stamp& message);

void write_action(const sim::SetVariable& action, v1::Command& command);
void write_action(const sim::Signal& action, v1::Command& command);
void write_action(const sim::Noise& action, v1::Command& command);
void write_action(const sim::Answer& action, v1::Command& command);
void write_action(const sim::Stamp& action, v1::Command& command);

}  // namespace throng::wire
