#include "wire/layers.hpp"

namespace throng::wire {

void encode(const sim::LayerView& layer, const std::vector<Area>* circles, v1::Layer& out) {
  out.set_tick(raw(layer.tick));
  out.set_instance(layer.instance);
  out.set_name(layer.name);
  out.set_cell(layer.cell_m);
  for (std::size_t place = 0; place < layer.points.size(); ++place) {
    if (const Vec3 point = layer.points[place];
        circles == nullptr || any_includes(*circles, flat(point))) {
      out.add_x(point.x);
      out.add_y(point.y);
      out.add_z(point.z);
      out.add_value(layer.values[place]);
    }
  }
}

}  // namespace throng::wire
