// GET and PUT under /ac/ and /cas/, as nginx's WebDAV module serves them.
#include <curl/curl.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "pipeline/cache/cache_store.h"

namespace kiln::pipeline {
namespace {

using Connection = std::unique_ptr<CURL, void (*)(CURL*)>;
using Headers = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

constexpr long kNotFound = 404;
constexpr long kTooLarge = 413;

/// A server's page about an error may be larger than the file that was asked for.
constexpr std::size_t kLargestErrorPage = 1 << 20;

/// One request's bytes, and the functions through which libcurl moves them.
struct Transfer {
    TimeAllowance& allowance;
    std::optional<Bytes> to_send;
    std::size_t most = kLargestErrorPage;

    CURL* curl = nullptr;
    std::size_t sent = 0;
    Buffer received;

    static std::size_t send(char* into, std::size_t /*one*/, std::size_t room, void* self) {
        auto& transfer = *static_cast<Transfer*>(self);
        const Bytes rest = transfer.to_send.value_or(Bytes()).subspan(transfer.sent);
        const std::size_t count = std::min(room, rest.size());
        std::copy_n(rest.begin(), count, reinterpret_cast<std::byte*>(into));
        transfer.sent += count;
        transfer.allowance.earn_for_bytes(count);
        return count;
    }

    /// For when the server turns out to have closed a connection that was kept.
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
            transfer.received.clear();
            return 0;
        }
        transfer.received.reserve(whole);
        append(transfer.received, bytes_of({from, count}));
        transfer.allowance.earn_for_bytes(count);
        return count;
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
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    }
};

void check_status(long status, const std::string& doing, const std::string& fix_for_refusal) {
    if (status / 100 == 2) {
        return;
    }
    std::string message = "it answers " + doing + " with HTTP status " + std::to_string(status);
    if (status == 401 || status == 403 || status == 405) {
        message += "; " + fix_for_refusal;
    } else if (status / 100 == 3) {
        message += "; redirections are not followed, so give the URL that it leads to";
    }
    throw std::runtime_error(message);
}

class HttpStore : public CacheStore {
public:
    HttpStore(std::string url, std::string token, TimeAllowance& allowance)
        : token_(std::move(token)), allowance_(allowance) {
        const std::size_t end_of_path = std::min(url.find_first_of("?#"), url.size());
        query_ = url.substr(end_of_path);
        url.erase(end_of_path);
        base_ = url.substr(0, url.find_last_not_of('/') + 1);

        // A secret that was stored with its line's end would otherwise end the headers.
        std::erase_if(token_, [](unsigned char it) { return it < ' '; });
        curl_global_init(CURL_GLOBAL_DEFAULT);

        // Otherwise each upload first waits for leave to go on, which some servers never give.
        headers_.reset(curl_slist_append(nullptr, "Expect:"));
    }

    std::optional<Buffer> get(const std::string& name, std::size_t most) override {
        Transfer transfer{.allowance = allowance_, .most = std::max(most, kLargestErrorPage)};
        const long status = perform(name, transfer);
        if (status == kNotFound) {
            return std::nullopt;
        }
        check_status(status, "reading", "check KILN_CACHE_TOKEN");
        return transfer.received.size() <= most ? std::move(transfer.received) : Buffer();
    }

    bool put(const std::string& name, Buffer bytes) override {
        Transfer transfer{.allowance = allowance_, .to_send = Bytes(bytes)};
        const long status = perform(name, transfer);
        if (status == kTooLarge) {
            return false;
        }
        check_status(status, "writing", "check KILN_CACHE_TOKEN, or use --cache-read-only");
        return true;
    }

private:
    Connection take_connection() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) {
            return {curl_easy_init(), curl_easy_cleanup};
        }
        Connection connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    void keep_connection(Connection connection) {
        curl_easy_reset(connection.get());
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(connection));
    }

    /// Redirections are not followed, so the token goes to this server alone.
    void set_up(CURL* curl, const std::string& name) const {
        curl_easy_setopt(curl, CURLOPT_URL, (base_ + "/" + name + query_).c_str());
        curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 1L << 18);
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers_.get());
        if (!token_.empty()) {
            curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
            curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, token_.c_str());
        }
    }

    /// Gives the status. libcurl's fuller messages may quote the URL, and so are left out.
    long perform(const std::string& name, Transfer& transfer) {
        Connection connection = take_connection();
        set_up(connection.get(), name);
        transfer.attach_to(connection.get());
        const CURLcode code = curl_easy_perform(connection.get());
        if (code == CURLE_ABORTED_BY_CALLBACK) {
            throw std::runtime_error(TimeAllowance::kComplaint);
        }
        // The second is our own refusal of too many bytes.
        if (code != CURLE_OK && code != CURLE_WRITE_ERROR) {
            throw std::runtime_error(curl_easy_strerror(code));
        }
        allowance_.earn_for_answer();
        long status = 0;
        curl_easy_getinfo(connection.get(), CURLINFO_RESPONSE_CODE, &status);
        keep_connection(std::move(connection));
        return status;
    }

    std::string base_;
    std::string query_;
    std::string token_;
    TimeAllowance& allowance_;
    Headers headers_{nullptr, curl_slist_free_all};
    std::mutex mutex_;
    std::vector<Connection> idle_;
};

}  // namespace

CacheStore* kiln_open_http_store(const char* url, const char* token, TimeAllowance& allowance) {
    return new HttpStore(url, token, allowance);
}

}  // namespace kiln::pipeline
