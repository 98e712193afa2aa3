/// A world's level, navmesh, doors and tactical points, for a client that draws them.
#pragma once

#include <memory>

#include "nav/levels/level.hpp"
#include "sim/content.hpp"
#include "throng/v1/scenery.pb.h"

namespace throng::debug {

/// It keeps the last level that it has decoded.
class LevelPager {
 public:
  /// `package` is the main world's, which has the maps of all.
  void write_page(const std::shared_ptr<const sim::Package>& package, const std::string& made_from,
                  std::uint32_t first, v1::SurfacePage& out);

 private:
  std::weak_ptr<const sim::Package> package_;
  std::string made_from_;
  nav::Level level_;
};

void write_navmesh_page(const nav::Mesh& mesh, std::uint32_t first, v1::SurfacePage& out);

/// Throws an InputError for a circle that is not allowed.
void list_landmarks(const sim::View& view, const v1::LandmarksQuery& query, v1::Landmarks& out);

}  // namespace throng::debug
