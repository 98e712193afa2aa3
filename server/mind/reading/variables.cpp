#include "mind/reading/variables.hpp"

#include <fmt/core.h>

#include "content/files.hpp"
#include "content/tokens.hpp"

namespace throng::mind {
namespace {

using content::Node;

constexpr std::size_t max_variables = 4096;

Holds type_written(const Node& value) {
  if (value.kind == Node::Kind::map) {
    return value.find("text") != nullptr ? Holds::text : Holds::timer;
  }
  if (value.kind == Node::Kind::list || value.text == "nowhere") {
    return Holds::point;
  }
  if (value.text == "true" || value.text == "false") {
    return Holds::truth;
  }
  if (value.text == "nobody") {
    return Holds::entity;
  }
  // What starts like a number is a mistyped one, more likely than a text.
  const bool is_text =
      !content::parse_number(value.text) && (value.quoted || content::Tokens(value.text).is_name());
  return is_text ? Holds::text : Holds::number;
}

bool looks_like_truth(const std::string& text) {
  static const std::vector<std::string> words{"true", "false", "yes", "no", "on", "off"};
  return content::position_of(words, content::in_lower_case(text)) < words.size();
}

Value read_first_value(const std::string& name, Holds holds, const Node& value,
                       ReadingContext& context) {
  content::Diagnostics& faults = context.faults;
  if (value.kind == Node::Kind::map && (holds == Holds::timer || holds == Holds::text)) {
    content::Fields fields(value, "a variable", faults);
    const Node* inner = fields.optional(holds == Holds::timer ? "timer" : "text");
    if (inner == nullptr || inner->kind == Node::Kind::map) {
      faults.error(value.at, "a variable is a value, {timer: SECONDS} or {text: WORDS}");
      return {};
    }
    return read_first_value(name, holds, *inner, context);
  }
  if (value.kind == Node::Kind::empty && holds == Holds::number) {
    faults.error(value.at, fmt::format("'{}' needs a first value, which gives its type: such as 0, "
                                       "false, nobody or nowhere",
                                       name));
    return {};
  }
  if (holds == Holds::number || holds == Holds::timer) {
    return {content::read_number(
        value, name, holds == Holds::timer ? content::any_duration : content::any_number, faults)};
  }
  if (holds == Holds::point) {
    return value.text == "nowhere" ? content::nowhere
                                   : content::point_value(content::read_point(value, name, faults));
  }
  if (holds == Holds::text && value.kind != Node::Kind::list) {
    return content::index_value(context.text(value.text));
  }
  if (type_written(value) != holds) {
    faults.error(value.at, fmt::format("'{}' is {}, so it must start as {}", name, describe(holds),
                                       holds == Holds::text    ? "some text"
                                       : holds == Holds::truth ? "true or false"
                                                               : "nobody"));
  }
  return holds == Holds::entity ? content::nobody : content::truth_value(value.text == "true");
}

}  // namespace

std::string_view describe(Holds holds) {
  return holds == Holds::timer ? "a timer" : content::describe(type_of(holds));
}

void declare_variable(Board& board, Scope scope, const content::Entry& entry,
                      ReadingContext& context) {
  const std::string& name = entry.name->text;
  const Holds holds = type_written(*entry.body);
  if (holds == Holds::text && !entry.body->quoted && looks_like_truth(entry.body->text)) {
    context.faults.error(entry.body->at,
                         fmt::format("'{}' would be a text; write true or false, or "
                                     "else put it in quotes",
                                     entry.body->text));
  }
  if (const Variable* known = board.find(name)) {
    if (known->address.holds != holds) {
      context.faults.error(entry.name->at,
                           fmt::format("'{}' is {} here, but {} in a brain that shares the "
                                       "blackboard; rename one",
                                       name, describe(holds), describe(known->address.holds)));
    }
    return;
  }
  if (!content::is_plain_name(name)) {
    context.faults.error(entry.name->at,
                         fmt::format("an expression could not name a variable '{}'; use letters, "
                                     "digits and underscores, and no word of the language",
                                     name));
  }
  if (board.variables.size() == max_variables) {
    context.faults.error(entry.name->at,
                         fmt::format("a blackboard may have at most {} variables", max_variables));
    context.faults.throw_if_errors();
  }
  board.variables.push_back(
      {name, {scope, holds, board.words}, read_first_value(name, holds, *entry.body, context)});
  board.words += words_of(holds);
}

Setting read_setting(const Variable& variable, const Node& value, ReadingContext& context) {
  return {variable.address,
          read_first_value(variable.name, variable.address.holds, value, context)};
}

}  // namespace throng::mind
