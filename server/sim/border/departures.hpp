/// Hands over those who have crossed a border, and holds back those who cannot be.
#pragma once

#include "motion/steers.hpp"
#include "sim/border/exporter.hpp"

namespace throng::sim {

/// Each leaves its mirror in its row, so that whoever was after it still is. Returns how many
/// parties wait for a zone that is not open.
std::uint32_t send_off(const Frontier& zone, Exporter& exporter, Outbox& outbox);

/// Before they move: stops those who would go farther into a zone that is not open.
void hold_back(const Frontier& zone, motion::Steers& steers);

}  // namespace throng::sim
