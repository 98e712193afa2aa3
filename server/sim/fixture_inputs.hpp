/// Applies the commands for doors and obstacles. Each throws a Refusal or changes `wanted`.
#pragma once

#include "sim/commands.hpp"
#include "sim/fixtures.hpp"

namespace throng::sim {

void apply(const SetDoor& command, const FixtureTables& tables);
void apply(const SetObstacle& command, const FixtureTables& tables);
void apply(const RemoveObstacle& command, const FixtureTables& tables);

}  // namespace throng::sim
