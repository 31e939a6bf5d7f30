#include "tests/servers/scripted_server.h"

#include <fmt/format.h>
#include <sys/socket.h>

#include <array>
#include <sstream>

namespace kiln::testing {
namespace {

bool receive_more(int connection, std::string& text) {
    std::array<char, 1 << 16> piece{};
    const ssize_t count = recv(connection, piece.data(), piece.size(), 0);
    text.append(piece.data(), std::max<ssize_t>(count, 0));
    return count > 0;
}

std::optional<ScriptedServer::Request> receive_request(int connection) {
    constexpr std::string_view kBlankLine = "\r\n\r\n";
    constexpr std::string_view kLength = "Content-Length: ";
    std::string text;
    while (text.find(kBlankLine) == std::string::npos) {
        if (!receive_more(connection, text)) {
            return std::nullopt;
        }
    }
    const std::string head = text.substr(0, text.find(kBlankLine) + kBlankLine.size());
    const std::size_t at = head.find(kLength);
    const std::size_t size =
        at == std::string::npos ? 0 : std::stoul(head.substr(at + kLength.size()));
    while (text.size() < head.size() + size) {
        if (!receive_more(connection, text)) {
            return std::nullopt;
        }
    }
    ScriptedServer::Request request{.body = text.substr(head.size())};
    std::istringstream(head) >> request.method >> request.path;
    return request;
}

}  // namespace

std::string http_reply(int status, const std::string& body, const std::string& headers) {
    return fmt::format("HTTP/1.1 {} -\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}",
                       status, body.size(), headers, body);
}

ScriptedServer::ScriptedServer() {
    port_.stall();
    thread_ = std::thread([this] { serve(); });
}

ScriptedServer::~ScriptedServer() {
    shutdown(port_.descriptor(), SHUT_RDWR);
    thread_.join();
}

void ScriptedServer::follow(Script script) {
    const std::scoped_lock lock(mutex_);
    script_ = std::move(script);
}

void ScriptedServer::serve() {
    while (true) {
        const pipeline::os::Descriptor connection(
            accept4(port_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC));
        if (connection.number() < 0) {
            return;
        }
        if (const std::optional<Request> request = receive_request(connection.number())) {
            const std::string reply = reply_to(*request);
            send(connection.number(), reply.data(), reply.size(), MSG_NOSIGNAL);
        }
    }
}

std::string ScriptedServer::reply_to(Request request) {
    const std::scoped_lock lock(mutex_);
    request.is_stored = files_.contains(request.path);
    if (const std::optional<std::string> reply = script_ ? script_(request) : std::nullopt) {
        return *reply;
    }
    if (request.method == "PUT") {
        files_[request.path] = request.body;
        return http_reply(201);
    }
    return request.is_stored ? http_reply(200, files_[request.path]) : http_reply(404);
}

}  // namespace kiln::testing
