#include "pipeline/job/job_file.h"

#include "pipeline/job/serialization.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

constexpr char kEscape = '\\';

/// An escaped byte differs from the plain one in these bits, which makes it no control character.
constexpr char kEscapedBits = 0x60;

std::string escaped_line(Bytes bytes) {
    std::string line;
    for (const char byte : text_of(bytes)) {
        if (byte == kEscape || static_cast<unsigned char>(byte) < ' ') {
            line += kEscape;
            line += static_cast<char>(byte ^ kEscapedBits);
        } else {
            line += byte;
        }
    }
    line += '\n';
    return line;
}

Buffer unescaped(std::string_view line) {
    Buffer bytes;
    bytes.reserve(line.size());
    for (std::size_t index = 0; index < line.size(); ++index) {
        const bool is_escape = line[index] == kEscape && index + 1 < line.size();
        bytes.push_back(
            static_cast<std::byte>(is_escape ? line[++index] ^ kEscapedBits : line[index]));
    }
    return bytes;
}

}  // namespace

std::string to_line(const Job& job) { return escaped_line(serialize(job)); }
std::string to_line(const StepResult& result) { return escaped_line(serialize(result)); }

Job parse_job(std::string_view line) { return deserialize<Job>(unescaped(line)); }
StepResult parse_result(std::string_view line) { return deserialize<StepResult>(unescaped(line)); }

std::vector<std::string> read_lines_if_any(const std::string& path) {
    return os::find_stamp(path) ? read_lines(path) : std::vector<std::string>();
}

std::vector<std::string> read_lines(const std::string& path) {
    const Buffer file = os::read_file(path);
    std::vector<std::string> lines;
    for (std::string_view rest = text_of(file); !rest.empty();) {
        lines.emplace_back(rest.substr(0, rest.find('\n')));
        rest.remove_prefix(std::min(lines.back().size() + 1, rest.size()));
    }
    return lines;
}

}  // namespace kiln::pipeline
