#include "pipeline/report/progress.h"

#include <fmt/format.h>

#include <cstdio>

#include "pipeline/names/unicode.h"
#include "pipeline/os/program.h"
#include "pipeline/report/terminal_report.h"

namespace kiln::pipeline {
namespace {

/// A line that wraps cannot be redrawn. Counting two columns for all that may be wide is safe.
std::string_view cut_to_width(std::string_view line, int width) {
    std::string_view rest = line;
    for (int used = 0; !rest.empty() && used + 2 < width;) {
        used += take_character(rest) < 0x1100 ? 1 : 2;
    }
    return line.substr(0, line.size() - rest.size());
}

}  // namespace

Progress::Progress() : width_(os::terminal_width()) {}

void Progress::expect(std::size_t steps) {
    total_ += steps;
    show_stage(fmt::format("[{}/{}] converting", done_, total_));
}

void Progress::advance(std::size_t steps, std::string_view subject) {
    done_ += steps;
    const std::string others = steps > 1 ? fmt::format(" and {} more", steps - 1) : "";
    const std::string line = fmt::format("[{}/{}] {}{}", done_, total_, subject, others);
    if (width_) {
        show_stage(line);
    } else {
        print(line);
    }
}

void Progress::show_stage(std::string_view stage) {
    if (width_) {
        fmt::print(stderr, "\r{}\x1b[K", cut_to_width(printable(stage), *width_));
        drawn_ = true;
    }
}

void Progress::print(std::string_view line) {
    erase();
    fmt::print(stderr, "{}\n", printable(line));
}

void Progress::erase() {
    if (drawn_) {
        std::fputs("\r\x1b[K", stderr);
        drawn_ = false;
    }
}

}  // namespace kiln::pipeline
