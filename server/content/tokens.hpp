/// Cuts an expression's text into numbers, names, quoted texts and signs.
#pragma once

#include <cstddef>
#include <string_view>

namespace throng::content {

class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  std::string_view current() const { return text_.substr(begin_, end_ - begin_); }
  /// The one after the current.
  std::string_view next() const;
  std::size_t offset() const { return begin_; }

  bool is_number() const;
  bool is_name() const;
  /// A quote that is never closed does not count.
  bool is_quoted() const;
  /// The current one, less any quotes.
  std::string_view unquoted() const;

  std::string_view take();
  bool accept(std::string_view spelling) { return current() == spelling && !take().empty(); }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  void advance();

  std::string_view text_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

/// Whether an expression could name a variable that is called this.
bool is_plain_name(std::string_view text);

}  // namespace throng::content
