#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "tests/support/nginx.h"

namespace kiln::testing {

/// Returns an HTTP reply. Each of `headers` ends with "\r\n".
std::string http_reply(int status, const std::string& body = "", const std::string& headers = "");

/// A cache in memory on the loopback address, whose replies a test can replace one by one.
class ScriptedServer {
public:
    struct Request {
        std::string method;
        std::string path;
        std::string body;  ///< A script may change what is stored.
        bool is_stored = false;
    };

    /// Returns the bytes to send before the connection is closed, or nothing for the usual reply.
    using Script = std::function<std::optional<std::string>(Request&)>;

    ScriptedServer();
    ~ScriptedServer();
    ScriptedServer(const ScriptedServer&) = delete;
    ScriptedServer& operator=(const ScriptedServer&) = delete;

    std::string url() const { return port_.url(); }

    /// Replaces the script. Once this returns, the old one is not called any more.
    void follow(Script script);

private:
    void serve();
    std::string reply_to(Request request);

    Port port_;
    std::mutex mutex_;
    Script script_;
    std::map<std::string, std::string> files_;
    std::thread thread_;
};

}  // namespace kiln::testing
