// GET and PUT under /ac/ and /cas/, as nginx's WebDAV module, bazel-remote and S3 serve them.
#include <algorithm>
#include <array>
#include <atomic>
#include <random>
#include <stdexcept>
#include <thread>

#include "pipeline/cache/cache_store.h"
#include "pipeline/cache/http_client.h"

namespace kiln::pipeline {
namespace {

using std::chrono::milliseconds;
using Clock = std::chrono::steady_clock;

constexpr long kUnauthorized = 401;
constexpr long kForbidden = 403;
constexpr long kNotFound = 404;
constexpr long kMethodNotAllowed = 405;
constexpr long kTooLarge = 413;
constexpr long kRangeNotSatisfiable = 416;

/// S3 answers 403 for a missing file as it does for a wrong token. Every writer stores this file,
/// so that a reader can tell the two apart. Its content is an ActionResult, as all of ac/ is.
constexpr const char* kProbeName =
    "ac/6b696c6e00000000000000000000000000000000000000000000000000000000";
constexpr std::string_view kProbeContent = "\x2a\x04kiln";

/// A server that has refused so many reads, and allowed none, is not asked any more.
constexpr int kMostRefusals = 1000;
constexpr const char* kRefusesReading =
    "it answers all reading with HTTP status 403; check KILN_CACHE_TOKEN, unless the cache is "
    "still empty";

enum class Trouble {
    kNone,     ///< Asking again would get the same reply.
    kRequest,  ///< This request failed, perhaps by chance.
    kServer,   ///< The server takes no requests for now.
};

constexpr int most_tries(Trouble trouble) { return trouble == Trouble::kServer ? 12 : 5; }

/// A server that has never been reached is down, and no build should wait for it.
Trouble trouble_of(const HttpReply& reply, bool was_reached) {
    constexpr std::array kBusyStatuses{429L, 503L};
    constexpr std::array kPassingStatuses{408L, 500L, 502L, 504L};
    constexpr std::array kUnreachable{CURLE_COULDNT_CONNECT, CURLE_COULDNT_RESOLVE_HOST,
                                      CURLE_SSL_CONNECT_ERROR};
    constexpr std::array kBroken{CURLE_GOT_NOTHING,  CURLE_SEND_ERROR, CURLE_RECV_ERROR,
                                 CURLE_PARTIAL_FILE, CURLE_HTTP2,      CURLE_HTTP2_STREAM};
    const auto has = [](const auto& list, auto it) { return std::ranges::count(list, it) > 0; };
    if (has(kBusyStatuses, reply.status) || (was_reached && has(kUnreachable, reply.fault))) {
        return Trouble::kServer;
    }
    return has(kPassingStatuses, reply.status) || has(kBroken, reply.fault) ? Trouble::kRequest
                                                                            : Trouble::kNone;
}

/// Exponential backoff, with jitter so that the clients of a busy server spread out.
milliseconds backoff_after(int tries) {
    thread_local std::minstd_rand random(std::random_device{}());
    const int longest = std::min(25 << tries, 1000);
    return milliseconds(std::uniform_int_distribution(longest / 2, longest)(random));
}

/// libcurl's fuller messages may quote the URL, and so are left out.
std::string complaint_about(const HttpRequest& request, const HttpReply& reply) {
    if (reply.fault != CURLE_OK) {
        return reply.fault == CURLE_ABORTED_BY_CALLBACK ? TimeAllowance::kComplaint
                                                        : curl_easy_strerror(reply.fault);
    }
    const long status = reply.status;
    std::string message = std::string("it answers ") + (request.body ? "writing" : "reading") +
                          " with HTTP status " + std::to_string(status);
    if (status == kUnauthorized || status == kForbidden || status == kMethodNotAllowed) {
        message += "; check KILN_CACHE_TOKEN";
        message += request.body ? ", or use --cache-read-only" : "";
    } else if (status / 100 == 3) {
        message += "; redirections are not followed, so give the URL that it leads to";
    } else if (reply.retry_after.count() > 0) {
        message += ", and asks for a wait of " + std::to_string(reply.retry_after.count()) + " s";
    }
    return message;
}

bool is_success(const HttpReply& reply) { return reply.status / 100 == 2; }

class HttpStore : public CacheStore {
public:
    HttpStore(std::string url, std::string token, TimeAllowance& allowance)
        : client_(std::move(url), std::move(token), allowance), allowance_(allowance) {}

