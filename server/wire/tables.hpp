/// Images of state tables to and from their Protobuf messages. Both move the values out.
#pragma once

#include "core/state_image.hpp"

namespace throng::v1 {
class TableImage;
}

namespace throng::wire {

void move_table(TableImage& table, v1::TableImage& out);

/// The result has yet to pass `check_shape`.
TableImage take_table(v1::TableImage& message);

}  // namespace throng::wire
