#include "content/node.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "content/files.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"

namespace throng::content {
namespace {

constexpr std::size_t max_depth = 64;
/// What anchors and aliases may copy in all, counted as bytes of memory.
constexpr std::size_t max_copied_bytes = std::size_t{256} << 20U;

[[noreturn]] void fail(const Location& at, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", at.to_string(), cause));
}

/// Refuses duplicate keys, and replaces `<<` by the entries that it merges in.
void finish_map(Node& map) {
  std::set<std::string> seen;
  for (const Node& key : map.keys) {
    if (key.kind != Node::Kind::scalar) {
      fail(key.at, "a key must be a plain word");
    }
    if (!seen.insert(key.text).second) {
      fail(key.at, fmt::format("the key '{}' appears twice; remove one", key.text));
    }
  }
  const Node* merge = map.find("<<");
  if (merge == nullptr) {
    return;
  }
  const auto index = merge - map.items.data();
  const std::vector<Node> sources =
      merge->kind == Node::Kind::list ? merge->items : std::vector{*merge};
  map.items.erase(map.items.begin() + index);
  map.keys.erase(map.keys.begin() + index);
  for (const Node& source : sources) {
    if (source.kind != Node::Kind::map) {
      fail(source.at, "'<<' merges only a map, or a list of maps");
    }
    for (std::size_t entry = 0; entry < source.keys.size(); ++entry) {
      if (seen.insert(source.keys[entry].text).second) {
        map.keys.push_back(source.keys[entry]);
        map.items.push_back(source.items[entry]);
      }
    }
  }
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& name, std::string_view text)
      : text_(text), file_(std::make_shared<const std::string>(name)) {
    root_.at.file = file_;
  }

  Location locate(const YAML::Mark& mark) const {
    return {file_, static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
            static_cast<std::uint32_t>(std::max(mark.column, 0) + 1)};
  }

  Node take_root() { return std::move(root_); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) {
      fail(locate(mark), "a second document starts here; a file holds one");
    }
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // The parser marks an absent value at whatever follows it, so its key is the better place.
    const bool after_key =
        !open_.empty() && open_.back().node.keys.size() > open_.back().node.items.size();
    add({Node::Kind::empty, after_key ? open_.back().node.keys.back().at : locate(mark)}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      fail(locate(mark), "this alias is inside the value that it names");
    }
    charge_copy(found->second, open_.size(), locate(mark));
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (!is_utf8(value) || value.find('\0') != std::string::npos) {
      fail(locate(mark), "this is not UTF-8 text; save the file as UTF-8");
    }
    // A quoted scalar has the tag "!" too.
    const auto start = static_cast<std::size_t>(mark.pos);
    if (tag.starts_with('!') && (tag != "!" || (start < text_.size() && text_[start] == '!'))) {
      fail(locate(mark), "YAML takes a leading '!' for a tag; write 'not', or quote the text");
    }
    add({Node::Kind::scalar, locate(mark), value, tag == "!"}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Node::Kind::list, mark, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Node::Kind::map, mark, anchor);
  }

  void OnSequenceEnd() override { close(); }

  void OnMapEnd() override {
    finish_map(open_.back().node);
    close();
  }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
  };

  static void check_depth(std::size_t depth, const Location& at) {
    if (depth >= max_depth) {
      fail(at, fmt::format("this is nested more than {} deep", max_depth));
    }
  }

  void charge_copy(const Node& node, std::size_t depth, const Location& at) {
    check_depth(depth, at);
    copied_bytes_ += sizeof(Node) + node.text.size();
    if (copied_bytes_ > max_copied_bytes) {
      fail(at, fmt::format("aliases expand to over {} MiB", max_copied_bytes >> 20U));
    }
    for (const auto* children : {&node.keys, &node.items}) {
      for (const Node& child : *children) {
        charge_copy(child, depth + 1, at);
      }
    }
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(open_.size(), locate(mark));
    open_.push_back({{kind, locate(mark)}, anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.node), closed.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge_copy(node, 0, node.at);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Node& parent = open_.back().node;
    const bool is_key = parent.kind == Node::Kind::map && parent.keys.size() == parent.items.size();
    (is_key ? parent.keys : parent.items).push_back(std::move(node));
  }

  std::string_view text_;
  std::shared_ptr<const std::string> file_;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t copied_bytes_ = 0;
  bool started_ = false;
};

}  // namespace

const Node* Node::find(std::string_view key) const {
  for (std::size_t index = 0; index < keys.size(); ++index) {
    if (keys[index].text == key) {
      return &items[index];
    }
  }
  return nullptr;
}

std::uint64_t hash_of(const Node& node) {
  std::uint64_t hash = combine(static_cast<std::uint64_t>(node.kind), hash_bytes(node.text));
  for (const std::vector<Node>* children : {&node.keys, &node.items}) {
    for (const Node& child : *children) {
      hash = combine(hash, hash_of(child));
    }
  }
  return hash;
}

Node parse_document(const std::string& name, const std::string& text) {
  TreeBuilder builder(name, text);
  if (text.find('\0') != std::string::npos) {
    fail(builder.locate({}), "this is a binary file, not YAML or JSON");
  }
  // YAML counts a lone carriage return as a line's end, but yaml-cpp does not.
  std::string lines = text;
  for (std::size_t at = lines.find('\r'); at != std::string::npos; at = lines.find('\r', at + 1)) {
    lines[at] = lines[at + 1] == '\n' ? '\r' : '\n';
  }
  std::istringstream stream(lines);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    fail(builder.locate(error.mark),
         fmt::format("this is not valid YAML: {}; check brackets, quotes and indents, which may "
                     "not be tabs; inside brackets, quote text that has ? or :",
                     error.msg));
  }
  return builder.take_root();
}

}  // namespace throng::content
