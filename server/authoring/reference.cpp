/// The reference page.

#include <fmt/format.h>

#include <algorithm>

#include "authoring/descriptions.hpp"
#include "authoring/schema_terms.hpp"
#include "combat/formula.hpp"
#include "content/functions.hpp"
#include "mind/task.hpp"
#include "mind/words.hpp"
#include "senses/sense_spec.hpp"

namespace throng::authoring {
namespace {

using Cells = std::vector<std::string>;

std::string in_code(std::string_view text) {
  return text.empty() ? "" : fmt::format("`{}`", text);
}

/// Nothing, if it has no rows.
std::string markdown_table(const Cells& heads, const std::vector<Cells>& rows) {
  std::string table = fmt::format("\n| {} |\n|{}|\n", fmt::join(heads, " | "),
                                  fmt::join(Cells(heads.size(), "---"), "|"));
  for (const Cells& row : rows) {
    for (const std::string& cell : row) {
      table += "| ";
      for (const char letter : cell) {
        table += letter == '|' ? "\\|" : std::string(1, letter);
      }
      table += cell.empty() ? "" : " ";
    }
    table += "|\n";
  }
  return rows.empty() ? "" : table;
}

/// An end so far off that it only guards the arithmetic is not worth a reader's time.
std::string range_text(content::Range range) {
  if (range.most < max_coordinate_m) {
    return fmt::format("{} to {}", range.least, range.most);
  }
  return range.least > -max_coordinate_m ? fmt::format("{} or more", range.least) : "";
}

std::string what_it_takes(const mind::Parameter& parameter) {
  switch (parameter.kind) {
    case mind::ParameterKind::number: {
      const std::string range = range_text(parameter.range);
      return range.empty() ? "a number" : "a number, " + range;
    }
    case mind::ParameterKind::condition:
      return "a condition";
    case mind::ParameterKind::entity:
      return "an entity";
    case mind::ParameterKind::point:
      return "a point";
    case mind::ParameterKind::text:
      return "text";
    case mind::ParameterKind::choice:
      return fmt::format("`{}`", fmt::join(parameter.choices, "`, `"));
    case mind::ParameterKind::message:
      return "an event's name";
    case mind::ParameterKind::variable:
      return "a variable's name";
    case mind::ParameterKind::projectile:
    case mind::ParameterKind::creature:
      return "an archetype's name";
    case mind::ParameterKind::skill:
      return "a skill's id";
    case mind::ParameterKind::effect:
      return "an effect's name";
    case mind::ParameterKind::layer:
    case mind::ParameterKind::stored_layer:
      return "a layer's name";
    case mind::ParameterKind::tag:
      return "a tag";
    case mind::ParameterKind::formation:
      return "a formation's name";
    case mind::ParameterKind::curve:
      return "a point that may use `t`";
    case mind::ParameterKind::keyframes:
      return "keyframes";
    case mind::ParameterKind::script:
      break;
  }
  return "instant actions";
}

std::string task_entry(const mind::TaskSpec& spec) {
  std::vector<Cells> rows;
  for (const mind::Parameter& parameter : spec.parameters) {
    rows.push_back({in_code(parameter.name), what_it_takes(parameter),
                    parameter.fallback == mind::required ? "required" : in_code(parameter.fallback),
                    std::string(parameter.help)});
  }
  return fmt::format("\n### {}\n\n{}\n{}", spec.name, spec.help,
                     markdown_table({"Parameter", "Takes", "Default", "Meaning"}, rows));
}

/// The kinds whose forms are from `first` to `last`.
std::string task_section(std::string_view heading, std::string_view lead, mind::Form first,
                         mind::Form last) {
  Cells links;
  std::string entries;
  for (const mind::TaskSpec* spec : mind::task_specs()) {
    if (spec->form >= first && spec->form <= last) {
      links.push_back(fmt::format("[{0}](#{0})", spec->name));
      entries += task_entry(*spec);
    }
  }
  return fmt::format("\n## {}\n\n{}\n\n{}\n{}", heading, lead, fmt::join(links, " · "), entries);
}

std::string key_table(const std::vector<Key>& keys) {
  std::vector<Cells> rows;
  for (const Key& key : keys) {
    const auto plain = [](const Json& value) {
      return in_code(value.is_string() ? value.get<std::string>() : value.dump());
    };
    Cells choices;
    for (const Json& choice : key.value.value("enum", Json::array())) {
      choices.push_back(plain(choice));
    }
    rows.push_back({in_code(key.name),
                    key.is_required ? "required" : plain(key.value.value("default", Json(""))),
                    choices.empty()
                        ? std::string(key.help)
                        : fmt::format("{}. One of {}", key.help, fmt::join(choices, ", "))});
  }
  return markdown_table({"Key", "Default", "Meaning"}, rows);
}

std::string record_tables(std::span<const Record> records) {
  std::string tables;
  for (const Record& record : records) {
    std::string heading(record.id);
    std::replace(heading.begin(), heading.end(), '_', ' ');
    const std::string_view article = heading == "combat" ? "" : heading == "effect" ? "an " : "a ";
    tables += fmt::format("\n### Keys of {}{}\n{}", article, heading, key_table(record.keys));
  }
  return tables;
}

std::string keys_section() {
  return "\n## Keys\n\n### Any node\n" + key_table(keys_of_any_node()) +
         record_tables(brain_records());
}

std::string signature_table(std::span<const content::Signature> signatures, bool are_properties) {
  std::vector<Cells> rows;
  for (const content::Signature& signature : signatures) {
    if (signature.is_property() == are_properties) {
      rows.push_back({in_code(signature.usage), std::string(content::describe(signature.result)),
                      std::string(signature.help)});
    }
  }
  return markdown_table({"Written", "Gives", "Meaning"}, rows);
}

std::string shorthand_table(const Cells& heads, std::span<const content::Shorthand> shorthands) {
  std::vector<Cells> rows;
  for (const content::Shorthand& shorthand : shorthands) {
    rows.push_back(
        {in_code(shorthand.name), std::string(shorthand.help), in_code(shorthand.meaning)});
    rows.back().resize(heads.size());
  }
  return markdown_table(heads, rows);
}

std::string expression_sections() {
  const content::Lexicon& lexicon = mind::lexicon();
  std::vector<content::Signature> functions;
  for (const content::Function& function : content::functions()) {
    functions.push_back(function.signature);
  }
  std::vector<content::Signature> all(lexicon.words.begin(), lexicon.words.end());
  all.insert(all.end(), functions.begin(), functions.end());
  std::vector<Cells> groups;
  for (const content::Group& group : lexicon.groups) {
    groups.push_back({in_code(group.name), std::string(group.help)});
  }
  return "\n## Words\n\nWhat an expression can say of the NPC and its world.\n" +
         signature_table(lexicon.words, false) +
         shorthand_table({"Shorthand", "Meaning", "Short for"}, lexicon.shorthands) +
         "\n## Properties\n\nEach follows a value of the type before its dot, as in "
         "`enemy.distance`.\n" +
         signature_table(all, true) +
         fmt::format(
             "\n## Selectors\n\n"
             "`SELECTOR(GROUP(RANGE) where FILTER)` picks one member of a group, or `nobody`. The "
             "range and the\n"
             "filter may be left out, and a selector alone goes through `{}`. In a filter or a "
             "score, `it` is\n"
             "the member. `best(GROUP where FILTER, SCORE)` picks by a score of your own, and\n"
             "`count(GROUP where FILTER)` counts.\n",
             lexicon.groups.front().name) +
         shorthand_table({"Selector", "Picks", "Score"}, lexicon.selectors) + "\n## Groups\n" +
         markdown_table({"Group", "Members"}, groups) + "\n## Functions\n" +
         signature_table(functions, false) +
         "\n`if(condition, a, b)` and `condition ? a : b` choose between two values.\n"
         "\n## Events\n\nEvery world has these, beside its messages and `signals`. A transition "
         "names one in `on`, and an\n"
         "expression as `event.NAME`.\n" +
         shorthand_table({"Event", "Meaning"}, mind::stock_events());
}

std::string combat_sections() {
  std::vector<Cells> stats;
  stats.reserve(combat::stock_stats.size());
  for (const combat::StockStat& stat : combat::stock_stats) {
    stats.push_back(
        {in_code(stat.name),
         stats.size() <= raw(combat::StatId::max_hp) ? "" : fmt::format("{}", stat.fallback),
         std::string(stat.help)});
  }
  return "\n## Combat\n\n`combat` is a key of a world and of an archetype.\n" +
         record_tables(combat_records()) + "\n### Stock stats\n" +
         markdown_table({"Stat", "Default", "Meaning"}, stats) +
         "\n### Formulas\n\nThese, the functions, and the names in "
         "[skills.md](skills.md#stats-and-formulas) are all that a formula can use.\n" +
         signature_table(combat::formula_words(), false) +
         signature_table(combat::formula_words(), true);
}

std::string tactics_section() {
  return "\n## Tactics, squads and activity\n" + record_tables(tactics_records());
}

std::string senses_section() {
  std::vector<Cells> rows;
  for (const auto& [prefix, keys] :
       {std::pair{"senses.", senses::sense_keys()}, std::pair{"", senses::presence_keys()}}) {
    for (const senses::SenseKey& key : keys) {
      rows.push_back({fmt::format("`{}{}`", prefix, key.name), fmt::format("{}", key.fallback),
                      range_text(key.range), std::string(key.help)});
    }
  }
  return "\n## Senses\n\nThese are keys of an archetype.\n" +
         markdown_table({"Key", "Default", "Range", "Meaning"}, rows);
}

}  // namespace

std::string describe_reference() {
  using mind::Form;
  return "# Reference\n\n"
         "All that a brain can do, read and sense. `throng describe reference` writes this page "
         "from the\n"
         "code's own declarations, so change those and not the page.\n\n"
         "[Actions](#actions) · [Instant actions](#instant-actions) · [Composites](#composites) ·\n"
         "[Decorators](#decorators) · [Kinds of brain](#kinds-of-brain) · [Keys](#keys) · "
         "[Words](#words) ·\n"
         "[Properties](#properties) · [Selectors](#selectors) · [Groups](#groups) ·\n"
         "[Functions](#functions) · [Events](#events) · [Senses](#senses) · [Combat](#combat)\n" +
         task_section("Actions",
                      "An action is written `NAME`, `NAME: VALUE` for its first parameter, or "
                      "`NAME: {PARAMETER: VALUE}`.\n"
                      "A number, condition, entity, point or text may be an expression.",
                      Form::action, Form::action) +
         task_section("Instant actions",
                      "These succeed at once, so they may also be in `enter`, `exit`, a "
                      "transition's `do` and a hook.",
                      Form::instant, Form::assignments) +
         task_section("Composites",
                      "A composite is written `NAME: [CHILDREN]`, or `NAME: {PARAMETER: VALUE, do: "
                      "[CHILDREN]}`.",
                      Form::composite, Form::weighted) +
         task_section(
             "Decorators",
             "A decorator is written `NAME: CHILD`, or `NAME: {PARAMETER: VALUE, do: CHILD}`.",
             Form::decorator, Form::decorator) +
         task_section(
             "Kinds of brain",
             "Each of these can stand wherever a node can. What they hold is under [Keys](#keys).",
             Form::brain, Form::brain) +
         keys_section() + expression_sections() + tactics_section() + senses_section() +
         combat_sections();
}

}  // namespace throng::authoring
