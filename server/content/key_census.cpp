#include "content/key_census.hpp"

#include <utility>

namespace throng::content {
namespace {

thread_local KeyCensus* current_census = nullptr;

}  // namespace

KeyCensus::KeyCensus() : outer_(std::exchange(current_census, this)) {}

KeyCensus::~KeyCensus() {
  current_census = outer_;
}

void KeyCensus::note(const std::string& what, std::string_view key,
                     std::optional<AskedNumber> number) {
  if (current_census == nullptr) {
    return;
  }
  std::vector<AskedNumber>& numbers = current_census->maps_[what][std::string(key)];
  if (number) {
    numbers.push_back(*number);
  }
}

}  // namespace throng::content