    std::optional<Buffer> get(const std::string& name, std::size_t most) override {
        const HttpRequest request{.name = name, .most = most};
        HttpReply reply = send(request);
        if (reply.status == kForbidden) {
            note_refusal();
            return std::nullopt;
        }
        const bool is_missing = reply.status == kNotFound || reply.status == kRangeNotSatisfiable;
        if (!is_missing && !is_success(reply)) {
            throw std::runtime_error(complaint_about(request, reply));
        }
        allows_reading_ = true;
        return is_missing ? std::nullopt : std::optional(std::move(reply.body));
    }

    bool put(const std::string& name, Buffer bytes) override {
        const HttpRequest request{.name = name, .body = Bytes(bytes)};
        const HttpReply reply = send(request);
        if (reply.status == kTooLarge) {
            return false;
        }
        if (!is_success(reply)) {
            throw std::runtime_error(complaint_about(request, reply));
        }
        if (!has_put_probe_.exchange(true)) {
            put(kProbeName, to_buffer(kProbeContent));
            read_probe();
        }
        return true;
    }

    std::string doubt() const override {
        return refusals_ > 0 && !allows_reading_ ? kRefusesReading : "";
    }

private:
    void note_refusal() {
        const int count = ++refusals_;
        if (count == 1) {
            read_probe();
        } else if (count > kMostRefusals && !allows_reading_) {
            throw std::runtime_error(kRefusesReading);
        }
    }

    void read_probe() {
        if (!doubt().empty() && is_success(send({.name = kProbeName}))) {
            allows_reading_ = true;
        }
    }

    /// Sends a request until its reply is final, for as long as the allowance lasts.
    HttpReply send(const HttpRequest& request) {
        for (int tries = 1;; ++tries) {
            std::this_thread::sleep_until(not_before_.load());
            HttpReply reply = client_.send(request);
            const Trouble trouble = trouble_of(reply, was_reached_);
            if (reply.fault == CURLE_OK) {
                was_reached_ = true;
            }
            if (trouble == Trouble::kNone) {
                allowance_.earn_for_answer();
                return reply;
            }
            const bool was_last = tries >= most_tries(trouble);
            if (was_last && trouble == Trouble::kRequest) {
                throw FileUnavailable(complaint_about(request, reply));
            }
            const auto wait = std::max<milliseconds>(backoff_after(tries), reply.retry_after);
            if (was_last || !allowance_.covers(wait)) {
                throw std::runtime_error(complaint_about(request, reply));
            }
            hold_back_all_for(reply.retry_after);
            std::this_thread::sleep_for(wait);
        }
    }

    void hold_back_all_for(std::chrono::seconds time) {
        const Clock::time_point end = Clock::now() + time;
        Clock::time_point known = not_before_;
        while (known < end && !not_before_.compare_exchange_weak(known, end)) {
        }
    }

    HttpClient client_;
    TimeAllowance& allowance_;
    std::atomic<Clock::time_point> not_before_;
    std::atomic<bool> was_reached_ = false;
    std::atomic<bool> allows_reading_ = false;
    std::atomic<bool> has_put_probe_ = false;
    std::atomic<int> refusals_ = 0;
};

}  // namespace

CacheStore* kiln_open_http_store(const char* url, const char* token, TimeAllowance& allowance) {
    return new HttpStore(url, token, allowance);
}

}  // namespace kiln::pipeline
