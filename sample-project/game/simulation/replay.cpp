#include "simulation/replay.h"

#include <charconv>

namespace demo {
namespace {

std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \r\n"));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
}

std::optional<int> take_number(std::string_view& line) {
    const std::string_view word = take_word(line);
    int number = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && stop == word.data() + word.size() ? std::optional(number)
                                                                     : std::nullopt;
}

}  // namespace

void write_event(std::FILE* file, int step, const Event& event) {
    std::fprintf(file, "%d %s %s %d %d\n", step, event.is_down ? "down" : "up",
                 kControlNames[static_cast<std::size_t>(event.control)].data(),
                 static_cast<int>(event.cursor.x), static_cast<int>(event.cursor.y));
}

std::optional<Event> Replay::take_due(int step) {
    const std::optional<Event> due = next_step_ <= step ? next_ : std::nullopt;
    if (due) {
        read_ahead();
    }
    return due;
}

void Replay::read_ahead() {
    next_.reset();
    std::array<char, 128> buffer{};
    ++lines_;
    if (std::fgets(buffer.data(), buffer.size(), file_) == nullptr) {
        bad_line_ = std::ferror(file_) != 0 ? std::optional(lines_) : std::nullopt;
        return;
    }
    std::string_view line = buffer.data();
    const std::optional<int> step = take_number(line);
    const std::string_view change = take_word(line);
    const auto control = std::ranges::find(kControlNames, take_word(line));
    const std::optional<int> x = take_number(line);
    const std::optional<int> y = take_number(line);
    const bool has_words = control != kControlNames.end() && (change == "down" || change == "up");
    if (!step || *step < next_step_ || !has_words || !x || !y || !take_word(line).empty()) {
        bad_line_ = lines_;
        return;
    }
    next_step_ = *step;
    next_ = {static_cast<Control>(control - kControlNames.begin()),
             change == "down",
             {static_cast<float>(*x), static_cast<float>(*y)}};
}

}  // namespace demo
