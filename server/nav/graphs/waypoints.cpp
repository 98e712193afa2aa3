#include "nav/graphs/waypoints.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "content/fields.hpp"

namespace throng::nav {
namespace {

constexpr content::Range weight_range{0.01F, 100};

class Reader {
 public:
  Reader(std::span<const content::Entry> entries, content::Diagnostics& faults) : faults_(faults) {
    for (const content::Entry& entry : entries) {
      numbers_.emplace(entry.name->text, static_cast<std::uint32_t>(names_.size()));
      names_.push_back(entry.name->text);
    }
  }

  void read(const content::Entry& entry) {
    content::Fields fields(*entry.body, fmt::format("the waypoint '{}'", entry.name->text),
                           faults_);
    const auto number = static_cast<std::uint32_t>(read_.nodes.size());
    const content::Node* point = fields.required("at");
    read_.nodes.push_back({entry.name->text,
                           point != nullptr ? content::read_point(*point, "at", faults_) : Vec3{},
                           fields.number("weight", 1, weight_range), entry.name->at});
    for (const content::Node& target : content::read_list(fields.optional("to"))) {
      add_edge(number, target, false);
    }
    for (const content::Node& target : content::read_list(fields.optional("one_way_to"))) {
      add_edge(number, target, true);
    }
  }

  Waypoints take() { return std::move(read_); }

 private:
  void add_edge(std::uint32_t from, const content::Node& target, bool one_way) {
    const auto named = numbers_.find(target.text);
    if (named == numbers_.end()) {
      // It scans every name, so it is asked only to word the error.
      content::read_choice(target, "waypoint", names_, faults_);
      return;
    }
    const std::uint32_t to = named->second;
    if (to == from) {
      faults_.error(target.at,
                    fmt::format("the waypoint '{}' leads to itself; name another", names_[from]));
      return;
    }
    const auto [pair, is_new] =
        edge_numbers_.try_emplace(std::minmax(from, to), read_.edges.size());
    if (is_new) {
      read_.edges.push_back({from, to, one_way, target.at});
    } else if (const WaypointEdge& earlier = read_.edges[pair->second];
               earlier.one_way != one_way || (one_way && earlier.from != from)) {
      faults_.error(target.at,
                    fmt::format("'{}' and '{}' are already joined in another way, at {}; keep one "
                                "of the two, and use `to` for both directions",
                                names_[from], names_[to], earlier.at.to_string()));
    }
  }

  content::Diagnostics& faults_;
  std::vector<std::string> names_;
  std::map<std::string, std::uint32_t> numbers_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> edge_numbers_;
  Waypoints read_;
};

}  // namespace

Waypoints read_waypoints(const content::Node* section, content::Diagnostics& faults) {
  const std::vector<content::Entry> entries = content::read_entries(section, "waypoints", faults);
  Reader reader(entries, faults);
  for (const content::Entry& entry : entries) {
    reader.read(entry);
  }
  return reader.take();
}

}  // namespace throng::nav
