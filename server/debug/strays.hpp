/// Players whom the game has put under the floor or far over it. NPCs then seem to ignore them.
#pragma once

#include "sim/world.hpp"

namespace throng::v1 {
class Explanation;
}

namespace throng::debug {

/// Adds a standing remark for each of a few who are near this NPC, as seen from above.
void remark_on_strays(const sim::World& world, Row npc, v1::Explanation& out);

}  // namespace throng::debug
