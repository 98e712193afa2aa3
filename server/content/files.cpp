#include "content/files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "content/output_file.hpp"
#include "core/error.hpp"

namespace throng::content {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void append_utf8(std::string& out, std::uint32_t code) {
  constexpr std::array<std::uint32_t, 4> lead{0x00, 0xC0, 0xE0, 0xF0};
  const unsigned extra =
      (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  out += static_cast<char>(lead[extra] | (code >> (6 * extra)));
  for (unsigned left = extra; left > 0; --left) {
    out += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3FU));
  }
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) -> std::uint32_t {
    const auto first = static_cast<std::uint8_t>(bytes[at]);
    const auto second = static_cast<std::uint8_t>(bytes[at + 1]);
    return big_endian ? first * 256U + second : second * 256U + first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unit_at(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit_at(at + 2) >> 10U == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit_at(at) & 0x3FFU);
    }
    append_utf8(text, code);
  }
  return text;
}

/// Drops the byte-order marks that begin a line.
std::string without_marks(std::string text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  std::size_t kept = std::min(text.find(mark), text.size());
  for (std::size_t at = kept; at < text.size();) {
    if ((kept == 0 || text[kept - 1] == '\n' || text[kept - 1] == '\r') &&
        std::string_view(text).substr(at).starts_with(mark)) {
      at += mark.size();
    } else {
      text[kept++] = text[at++];
    }
  }
  text.resize(kept);
  return text;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"), &std::fclose);
  const auto require_room = [&](std::size_t size) {
    if (size > max_bytes) {
      throw InputError(fmt::format("{}: the file is over the limit of {} MiB for its kind", path,
                                   max_bytes >> 20U));
    }
  };
  std::string bytes;
  // A pipe or a device states no size.
  if (struct stat status{}; file && ::fstat(::fileno(file.get()), &status) == 0) {
    require_room(status.st_size);
    bytes.reserve(status.st_size);
  }
  std::array<char, 65536> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    require_room(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(
        fmt::format("{}: cannot read the file: {}", path, std::generic_category().message(errno)));
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
}

std::string decode_text(std::string bytes) {
  const auto is_zero = [&](std::size_t at) { return bytes[at] == '\0'; };
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    bytes = from_utf16(bytes, bytes[0] == '\xFE');
  } else if (bytes.size() >= 4 && bytes.size() % 2 == 0 && is_zero(0) == is_zero(2) &&
             is_zero(1) == is_zero(3) && is_zero(0) != is_zero(1)) {
    // With no mark, it shows in the zeros of two ASCII letters.
    bytes = from_utf16(bytes, is_zero(0));
  }
  if (bytes.ends_with('\x1A')) {
    bytes.pop_back();
  }
  return without_marks(std::move(bytes));
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

std::string extension_of(std::string_view path) {
  return in_lower_case(std::filesystem::path(path).extension());
}

bool is_utf8(std::string_view text) {
  constexpr std::array<std::uint32_t, 4> least{0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<std::uint8_t>(text[at++]);
    if (lead < 0x80) {
      continue;
    }
    const unsigned extra = (lead >= 0xC0 ? 1 : 0) + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (extra == 0 || lead > 0xF4 || text.size() - at < extra) {
      return false;
    }
    std::uint32_t code = lead & (0x3FU >> extra);
    for (unsigned index = 0; index < extra; ++index) {
      const auto next = static_cast<std::uint8_t>(text[at++]);
      if (next >> 6U != 2) {
        return false;
      }
      code = (code << 6U) | (next & 0x3FU);
    }
    if (code < least[extra] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
      return false;
    }
  }
  return true;
}

std::string as_utf8(std::string text) {
  if (!is_utf8(text)) {
    std::replace_if(
        text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; }, '?');
  }
  return text;
}

}  // namespace throng::content
