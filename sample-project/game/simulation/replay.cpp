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
    const auto [stop, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && stop == word.end() ? std::optional(number) : std::nullopt;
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
    if (std::fgets(buffer.data(), buffer.size(), file_) == nullptr) {
        return;
    }
    ++lines_;
    std::string_view line = buffer.data();
    const std::optional<int> step = take_number(line);
    const std::string_view change = take_word(line);
    const auto* control = std::ranges::find(kControlNames, take_word(line));
    const std::optional<int> x = take_number(line);
    const std::optional<int> y = take_number(line);
    if (!step || !x || !y || control == kControlNames.end() ||
        (change != "down" && change != "up")) {
        bad_line_ = lines_;
        return;
    }
    next_step_ = *step;
    next_ = {static_cast<Control>(control - kControlNames.begin()),
             change == "down",
             {static_cast<float>(*x), static_cast<float>(*y)}};
}

}  // namespace demo
