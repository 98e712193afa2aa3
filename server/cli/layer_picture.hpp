/// A layer of influence, for a terminal or a script.
#pragma once

#include <string>

#include "throng/v1/connection.pb.h"

namespace throng::cli {

/// From above, with X to the right and Z down. It fits a terminal of 80 by 24.
std::string draw_layer(const v1::Layer& layer);
/// One line.
std::string layer_as_json(const v1::Layer& layer);

}  // namespace throng::cli
