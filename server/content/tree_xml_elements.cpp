#include "content/tree_xml_elements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <set>

#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::content::xml {
namespace {

/// A byte of XML can become about a hundred of nodes.
constexpr std::size_t max_xml_bytes = std::size_t{4} << 20U;

bool continues_character(char byte) {
  return static_cast<unsigned char>(byte) >> 6U == 2;
}

/// The length of the escape or CRLF that `source` starts with, each of which pugixml reads as one
/// character, or else 0. It keeps any other `&`, which lets a script hold a bare `&&`.
std::size_t escape_length(std::string_view source) {
  for (const std::string_view escape : {"\r\n", "&lt;", "&gt;", "&amp;", "&quot;", "&apos;"}) {
    if (source.starts_with(escape)) {
      return escape.size();
    }
  }
  if (!source.starts_with("&#")) {
    return 0;
  }
  const bool hex = source.starts_with("&#x");
  const std::size_t first = hex ? 3 : 2;
  const std::size_t end =
      source.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789", first);
  return end > first && end < source.size() && source[end] == ';' ? end + 1 : 0;
}

class ElementReader {
 public:
  ElementReader(const std::string& name, const std::string& text, Diagnostics& faults)
      : source_(decode_text(text)),
        buffer_(source_),
        at_{std::make_shared<const std::string>(name)},
        faults_(faults) {}

  Element read() {
    if (source_.size() > max_xml_bytes) {
      refuse(0, fmt::format("a tree file may hold {} MiB; split it, and use <include>",
                            max_xml_bytes >> 20U));
    }
    if (source_.find('\0') != std::string::npos) {
      refuse(0, "this is a binary file, not XML; save it as UTF-8");
    }
    // Parsed in place, every name and value starts where it did in the source. The encoding is
    // forced, since a declaration may still name the one that the text was decoded from.
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_trim_pcdata,
        pugi::encoding_utf8);
    if (!parsed) {
      refuse(static_cast<std::size_t>(parsed.offset),
             fmt::format("this is not valid XML: {}; check that every tag and quote is closed",
                         parsed.description()));
    }
    Element root = read_element(document.document_element(), 0);
    if (const pugi::xml_node second = document.document_element().next_sibling()) {
      faults_.error(seek(start_of(second)), "this follows the outermost element; move it inside");
    }
    return root;
  }

 private:
  [[noreturn]] void refuse(std::size_t offset, std::string_view cause) {
    throw InputError(fmt::format("{}: {}", seek(offset).to_string(), cause));
  }

  /// It only moves forward, so that all the places in a file cost one pass over it.
  const Location& seek(std::size_t offset) {
    for (; offset_ < std::min(offset, source_.size()); ++offset_) {
      const char byte = source_[offset_];
      if (byte == '\n' || (byte == '\r' && source_[offset_ + 1] != '\n')) {
        ++at_.line;
        at_.column = 1;
      } else if (!continues_character(byte)) {
        ++at_.column;
      }
    }
    return at_;
  }

  std::size_t offset_of(const char* parsed) const {
    return static_cast<std::size_t>(parsed - buffer_.data());
  }

  static std::size_t start_of(const pugi::xml_node& node) {
    const auto offset = static_cast<std::size_t>(node.offset_debug());
    return node.type() == pugi::node_element ? offset - 1 : offset;
  }

  std::string checked_text(std::string text) {
    if (is_utf8(text)) {
      return text;
    }
    faults_.error(at_, "this is not UTF-8 text; save the file as UTF-8");
    return "?";
  }

  void read_value(const char* parsed, Attribute& attribute) {
    std::size_t raw = offset_of(parsed);
    const char quote = source_[raw - 1];
    seek(raw);
    attribute.marks.push_back({0, at_.line, at_.column});
    std::string& value = attribute.value = checked_text(parsed);
    if (value != parsed) {
      return;
    }
    for (std::size_t offset = 0; offset < value.size() && raw < source_.size();) {
      const std::size_t first = offset++;
      while (continues_character(value[offset])) {
        ++offset;
      }
      value[first] = static_cast<unsigned char>(value[first]) < ' ' ? ' ' : value[first];
      const std::size_t escape = escape_length(std::string_view(source_).substr(raw));
      raw += escape > 0 ? escape : offset - first;
      seek(raw);
      const Attribute::Mark last = attribute.marks.back();
      if (at_.line != last.line || at_.column != last.column + (offset - last.offset)) {
        attribute.marks.push_back({offset, at_.line, at_.column});
      }
    }
    if (raw >= source_.size() || source_[raw] != quote) {
      faults_.error(at_, "this escape stands for no character; remove it");
    }
  }

  void read_attributes(const pugi::xml_node& node, Element& element) {
    std::set<std::string_view> seen;
    for (const pugi::xml_attribute& parsed : node.attributes()) {
      Attribute attribute{{Node::Kind::scalar, seek(offset_of(parsed.name()))}};
      attribute.name.text = checked_text(parsed.name());
      if (seen.insert(parsed.name()).second) {
        read_value(parsed.value(), attribute);
        element.attributes.push_back(std::move(attribute));
      } else {
        faults_.error(
            at_, fmt::format("the attribute '{}' appears twice; remove one", attribute.name.text));
      }
    }
  }

  Element read_element(const pugi::xml_node& node, std::size_t depth) {
    Element element;
    element.at = seek(start_of(node));
    element.tag = checked_text(node.name());
    read_attributes(node, element);
    element.cut_short = depth == max_nesting;
    if (element.cut_short) {
      return element;
    }
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(read_element(child, depth + 1));
      } else if (!element.text_at) {
        element.text_at = seek(start_of(child));
      }
    }
    return element;
  }

  const std::string source_;
  std::string buffer_;
  std::size_t offset_ = 0;
  Location at_;
  Diagnostics& faults_;
};

}  // namespace

std::string_view Attribute::text() const {
  return trim(value);
}

Node Attribute::part(std::string_view piece) const {
  const auto offset = static_cast<std::size_t>(piece.data() - value.data());
  const Mark& mark = *std::prev(std::partition_point(
      marks.begin(), marks.end(), [&](const Mark& each) { return each.offset <= offset; }));
  const auto column = static_cast<std::uint32_t>(mark.column + (offset - mark.offset));
  return {Node::Kind::scalar, {name.at.file, mark.line, column}, std::string(piece)};
}

const Attribute* Element::find(std::string_view name) const {
  const auto found = std::find_if(attributes.begin(), attributes.end(),
                                  [&](const Attribute& each) { return each.name.text == name; });
  return found != attributes.end() ? &*found : nullptr;
}

const Attribute* Element::given(std::string_view name) const {
  const Attribute* attribute = find(name);
  return attribute != nullptr && !attribute->text().empty() ? attribute : nullptr;
}

Element read_elements(const std::string& name, const std::string& text, Diagnostics& faults) {
  return ElementReader(name, text, faults).read();
}

const Attribute* require(const Element& element, std::string_view name, Diagnostics& faults) {
  const Attribute* attribute = element.given(name);
  if (attribute == nullptr) {
    faults.error(element.at,
                 fmt::format("<{}> lacks a value for '{}'; give it one", element.tag, name));
  }
  return attribute;
}

void refuse_text(const Element& element, Diagnostics& faults) {
  if (element.text_at) {
    faults.error(*element.text_at,
                 "text means nothing here; make it an element or a comment, or remove it");
  }
}

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace throng::content::xml
