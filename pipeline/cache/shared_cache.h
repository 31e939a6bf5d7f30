#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <span>

#include "pipeline/cache/cache_place.h"
#include "pipeline/cache/cache_store.h"
#include "pipeline/job/job.h"
#include "pipeline/job/object_store.h"

namespace kiln::pipeline {

struct CacheChoice {
    std::string place;  ///< A folder or a URL. Empty for no cache.
    bool is_read_only = false;
};

/// A step's key, and where its result is.
struct CacheItem {
    Digest key;
    StepResult* result = nullptr;
    bool is_done = false;
};

/// A result that the cache was given, or gave, in an earlier build.
struct SharedResult {
    Digest key;
    std::optional<Digest> object;
};

/// Returns whether a converter gave this result in this build.
inline bool is_newly_converted(const StepResult& result) { return result.started > 0; }

/// Results that other checkouts and machines have made. All that comes from it is verified, and
/// nothing that goes wrong with it fails a build: it is given up, and `warning` tells why.
class SharedCache {
public:
    using Holds = std::function<bool(std::span<const Dependency>)>;

    SharedCache(CacheChoice choice, const ObjectStore& store, int jobs);

    /// Returns a digest that is the same for the same place.
    Digest identity() const { return digest_of(bytes_of(without_secrets(choice_.place))); }

    /// Returns whether `share` would store anything.
    bool takes_results() const {
        return !choice_.is_read_only && !refuses_results_ && !is_given_up_;
    }

    /// Gives each item a result whose dependencies hold, if there is one, and stores its object.
    void fetch(std::span<CacheItem> items, const Holds& holds);

    /// Stores the items' results and their objects in the cache. A newly converted result replaces
    /// the one that the cache has. An older one only fills a gap, so that it cannot undo that.
    void share(std::span<CacheItem> items);

    /// Returns whether the cache is found to lack any of these results or their objects.
    bool has_lost_any(std::span<const SharedResult> results);

    /// Returns a diagnostic if something has gone wrong with the cache.
    std::optional<Diagnostic> warning() const;

private:
    /// Works on the items in parallel. A fault sets `stop`, which spares the rest.
    void for_each(std::size_t count, std::atomic<bool>& stop,
                  const std::function<void(std::size_t)>& work);
    void complain(const std::string& fault);

    void note_failure(const std::string& fault, std::atomic<bool>& stop);
    std::unique_lock<std::mutex> turn_for(std::size_t object_size);

    std::vector<StepResult> results_of(const Digest& key);
    bool has_object(const std::optional<Digest>& object);
    void fetch_some(std::span<CacheItem> items, const Holds& holds);
    bool fetch_object(const StepResult& result);
    bool put(const std::string& name, Buffer bytes);
    bool put_object(const StepResult& result);
    bool put_record(const Digest& key, std::vector<StepResult> results);
    void share(CacheItem& item);

    CacheChoice choice_;
    const ObjectStore& objects_;
    int threads_;
    TimeAllowance allowance_;
    std::unique_ptr<CacheStore> store_;
    std::atomic<bool> is_given_up_ = false;
    std::atomic<bool> refuses_results_ = false;
    std::atomic<int> failures_ = 0;
    std::mutex large_object_mutex_;
    std::mutex large_record_mutex_;
    int wasted_large_reads_ = 0;  ///< That mutex guards this.

    std::mutex mutex_;
    std::string fault_;
};

}  // namespace kiln::pipeline
