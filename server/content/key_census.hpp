/// What readers ask of `Fields`, so that a test can hold the JSON Schema to it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "content/fields.hpp"

namespace throng::content {

struct AskedNumber {
  float fallback;
  Range range;
};

/// While one exists, it notes all that is asked on its thread.
class KeyCensus {
 public:
  /// A key has an entry for each time that it was asked for as a number.
  using Keys = std::map<std::string, std::vector<AskedNumber>>;

  KeyCensus();
  KeyCensus(const KeyCensus&) = delete;
  KeyCensus& operator=(const KeyCensus&) = delete;
  ~KeyCensus();

  /// It does nothing unless a census is being taken.
  static void note(const std::string& what, std::string_view key,
                   std::optional<AskedNumber> number = std::nullopt);

  /// By what errors call the map, such as "a spawn".
  const std::map<std::string, Keys>& maps() const { return maps_; }

 private:
  KeyCensus* outer_;
  std::map<std::string, Keys> maps_;
};

}  // namespace throng::content
