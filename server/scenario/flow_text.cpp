#include "scenario/flow_text.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

namespace throng::scenario {
namespace {

bool can_be_plain(const std::string& text) {
  const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) != 0; };
  return std::any_of(text.begin(), text.end(), is_letter) &&
         std::all_of(text.begin(), text.end(), [&](char letter) {
           return is_letter(letter) || std::string_view("_-+./").find(letter) != std::string::npos;
         });
}

class FlowWriter {
 public:
  explicit FlowWriter(bool is_document) : is_document_(is_document) {}

  void write(const content::Node& node) {
    switch (node.kind) {
      case content::Node::Kind::empty:
        text_ += '~';
        break;
      case content::Node::Kind::scalar:
        write_scalar(node);
        break;
      case content::Node::Kind::list:
        write_items(node, '[', ']');
        break;
      case content::Node::Kind::map:
        write_items(node, '{', '}');
        break;
    }
  }

  std::string take() { return std::move(text_); }

 private:
  void write_scalar(const content::Node& node) {
    if (is_document_) {
      move_to(node.at);
    }
    if (!node.quoted && can_be_plain(node.text)) {
      text_ += node.text;
      return;
    }
    // With a tag, the parser does not count it as quoted.
    text_ += is_document_ && !node.quoted ? "!!str " : "";
    text_ += nlohmann::json(node.text).dump();
  }

  void write_items(const content::Node& node, char open, char close) {
    text_ += open;
    for (std::size_t index = 0; index < node.items.size(); ++index) {
      text_ += index > 0 ? ", " : "";
      if (!node.keys.empty()) {
        write(node.keys[index]);
        text_ += ": ";
      }
      write(node.items[index]);
    }
    text_ += close;
  }

  void move_to(const content::Location& at) {
    if (at.line > line_) {
      text_.append(at.line - line_, '\n');
      line_ = at.line;
      line_begin_ = text_.size();
    }
    if (at.line == line_) {
      text_.resize(std::max(text_.size(), line_begin_ + at.column - 1), ' ');
    }
  }

  bool is_document_;
  std::string text_;
  std::uint32_t line_ = 1;
  std::size_t line_begin_ = 0;
};

}  // namespace

std::string to_one_line(const content::Node& node) {
  FlowWriter writer(false);
  writer.write(node);
  return writer.take();
}

std::string to_document(const content::Node& node) {
  FlowWriter writer(true);
  writer.write(node);
  return writer.take() + "\n";
}

}  // namespace throng::scenario
