/// A ledger to and from its part of a keyframe.
#pragma once

#include "replay/ledger.hpp"

namespace throng::v1 {
class Ledger;
}

namespace throng::replay {

void encode_ledger(const Ledger& ledger, v1::Ledger& out);
Ledger decode_ledger(const v1::Ledger& message);

}  // namespace throng::replay
