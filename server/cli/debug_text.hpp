/// The debugger's messages as lines for a terminal.
#pragma once

#include <string>

namespace throng::v1 {
class Explanation;
class Inspection;
}  // namespace throng::v1

namespace throng::cli {

/// Each goes on from a heading that the caller writes, and leaves out what is empty.
std::string describe_inspection(const v1::Inspection& inspection, bool with_fields);
std::string describe_explanation(const v1::Explanation& explanation);

/// With `?` for each control character but the ends of lines, since names come from clients.
std::string for_terminal(std::string text);

}  // namespace throng::cli
