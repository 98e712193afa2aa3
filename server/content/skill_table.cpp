#include "content/skill_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "content/fields.hpp"
#include "content/files.hpp"
#include "core/error.hpp"

namespace throng::content {
namespace {

using Cells = std::vector<Node>;

/// As many as a spreadsheet has.
constexpr std::size_t max_columns = 16384;

/// A cell of these holds names, with commas, semicolons, bars or line breaks between them.
constexpr std::array<std::string_view, 4> list_columns{"group", "effects", "self_effects",
                                                       "dispel"};
/// A cell of these holds YAML.
constexpr std::array<std::string_view, 2> nested_columns{"motion", "cues"};
constexpr std::array<std::string_view, 5> flag_columns{"mobile", "interruptible", "silenceable",
                                                       "knockback", "opener"};
constexpr std::array<std::string_view, 7> text_columns{"name",       "animation", "sound", "combo",
                                                       "projectile", "summon",    "when"};

bool is_among(std::span<const std::string_view> names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

[[noreturn]] void refuse_table(const Location& at, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", at.to_string(), cause));
}

/// Text that was pasted from a web page often has no-break spaces.
std::string without_margins(std::string_view text) {
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\xC2\xA0"}) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return std::string(text);
}

/// `Max Range` and `max-range` are `max_range`.
std::string as_key(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  return in_lower_case(std::move(text));
}

class CsvReader {
 public:
  CsvReader(Location start, std::string_view text, char separator)
      : at_(std::move(start)), text_(text), separator_(separator) {}

  char separator() const { return separator_; }
  bool is_done() const { return place_ == text_.size(); }
  /// Where a quote was opened that is never closed.
  const std::optional<Location>& open_quote() const { return open_quote_; }

  Cells read_row() {
    Cells row{read_cell()};
    while (accept(separator_)) {
      if (row.size() == max_columns) {
        refuse_table(at_, fmt::format("a row may have at most {} cells", max_columns));
      }
      row.push_back(read_cell());
    }
    accept('\r');
    accept('\n');
    return row;
  }

 private:
  char take() {
    const char letter = text_[place_++];
    const bool ends_line =
        letter == '\n' || (letter == '\r' && !text_.substr(place_).starts_with('\n'));
    at_.line += ends_line ? 1 : 0;
    at_.column = ends_line ? 1 : at_.column + 1;
    return letter;
  }

  bool accept(char letter) { return !is_done() && text_[place_] == letter && take() == letter; }

  Node read_cell() {
    while (accept(' ')) {
    }
    Node cell{Node::Kind::scalar, at_};
    cell.quoted = accept('"');
    bool is_quoting = cell.quoted;
    while (!is_done() && (is_quoting || (text_[place_] != separator_ && text_[place_] != '\n' &&
                                         text_[place_] != '\r'))) {
      const char letter = take();
      if (is_quoting && letter == '"' && !accept('"')) {
        is_quoting = false;
      } else if (letter != '\r') {
        cell.text += letter;
      }
    }
    open_quote_ = is_quoting ? cell.at : open_quote_;
    cell.text = without_margins(cell.text);
    return cell;
  }

  Location at_;
  std::string_view text_;
  char separator_;
  std::size_t place_ = 0;
  std::optional<Location> open_quote_;
};

void move_to(Node& node, const Location& at) {
  node.at = at;
  for (std::vector<Node>* children : {&node.keys, &node.items}) {
    for (Node& child : *children) {
      move_to(child, at);
    }
  }
}

Node nested_value(const Node& cell, std::string_view column) {
  const bool is_bare_list = column == "cues" && cell.text.starts_with('{');
  try {
    Node value = parse_document("the cell", is_bare_list ? "[" + cell.text + "]" : cell.text);
    move_to(value, cell.at);
    return value;
  } catch (const InputError& error) {
    refuse_table(cell.at, error.what());
  }
}

Node list_value(const Node& cell) {
  Node list{Node::Kind::list, cell.at};
  for (std::size_t first = 0; first < cell.text.size();) {
    const std::size_t end = std::min(cell.text.find_first_of(",;|\n", first), cell.text.size());
    if (std::string name = without_margins(cell.text.substr(first, end - first)); !name.empty()) {
      list.items.push_back({Node::Kind::scalar, cell.at, std::move(name)});
    }
    first = end + 1;
  }
  return list;
}

/// Reads a table's numbers, and refuses those in which a comma or a dot could mark the thousands.
class Numbers {
 public:
  /// Spreadsheets put semicolons between cells where the decimal mark is a comma.
  explicit Numbers(char separator) : has_decimal_commas_(separator == ';') {}

  /// One with a decimal comma or a per cent sign, as a plain one. Anything else stays as it is.
  std::string plain(const Node& cell) {
    const bool is_percent = cell.text.ends_with('%');
    std::string text = without_margins(
        std::string_view(cell.text).substr(0, cell.text.size() - (is_percent ? 1 : 0)));
    const std::size_t mark = text.find_first_of(",.");
    const bool has_comma = mark != std::string::npos && std::exchange(text[mark], '.') == ',';
    const std::optional<double> number = parse_number(text);
    if (!number) {
      return cell.text;
    }
    has_decimal_commas_ = has_decimal_commas_ || has_comma;
    if (mark != std::string::npos && text.size() - mark == 4 &&
        text.find_first_of("eE") == std::string::npos && std::abs(*number) >= 1 &&
        std::abs(*number) < 1000 && !doubtful_) {
      doubtful_ = cell;
    }
    if (doubtful_ && has_decimal_commas_) {
      refuse_table(doubtful_->at,
                   fmt::format("'{}' could be thousands or a fraction; format the column with no "
                               "thousands separator, and with other than three decimals",
                               doubtful_->text));
    }
    return fmt::format("{}", *number / (is_percent ? 100 : 1));
  }

 private:
  bool has_decimal_commas_;
  std::optional<Node> doubtful_;
};

Node value_of(Node cell, std::string_view column, Numbers& numbers) {
  if (is_among(list_columns, column)) {
    return list_value(cell);
  }
  if (is_among(nested_columns, column)) {
    return nested_value(cell, column);
  }
  if (is_among(flag_columns, column)) {
    const std::string word = as_key(cell.text);
    cell.text = word == "1" || word == "yes"  ? "true"
                : word == "0" || word == "no" ? "false"
                                              : word;
  } else if (column == "shape" || column == "hits" || column == "centre" ||
             (column == "when" && (cell.text == "TRUE" || cell.text == "FALSE"))) {
    cell.text = as_key(cell.text);
  } else if ((column == "damage" || column == "heal") && cell.text.ends_with('%')) {
    refuse_table(cell.at, "say what this is a share of, as in 0.2 * target.hp");
  } else if (!is_among(text_columns, column)) {
    cell.text = numbers.plain(cell);
  }
  return cell;
}

bool is_id(const Node& cell) {
  return as_key(cell.text) == "id";
}

bool is_remark(std::string_view column) {
  return column == "notes" || column.starts_with('#');
}

void add_skill(const Cells& header, const Cells& row, Numbers& numbers, Node& skills,
               std::set<std::string>& ids) {
  Node body{Node::Kind::map, row.front().at};
  Node id{Node::Kind::scalar, row.front().at};
  for (std::size_t place = 0; place < row.size(); ++place) {
    const Node& cell = row[place];
    const std::string column = place < header.size() ? header[place].text : "";
    if (cell.text.empty() || is_remark(column)) {
      continue;
    }
    if (column.empty()) {
      refuse_table(cell.at,
                   "this cell is under no heading; give it one, or quote the cell before it if "
                   "that holds the separator");
    }
    if (column == "id") {
      id = cell;
    } else {
      body.keys.push_back(header[place]);
      body.items.push_back(value_of(cell, column, numbers));
    }
  }
  if (id.text.empty() && !body.keys.empty()) {
    refuse_table(id.at, "this row has no id");
  }
  if (!id.text.empty()) {
    if (!ids.insert(id.text).second) {
      refuse_table(id.at, fmt::format("an earlier row already has the id '{}'", id.text));
    }
    skills.keys.push_back(std::move(id));
    skills.items.push_back(std::move(body));
  }
}

/// Under another heading than `id`, a first cell such as `#1` or `#REF!` may well be a skill's.
bool is_comment(const Cells& header, const Cells& row) {
  const std::string& first = row.front().text;
  const auto id =
      static_cast<std::size_t>(std::find_if(header.begin(), header.end(), is_id) - header.begin());
  if (first.size() > 1 && first[0] == '#' && first[1] != ' ' && id > 0 && id < row.size() &&
      !row[id].text.empty()) {
    refuse_table(
        row.front().at,
        "this row could be a comment or a skill; put a space after the '#' to leave it out, "
        "or else remove the '#'");
  }
  return first.starts_with('#');
}

Node read_table(Cells header, CsvReader& reader) {
  std::set<std::string> columns;
  for (Node& cell : header) {
    cell.text = as_key(cell.text);
    if (!cell.text.empty() && !is_remark(cell.text) && !columns.insert(cell.text).second) {
      refuse_table(cell.at, fmt::format("there are two columns named '{}'; remove one", cell.text));
    }
  }
  Node skills{Node::Kind::map, header.front().at};
  std::set<std::string> ids;
  Numbers numbers(reader.separator());
  while (!reader.is_done()) {
    const Cells row = reader.read_row();
    if (reader.open_quote()) {
      refuse_table(*reader.open_quote(), "this quote is never closed");
    }
    if (!is_comment(header, row)) {
      add_skill(header, row, numbers, skills, ids);
    }
  }
  const Location at = skills.at;
  return {
      Node::Kind::map, at, {}, false, {std::move(skills)}, {{Node::Kind::scalar, at, "skills"}}};
}

}  // namespace

Node parse_skill_table(const std::string& name, const std::string& text) {
  constexpr int most_title_rows = 20;
  const Location start{std::make_shared<const std::string>(name)};
  if (!is_utf8(text)) {
    refuse_table(
        start,
        "this table is in a code page that cannot be told from others; save it as CSV UTF-8");
  }
  // The separator is the one that makes `id` a cell of its own.
  for (const char separator : {',', ';', '\t'}) {
    CsvReader reader(start, text, separator);
    for (int passed = 0; passed <= most_title_rows && !reader.is_done(); ++passed) {
      if (Cells row = reader.read_row(); std::any_of(row.begin(), row.end(), is_id)) {
        return read_table(std::move(row), reader);
      }
    }
  }
  refuse_table(start, fmt::format("a table of skills needs a row of headings, one of which is "
                                  "'id', with at most {} rows above it",
                                  most_title_rows));
}

}  // namespace throng::content
