/// A layer of influence, as its message.
#pragma once

#include "sim/view.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/interest.hpp"

namespace throng::wire {

/// All of it, unless the interest has areas.
void encode(const sim::LayerView& layer, const Interest& interest, v1::Layer& out);

}  // namespace throng::wire
