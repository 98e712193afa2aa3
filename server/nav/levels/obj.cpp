#include "nav/levels/obj.hpp"

#include <fmt/format.h>

#include <iterator>
#include <optional>
#include <span>

#include "content/fields.hpp"
#include "core/error.hpp"
#include "nav/levels/triangulate.hpp"

namespace throng::nav {
namespace {

struct Word {
  std::string_view text;
  std::size_t line = 0;
  std::size_t column = 0;
};

/// Splits text into statements, and those into words. It drops comments, and joins a line that
/// ends in a backslash to the next.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text) {}

  bool at_end() const { return at_ >= text_.size(); }

  /// The next word of this statement; an empty one at its end.
  Word next() {
    skip_space();
    const std::size_t start = at_;
    while (!at_end() && !is_space(text_[at_]) && !is_line_end(text_[at_]) && text_[at_] != '#' &&
           !at_continuation()) {
      ++at_;
    }
    return {text_.substr(start, at_ - start), line_, start - line_start_ + 1};
  }

  void skip_line() {
    while (!at_end() && !is_line_end(text_[at_])) {
      ++at_;
    }
    at_ += text_.substr(std::min(at_, text_.size())).starts_with("\r\n") ? 2 : 1;
    line_start_ = at_;
    ++line_;
  }

 private:
  static bool is_space(char letter) { return letter == ' ' || letter == '\t'; }
  static bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

  bool at_continuation() const {
    if (text_[at_] != '\\') {
      return false;
    }
    const std::size_t after = text_.find_first_not_of(" \t", at_ + 1);
    return after != std::string_view::npos && is_line_end(text_[after]);
  }

  void skip_space() {
    while (!at_end() && (is_space(text_[at_]) || at_continuation())) {
      if (text_[at_] == '\\') {
        skip_line();
      } else {
        ++at_;
      }
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
};

class ObjReader {
 public:
  ObjReader(const std::string& name, std::string_view text, const LevelTransform& transform)
      : name_(name), words_(text), transform_(transform) {}

  Level read() {
    while (!words_.at_end()) {
      const Word keyword = words_.next();
      if (keyword.text == "v") {
        read_vertex(keyword);
      } else if (keyword.text == "f") {
        read_face(keyword);
      } else if (keyword.text == "usemtl") {
        read_material(keyword);
      }
      words_.skip_line();
    }
    if (highest_ > static_cast<std::int64_t>(level_.vertices.size())) {
      fail(highest_word_, fmt::format("this face uses vertex {}, but the file has only {}",
                                      highest_, level_.vertices.size()));
    }
    // Only now, because a face may come before its vertices.
    std::span<const std::uint32_t> rest = corners_;
    for (const Group& group : groups_) {
      const std::size_t first = level_.triangles.size();
      for (const std::size_t size : group.face_sizes) {
        triangulate(level_.vertices, rest.first(size), level_.triangles);
        rest = rest.subspan(size);
      }
      try {
        level_.paint(first, group.material);
      } catch (const InputError& error) {
        fail(group.keyword, error.what());
      }
    }
    if (level_.triangles.empty()) {
      throw InputError(name_ + ": the file has no faces ('f' lines); export the level as OBJ");
    }
    return std::move(level_);
  }

 private:
  /// The faces from one `usemtl` to the next.
  struct Group {
    Word keyword;
    std::string material;
    std::vector<std::size_t> face_sizes;
  };

  [[noreturn]] void fail(const Word& word, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}:{}: {}", name_, word.line, word.column, cause));
  }

  float read_coordinate() {
    const Word word = words_.next();
    if (word.text.empty()) {
      fail(word, "a vertex needs three coordinates");
    }
    // As a double, because exporters write tiny values that are out of a float's range.
    const std::optional<double> number = content::parse_number(word.text);
    if (!number || !(std::abs(*number) < 1e38)) {
      fail(word, fmt::format("'{}' is not a finite number, such as -1.5", word.text.substr(0, 40)));
    }
    return static_cast<float>(*number);
  }

  void read_vertex(const Word& keyword) {
    const Vec3 vertex = transform_.apply({read_coordinate(), read_coordinate(), read_coordinate()});
    if (!is_valid_point(vertex)) {
      fail(keyword, fmt::format("this vertex lies over {} m from the origin; check the scale",
                                max_coordinate_m));
    }
    level_.vertices.push_back(vertex);
  }

  void read_face(const Word& keyword) {
    const auto known = static_cast<std::int64_t>(level_.vertices.size());
    const std::size_t first = corners_.size();
    for (Word word = words_.next(); !word.text.empty(); word = words_.next()) {
      const auto number = content::parse_integer(word.text.substr(0, word.text.find('/')));
      if (!number || *number == 0 || *number < -known) {
        fail(word, fmt::format("'{}' names no vertex; they count from 1, or back from -1",
                               word.text.substr(0, 40)));
      }
      if (*number > highest_) {
        highest_ = *number;
        highest_word_ = word;
      }
      corners_.push_back(static_cast<std::uint32_t>(*number > 0 ? *number - 1 : known + *number));
    }
    const std::size_t size = corners_.size() - first;
    if (size < 3 || size > max_face_corners) {
      fail(keyword,
           fmt::format("a face needs 3 to {} corners, and this has {}", max_face_corners, size));
    }
    groups_.back().face_sizes.push_back(size);
  }

  void read_material(const Word& keyword) {
    std::string material;
    for (Word word = words_.next(); !word.text.empty(); word = words_.next()) {
      material.append(material.empty() ? "" : " ").append(word.text);
    }
    groups_.push_back({keyword, std::move(material)});
  }

  const std::string& name_;
  Words words_;
  LevelTransform transform_;
  Level level_;
  std::vector<std::uint32_t> corners_;
  std::vector<Group> groups_{1};
  std::int64_t highest_ = 0;
  Word highest_word_;
};

}  // namespace

Level parse_obj(const std::string& name, std::string_view text, const LevelTransform& transform) {
  return ObjReader(name, text, transform).read();
}

std::string to_obj(const Level& level) {
  std::string text;
  for (const Vec3 vertex : level.vertices) {
    fmt::format_to(std::back_inserter(text), "v {} {} {}\n", vertex.x, vertex.y, vertex.z);
  }
  std::string_view material;
  for (std::size_t index = 0; index < level.triangles.size(); ++index) {
    if (level.material_of(index) != material) {
      material = level.material_of(index);
      fmt::format_to(std::back_inserter(text), "usemtl {}\n", material);
    }
    const Triangle& triangle = level.triangles[index];
    fmt::format_to(std::back_inserter(text), "f {} {} {}\n", triangle[0] + 1, triangle[1] + 1,
                   triangle[2] + 1);
  }
  return text;
}

}  // namespace throng::nav
