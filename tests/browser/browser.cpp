#include "tests/browser/browser.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>

namespace kiln::testing {
namespace {

namespace os = pipeline::os;
using nlohmann::json;

std::vector<std::string> command_for(const std::string& folder) {
    std::vector<std::string> command{"sh",
                                     "-c",
                                     R"(exec chromium "$@" 3<"$0/in" 4>"$0/out" 2>"$0/log")",
                                     folder,
                                     "--headless",
                                     "--remote-debugging-pipe",
                                     "--user-data-dir=" + folder + "/profile",
                                     "--window-size=1280,900",
                                     "--disable-gpu",
                                     "--disable-dev-shm-usage",
                                     "--disable-quic",
                                     "--no-first-run",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-sync",
                                     "--host-resolver-rules=MAP * ~NOTFOUND"};
    if (geteuid() == 0) {
        command.emplace_back("--no-sandbox");  // It does not start as root without.
    }
    return command;
}

}  // namespace

Browser::Browser() {
    for (const char* name : {"/in", "/out"}) {
        os::checked(mkfifo((folder_.path() + name).c_str(), 0600), "create", name);
    }
    chromium_.emplace(command_for(folder_.path()));
    commands_.open(folder_.path() + "/in");
    answers_.open(folder_.path() + "/out");
    json target = json::parse(call("Target.createTarget", R"({"url": "about:blank"})"));
    target["flatten"] = true;
    session_ = json::parse(call("Target.attachToTarget", target.dump())).at("sessionId");
    for (const char* method : {"Page.enable", "Runtime.enable", "Network.enable"}) {
        call(method);
    }
    call("Emulation.setFocusEmulationEnabled", R"({"enabled": true})");
}

Browser::~Browser() {
    commands_.close();
    std::string rest;
    while (std::getline(answers_, rest)) {
    }
}

std::string Browser::next_message() {
    std::string text;
    if (!std::getline(answers_, text, '\0')) {
        throw std::runtime_error("Chromium has ended, or is not installed");
    }
    const json message = json::parse(text);
    const std::string method = message.value("method", "");
    if (method == "Runtime.exceptionThrown" || message.contains("error")) {
        throw std::runtime_error(text);
    }
    loads_ += method == "Page.loadEventFired" ? 1 : 0;
    if (method == "Network.requestWillBeSent" &&
        message["params"].value("type", "") != "Document") {
        if (const std::string url = message["params"]["request"]["url"];
            !url.starts_with("data:")) {
            requests_.push_back(url);
        }
    }
    return text;
}

std::string Browser::call(const std::string& method, const std::string& parameters) {
    json command{{"id", ++last_id_}, {"method", method}, {"params", json::parse(parameters)}};
    if (!session_.empty()) {
        command["sessionId"] = session_;
    }
    commands_ << command << '\0' << std::flush;
    while (true) {
        if (const json message = json::parse(next_message()); message.value("id", 0) == last_id_) {
            return message.at("result").dump();
        }
    }
}

void Browser::open(const std::string& path) {
    // A query of its own makes each a new document.
    const std::size_t fragment = std::min(path.find('#'), path.size());
    const std::string url =
        fmt::format("file://{}?{}{}", path.substr(0, fragment), last_id_, path.substr(fragment));
    call("Page.navigate", json{{"url", url}}.dump());
    for (const int before = loads_; run("document.readyState") != "complete" && loads_ == before;) {
        next_message();
    }
    settle();
}

void Browser::settle() { run("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))"); }

std::string Browser::run(const std::string& script) {
    const json request{{"expression", script}, {"awaitPromise", true}, {"returnByValue", true}};
    const json answer = json::parse(call("Runtime.evaluate", request.dump()));
    if (answer.contains("exceptionDetails")) {
        throw std::runtime_error(answer.dump());
    }
    const json value = answer.at("result").value("value", json());
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::vector<std::string> Browser::texts(const std::string& selector) {
    return json::parse(run(fmt::format(
        R"([...document.querySelectorAll({})].map((it) => it.innerText.trim().replace(/\s+/g, ' ')))",
        json(selector).dump())));
}

void Browser::press(const std::string& key) {
    const bool is_enter = key == "Enter";
    for (const char* type : {"keyDown", "keyUp"}) {
        const json event{{"type", type},
                         {"key", key},
                         {"windowsVirtualKeyCode", is_enter ? '\r' : '\t'},
                         {"text", is_enter ? "\r" : ""}};
        call("Input.dispatchKeyEvent", event.dump());
    }
    settle();
}

void Browser::type(const std::string& text) {
    call("Input.insertText", json{{"text", text}}.dump());
    settle();
}

void Browser::prefer_scheme(const std::string& scheme) {
    const json feature{{"name", "prefers-color-scheme"}, {"value", scheme}};
    call("Emulation.setEmulatedMedia", json{{"features", json::array({feature})}}.dump());
}

}  // namespace kiln::testing
