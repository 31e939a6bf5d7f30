// GET and PUT under /ac/ and /cas/, as nginx's WebDAV module and bazel-remote serve them.
#include <curl/curl.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "pipeline/cache/cache_store.h"

namespace kiln::pipeline {
namespace {

using Connection = std::unique_ptr<CURL, void (*)(CURL*)>;

constexpr long kSecondsToConnect = 3;

/// A transfer is given up after so many seconds below this rate.
constexpr long kSlowSeconds = 5;
constexpr long kSlowBytesASecond = 50'000;

struct Transfer {
    Bytes to_send;
    Buffer received;
    std::size_t most = 1 << 20;

    static std::size_t send(char* into, std::size_t /*one*/, std::size_t room, void* self) {
        Bytes& rest = static_cast<Transfer*>(self)->to_send;
        const std::size_t count = std::min(room, rest.size());
        std::copy_n(rest.begin(), count, reinterpret_cast<std::byte*>(into));
        rest = rest.subspan(count);
        return count;
    }

    static std::size_t receive(char* from, std::size_t /*one*/, std::size_t count, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        if (transfer.received.size() + count > transfer.most) {
            return 0;
        }
        append(transfer.received, bytes_of({from, count}));
        return count;
    }
};

class HttpStore : public CacheStore {
public:
    HttpStore(std::string url, std::string token) : url_(std::move(url)), token_(std::move(token)) {
        url_.erase(url_.find_last_not_of('/') + 1);
        // A secret that was stored with its line's end would otherwise end the headers.
        std::erase_if(token_, [](unsigned char it) { return it < ' '; });
        curl_global_init(CURL_GLOBAL_DEFAULT);
    }

    std::optional<Buffer> get(const std::string& name, std::size_t most) override {
        Transfer transfer{.most = std::max<std::size_t>(most, 1 << 20)};
        const long status = perform(name, transfer, false);
        if (status == 404) {
            return std::nullopt;
        }
        check(status, "reading");
        return std::move(transfer.received);
    }

    void put(const std::string& name, Bytes bytes) override {
        Transfer transfer{bytes};
        check(perform(name, transfer, true), "writing");
    }

private:
    static void check(long status, const std::string& doing) {
        if (status / 100 != 2) {
            const bool is_refusal = status == 401 || status == 403 || status == 405;
            throw std::runtime_error(
                "it answers " + doing + " with HTTP status " + std::to_string(status) +
                (is_refusal ? "; check KILN_CACHE_TOKEN, or use --cache-read-only" : ""));
        }
    }

    Connection take_connection() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) {
            return {curl_easy_init(), curl_easy_cleanup};
        }
        Connection connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    /// Redirections are not followed, so the token goes to this server alone.
    void set_up(CURL* curl, const std::string& name) const {
        curl_easy_reset(curl);
        curl_easy_setopt(curl, CURLOPT_URL, (url_ + "/" + name).c_str());
        curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kSecondsToConnect);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, kSlowSeconds);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, kSlowBytesASecond);
        curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 1L << 18);
        if (!token_.empty()) {
            curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
            curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token_.c_str());
        }
    }

    /// Gives the status.
    long perform(const std::string& name, Transfer& transfer, bool uploads) {
        Connection connection = take_connection();
        CURL* curl = connection.get();
        set_up(curl, name);
        curl_easy_setopt(curl, CURLOPT_UPLOAD, uploads ? 1L : 0L);
        curl_easy_setopt(curl, CURLOPT_INFILESIZE_LARGE,
                         static_cast<curl_off_t>(transfer.to_send.size()));
        curl_easy_setopt(curl, CURLOPT_READFUNCTION, Transfer::send);
        curl_easy_setopt(curl, CURLOPT_READDATA, &transfer);
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, Transfer::receive);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
        if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
            throw std::runtime_error(code == CURLE_WRITE_ERROR ? "it sends more than was asked for"
                                                               : curl_easy_strerror(code));
        }
        long status = 0;
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(connection));
        return status;
    }

    std::string url_;
    std::string token_;
    std::mutex mutex_;
    std::vector<Connection> idle_;
};

}  // namespace

CacheStore* kiln_open_http_store(const char* url, const char* token) {
    return new HttpStore(url, token);
}

}  // namespace kiln::pipeline
