/// Names in the order of their ids, of which a world may have tens of thousands.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace throng::content {

/// It converts to a span, but a search of that goes through the names in turn.
class NameList {
 public:
  void push_back(const std::string& name) {
    places_.emplace(name, names_.size());
    names_.push_back(name);
  }

  /// Its place, which is the last if the name is new.
  std::uint32_t include(std::string_view name) {
    const auto [place, is_new] = places_.emplace(name, names_.size());
    if (is_new) {
      names_.emplace_back(name);
    }
    return static_cast<std::uint32_t>(place->second);
  }

  std::size_t size() const { return names_.size(); }
  const std::string& operator[](std::size_t place) const { return names_[place]; }
  auto begin() const { return names_.begin(); }
  auto end() const { return names_.end(); }

  /// Of the first that has this name, or `size()`.
  std::size_t place_of(std::string_view name) const {
    const auto found = places_.find(name);
    return found == places_.end() ? size() : found->second;
  }

  /// Those among which to look for a hint where there is no time to try all. Of a long list, they
  /// are the name's neighbours in the alphabet.
  std::vector<std::string> likely_for(std::string_view name) const {
    constexpr std::size_t most = 64;
    if (size() <= most) {
      return names_;
    }
    auto next = places_.lower_bound(name);
    for (std::size_t back = 0; back < most / 2 && next != places_.begin(); ++back) {
      --next;
    }
    std::vector<std::string> likely;
    for (; next != places_.end() && likely.size() < most; ++next) {
      likely.push_back(next->first);
    }
    return likely;
  }

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::size_t, std::less<>> places_;
};

inline std::size_t position_of(const NameList& names, std::string_view name) {
  return names.place_of(name);
}

}  // namespace throng::content
