/// Whole files in and out.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace throng::content {

constexpr std::size_t max_file_bytes = std::size_t{2} << 30U;

/// Throws an InputError that names the file if it is missing, unreadable or over `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes = max_file_bytes);

/// Replaces the file whole or not at all. Throws an InputError if `path` cannot name a file (its
/// folder is missing, or it is a folder), and an EnvironmentError if the system refuses.
void write_file(const std::string& path, std::string_view bytes);

/// A text file's bytes as UTF-8 with no byte-order mark, not even where two files were joined,
/// and no Ctrl-Z at the end. UTF-16 is converted.
std::string decode_text(std::string bytes);

/// Of ASCII letters alone, whatever the locale.
std::string in_lower_case(std::string text);
/// With its dot, and in lower case.
std::string extension_of(std::string_view path);

bool is_utf8(std::string_view text);

/// For a Protobuf string, which may quote a name or a line in any encoding: if it is not UTF-8,
/// each byte past ASCII becomes `?`.
std::string as_utf8(std::string text);

}  // namespace throng::content
