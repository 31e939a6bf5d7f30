#pragma once

#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/os/folder.h"
#include "pipeline/os/process.h"

namespace kiln::testing {

/// Headless Chromium, driven through the pipes of its DevTools protocol. Each call throws if the
/// page's own scripts have.
class Browser {
public:
    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// A file's absolute path, perhaps with a "#" part. Waits until it has loaded.
    void open(const std::string& path);

    /// Waits for a promise, and gives the value as a string.
    std::string run(const std::string& script);

    /// The text of each element that matches.
    std::vector<std::string> texts(const std::string& selector);

    /// "Tab" or "Enter".
    void press(const std::string& key);
    void type(const std::string& text);
    void prefer_scheme(const std::string& scheme);

    /// The addresses that the page has asked for, but for its own and data URLs.
    const std::vector<std::string>& requests() const { return requests_; }

private:
    /// Takes and gives JSON.
    std::string call(const std::string& method, const std::string& parameters = "{}");
    std::string next_message();
    void settle();

    pipeline::os::TemporaryFolder folder_;
    std::optional<pipeline::os::Process> chromium_;
    std::ofstream commands_;
    std::ifstream answers_;
    std::string session_;
    int last_id_ = 0;
    int loads_ = 0;
    std::vector<std::string> requests_;
};

}  // namespace kiln::testing
