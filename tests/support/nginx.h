#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/os/folder.h"
#include "pipeline/os/process.h"

namespace kiln::testing {

/// A free port of the loopback address, which no other test gets. It refuses connections.
class Port {
public:
    Port();

    /// From now on it takes connections, and never answers.
    void stall() const;

    bool is_listening() const;
    int descriptor() const { return socket_.number(); }
    std::string address() const { return "127.0.0.1:" + std::to_string(number_); }
    std::string url() const { return "http://" + address(); }

private:
    pipeline::os::Descriptor socket_;
    std::uint16_t number_ = 0;
};

/// The installed nginx, serving a cache from a temporary folder for as long as this lives.
class Nginx {
public:
    /// The rules go into its one `location`.
    explicit Nginx(const std::string& rules = "");

    std::string address() const { return port_.address(); }
    std::string url() const { return port_.url(); }

    /// Where its files are.
    std::string root() const { return folder_.path() + "/root"; }

    /// Gives a line for each request that it had: the method, URI, status and Authorization.
    std::vector<std::string> stop();

private:
    pipeline::os::TemporaryFolder folder_;
    Port port_;
    std::optional<pipeline::os::Process> process_;
};

}  // namespace kiln::testing
