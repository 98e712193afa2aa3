#include "content/tokens.hpp"

#include <algorithm>
#include <array>

namespace throng::content {
namespace {

bool is_decimal_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
  return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         static_cast<unsigned char>(letter) >= 0x80;
}

}  // namespace

std::string_view Tokens::next() const {
  Tokens ahead = *this;
  ahead.advance();
  return ahead.current();
}

bool Tokens::is_number() const {
  return is_decimal_digit(at(begin_)) || (at(begin_) == '.' && is_decimal_digit(at(begin_ + 1)));
}

bool Tokens::is_name() const {
  return is_name_letter(at(begin_));
}

bool Tokens::is_quoted() const {
  return end_ - begin_ >= 2 && (at(begin_) == '\'' || at(begin_) == '"') &&
         at(end_ - 1) == at(begin_);
}

std::string_view Tokens::unquoted() const {
  return is_quoted() ? current().substr(1, end_ - begin_ - 2) : current();
}

std::string_view Tokens::take() {
  const std::string_view taken = current();
  advance();
  return taken;
}

void Tokens::advance() {
  end_ = begin_ = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
  const char first = at(begin_);
  const bool number = is_number();
  if (number || is_name()) {
    const auto is_exponent_sign = [&] {
      return at(end_ - 1) == 'e' && (at(end_) == '-' || at(end_) == '+');
    };
    while (is_name_letter(at(end_)) || is_decimal_digit(at(end_)) ||
           (number && (at(end_) == '.' || is_exponent_sign()))) {
      ++end_;
    }
  } else if (first == '\'' || first == '"') {
    end_ = std::min(text_.find(first, begin_ + 1), text_.size() - 1) + 1;
  } else if (first != '\0') {
    constexpr std::array<std::string_view, 6> pairs{"||", "&&", "<=", ">=", "==", "!="};
    end_ += std::find(pairs.begin(), pairs.end(), text_.substr(begin_, 2)) != pairs.end() ? 2 : 1;
  }
}

bool is_plain_name(std::string_view text) {
  constexpr std::array<std::string_view, 8> reserved{"and",   "or",    "not",    "true",
                                                     "false", "where", "nobody", "nowhere"};
  const Tokens tokens(text);
  return tokens.is_name() && tokens.current() == text &&
         std::find(reserved.begin(), reserved.end(), text) == reserved.end();
}

}  // namespace throng::content
