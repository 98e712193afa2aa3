/// Everything that a world runs on, as bytes. A log stores it whole, so it needs no other file.
#pragma once

#include <map>
#include <string>

namespace throng::sim {

struct Package {
  /// The world file's name among `files`.
  std::string main;
  /// The bytes of the world file, of all that it names and of the stock brains, by name.
  std::map<std::string, std::string> files;
  /// The navmesh, the level's triangles and the bake settings, as `nav::encode_map` writes them.
  std::string map;
  /// The same for each of the world file's `instances`, whose files are among `files`.
  std::map<std::string, std::string> instance_maps;

  bool operator==(const Package&) const = default;
};

}  // namespace throng::sim
