#include "scenario/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "content/files.hpp"

namespace throng::scenario {
namespace {

/// A byte that begins no UTF-8 sequence is taken alone.
std::string_view front_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0x80 ? 2 : 1;
  return content::is_utf8(text.substr(0, size)) ? text.substr(0, size) : text.substr(0, 1);
}

bool is_xml_character(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  return (lead >= ' ' || lead == '\n' || lead == '\r' || lead == '\t') &&
         content::is_utf8(character) && character != "\xEF\xBF\xBE" && character != "\xEF\xBF\xBF";
}

/// For an attribute or for text. What cannot be written becomes U+FFFD.
std::string escape_xml(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::string_view character = front_character(text);
    if (!is_xml_character(character)) {
      escaped += "\xEF\xBF\xBD";
    } else if (std::string_view("<>&\"\n\r\t").find(text.front()) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(text.front()));
    } else {
      escaped += character;
    }
    text.remove_prefix(character.size());
  }
  return escaped;
}

std::string format_totals(std::span<const Verdict> verdicts, std::size_t errors) {
  std::size_t failures = 0;
  double seconds = 0;
  for (const Verdict& verdict : verdicts) {
    failures += verdict.has_passed() ? 0 : 1;
    seconds += verdict.seconds;
  }
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                     verdicts.size() + errors, failures, errors, seconds);
}

std::string format_case(const Verdict& verdict) {
  const Scenario& scenario = *verdict.scenario;
  const std::string tag = fmt::format(
      R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.3f}")",
      escape_xml(scenario.name), escape_xml(scenario.file()), scenario.at.line, verdict.seconds);
  if (verdict.has_passed()) {
    return tag + "/>\n";
  }
  return fmt::format("{}>\n      <failure message=\"expected {}\">{}</failure>\n    </testcase>\n",
                     tag, escape_xml(verdict.breaches.front().expected),
                     escape_xml(explain(verdict, "")));
}

std::string format_errors(std::span<const std::string> errors) {
  std::string lines;
  for (const std::string& error : errors) {
    lines += error + "\n";
  }
  return fmt::format(
      "  <testsuite name=\"scenario files\" {}>\n"
      "    <testcase name=\"the files are valid\" classname=\"scenario files\">\n"
      "      <error message=\"{}\">{}</error>\n"
      "    </testcase>\n"
      "  </testsuite>\n",
      format_totals({}, 1), escape_xml(errors.front()), escape_xml(lines));
}

}  // namespace

std::string to_junit(std::span<const Verdict> verdicts, std::span<const std::string> errors) {
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
                                format_totals(verdicts, errors.empty() ? 0 : 1));
  for (auto first = verdicts.begin(); first != verdicts.end();) {
    const std::string& file = first->scenario->file();
    const auto end = std::find_if(first, verdicts.end(), [&](const Verdict& verdict) {
      return verdict.scenario->file() != file;
    });
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escape_xml(file),
                       format_totals({first, end}, 0));
    for (; first != end; ++first) {
      xml += format_case(*first);
    }
    xml += "  </testsuite>\n";
  }
  return xml + (errors.empty() ? "" : format_errors(errors)) + "</testsuites>\n";
}

}  // namespace throng::scenario
