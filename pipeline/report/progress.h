#pragma once

#include <optional>
#include <string_view>

namespace kiln::pipeline {

/// Tells on standard error how far a build is: in one line that is redrawn on a terminal, and in
/// plain lines in a log.
class Progress {
public:
    Progress();
    ~Progress() { erase(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void expect(std::size_t steps);

    /// `subject` is that of the first of the steps.
    void advance(std::size_t steps, std::string_view subject);

    /// Shows, on a terminal only, what the build is busy with between steps.
    void show_stage(std::string_view stage);

    /// Prints a line that stays.
    void print(std::string_view line);

private:
    void erase();

    std::optional<int> width_;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
    bool drawn_ = false;
};

}  // namespace kiln::pipeline
