#include "pipeline/cache/http_client.h"

#include <algorithm>
#include <utility>

namespace kiln::pipeline {
namespace {

/// A server's page about an error may be larger than the file that was asked for.
constexpr std::size_t kLargestErrorPage = 1 << 20;

/// libcurl before 8.3 keeps any amount of headers.
constexpr std::size_t kLargestHeaders = 256 << 10;

/// No build waits this long, and a longer time could overflow a clock.
constexpr curl_off_t kLongestRetryAfter = 86'400;

/// One request's bytes, and the functions through which libcurl moves them.
struct Transfer {
    TimeAllowance& allowance;
    std::optional<Bytes> to_send;
    std::size_t most = kLargestErrorPage;

    CURL* curl = nullptr;
    std::size_t sent = 0;
    std::size_t header_size = 0;
    Buffer received;
    bool is_too_large = false;

    static std::size_t send(char* into, std::size_t /*one*/, std::size_t room, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        const Bytes rest = transfer.to_send.value_or(Bytes()).subspan(transfer.sent);
        const std::size_t count = std::min(room, rest.size());
        std::copy_n(rest.begin(), count, reinterpret_cast<std::byte*>(into));
        transfer.sent += count;
        transfer.allowance.earn_for_bytes(count);
        return count;
    }

    /// libcurl calls this to send again, if the server has closed a connection that was kept.
    static int rewind(void* self, curl_off_t offset, int /*origin*/) {
        static_cast<Transfer*>(self)->sent = offset;
        return CURL_SEEKFUNC_OK;
    }

    static std::size_t receive(char* from, std::size_t /*one*/, std::size_t count, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        curl_off_t announced = 0;
        curl_easy_getinfo(transfer.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &announced);
        const std::size_t whole = announced > 0 ? announced : 0;
        if (std::max(whole, transfer.received.size() + count) > transfer.most) {
            transfer.is_too_large = true;
            return 0;
        }
        transfer.received.reserve(whole);
        append(transfer.received, bytes_of({from, count}));
        transfer.allowance.earn_for_bytes(count);
        return count;
    }

    static std::size_t receive_header(char* /*from*/, std::size_t /*one*/, std::size_t count,
                                      void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        transfer.header_size += count;
        return transfer.header_size <= kLargestHeaders ? count : 0;
    }

    /// Called about once a second even if nothing moves.
    static int should_stop(void* self, curl_off_t /*to_receive*/, curl_off_t /*received*/,
                           curl_off_t /*to_send*/, curl_off_t /*sent*/) {
        return static_cast<Transfer*>(self)->allowance.is_spent() ? 1 : 0;
    }

    void attach_to(CURL* connection) {
        curl = connection;
        if (to_send) {
            curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
            curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE,
                             static_cast<curl_off_t>(to_send->size()));
        }
        curl_easy_setopt(curl, CURLOPT_READFUNCTION, send);
        curl_easy_setopt(curl, CURLOPT_READDATA, this);
        curl_easy_setopt(curl, CURLOPT_SEEKFUNCTION, rewind);
        curl_easy_setopt(curl, CURLOPT_SEEKDATA, this);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
        curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, receive_header);
        curl_easy_setopt(curl, CURLOPT_HEADERDATA, this);
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    }
};

}  // namespace

HttpClient::HttpClient(std::string url, std::string token, TimeAllowance& allowance)
    : token_(std::move(token)), allowance_(allowance) {
    const std::size_t end_of_path = std::min(url.find_first_of("?#"), url.size());
    query_ = url.substr(end_of_path);
    url.erase(end_of_path);
    base_ = url.substr(0, url.find_last_not_of('/') + 1);

    // A token that was stored with a line break would otherwise end the headers.
    std::erase_if(token_, [](unsigned char it) { return it < ' '; });
    curl_global_init(CURL_GLOBAL_DEFAULT);

    // Otherwise each upload first waits for "100 Continue", which some servers never give.
    headers_.reset(curl_slist_append(nullptr, "Expect:"));
}

HttpClient::Connection HttpClient::take_connection() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
        return {curl_easy_init(), curl_easy_cleanup};
    }
    Connection connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
}

void HttpClient::keep_connection(Connection connection) {
    curl_easy_reset(connection.get());
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(connection));
}

/// Redirections are not followed, so the token goes to this server alone. No content encoding is
/// offered or decoded, so a reply takes no more memory than was sent.
void HttpClient::set_up(CURL* curl, const HttpRequest& request) const {
    curl_easy_setopt(curl, CURLOPT_URL, (base_ + "/" + request.name + query_).c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 1L << 18);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers_.get());
    if (!request.body && request.most == 0) {
        // Unlike HEAD, this needs no right but that to GET.
        curl_easy_setopt(curl, CURLOPT_RANGE, "0-0");
    }
    if (!token_.empty()) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token_.c_str());
    }
}

HttpReply HttpClient::send(const HttpRequest& request) {
    Connection connection = take_connection();
    Transfer transfer{allowance_, request.body, std::max(request.most, kLargestErrorPage)};
    set_up(connection.get(), request);
    transfer.attach_to(connection.get());
    const CURLcode code = curl_easy_perform(connection.get());
    if (code != CURLE_OK && !transfer.is_too_large) {
        return {.fault = transfer.header_size > kLargestHeaders ? CURLE_WEIRD_SERVER_REPLY : code};
    }

    HttpReply reply;
    curl_off_t seconds = 0;  // libcurl turns a date into these too.
    curl_easy_getinfo(connection.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    curl_easy_getinfo(connection.get(), CURLINFO_RETRY_AFTER, &seconds);
    reply.retry_after =
        std::chrono::seconds(std::clamp<curl_off_t>(seconds, 0, kLongestRetryAfter));
    if (!transfer.is_too_large && transfer.received.size() <= request.most) {
        reply.body = std::move(transfer.received);
    }
    keep_connection(std::move(connection));
    return reply;
}

}  // namespace kiln::pipeline
