#include "content/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/error.hpp"

namespace throng::content {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

std::string reason(int code) {
  return std::generic_category().message(code);
}

[[noreturn]] void fail_to_write(const std::string& path, int code) {
  const std::string message = fmt::format("{}: cannot write the file: {}", path, reason(code));
  if (code == ENOENT || code == ENOTDIR || code == EISDIR || code == ENAMETOOLONG) {
    throw InputError(message + "; name a file in a folder that exists");
  }
  throw EnvironmentError(message);
}

/// Returns 0 or the error's code.
int write_directly(const std::string& path, std::string_view bytes) {
  File file(std::fopen(path.c_str(), "wb"), &std::fclose);
  const bool written =
      file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
      std::fclose(file.release()) == 0;
  return written ? 0 : errno;
}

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

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"), &std::fclose);
  std::string bytes;
  std::array<char, 65536> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (bytes.size() > max_bytes) {
      throw InputError(fmt::format("{}: the file is over the limit of {} MiB for its kind", path,
                                   max_bytes >> 20U));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("{}: cannot read the file: {}", path, reason(errno)));
  }
  return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
  // A device, a pipe or a link must be written through: renaming would replace the thing itself.
  struct stat status {};
  if (::lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    if (const int code = write_directly(path, bytes); code != 0) {
      fail_to_write(path, code);
    }
    return;
  }
  static std::atomic<unsigned> serial{0};
  const std::string draft = fmt::format("{}.{}-{}.part", path, ::getpid(), serial++);
  int code = write_directly(draft, bytes);
  if (code == 0 && std::rename(draft.c_str(), path.c_str()) != 0) {
    code = errno;
  }
  if (code != 0) {
    std::remove(draft.c_str());
    fail_to_write(path, code);
  }
}

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    return bytes.substr(3);
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  }
  return bytes;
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
