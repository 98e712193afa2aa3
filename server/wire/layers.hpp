/// A layer of influence, as its message.
#pragma once

#include "sim/view.hpp"
#include "throng/v1/connection.pb.h"
#include "wire/interest.hpp"

namespace throng::wire {

/// What lies within the circles, or with no list all of it.
void encode(const sim::LayerView& layer, const std::vector<Area>* circles, v1::Layer& out);

}  // namespace throng::wire
