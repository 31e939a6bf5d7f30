#include "pipeline/cache/shared_cache.h"

#include <fmt/core.h>

#include <algorithm>

#include "kiln/verify.h"
#include "pipeline/cache/cache_record.h"
#include "pipeline/core/os/parallel.h"

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;

/// These hide the time that a request takes to a server far away.
constexpr int kConnections = 16;

/// A cache is too slow once it has taken longer, in all, than these add up to.
constexpr auto kSpareTime = 5s;
constexpr auto kTimeForARequest = 10ms;
constexpr auto kTimeForAByte = 500ns;

constexpr std::size_t kMostResultsOfAKey = 8;
constexpr std::size_t kLargestRecord = 256 << 20;

/// A URL may hold a password before its host, or a secret after its path.
std::string without_secrets(const std::string& place) {
    if (!is_url(place)) {
        return place;
    }
    const std::size_t start = place.find("://") + 3;
    const std::string rest = place.substr(std::max(start, place.rfind('@') + 1));
    return place.substr(0, start) + rest.substr(0, rest.find_first_of("?#"));
}

std::size_t most_size_of(const StepResult& result) {
    std::size_t size = sizeof(layout::PackHeader);
    for (const Output& output : result.outputs) {
        size += sizeof(layout::EntryRecord) + output.name.size() + kAlignment + output.size;
    }
    return size;
}

bool is_sound(const Buffer& object, const StepResult& result) {
    const Result<Pack> pack = Pack::open(object);
    return digest_of(object) == result.object && pack && verify(*pack) == Error::kNone &&
           std::ranges::is_permutation(outputs_of(*pack), result.outputs);
}

}  // namespace

SharedCache::SharedCache(CacheChoice choice, const ObjectStore& store, int jobs)
    : choice_(std::move(choice)),
      objects_(store),
      threads_(is_url(choice_.place) ? kConnections : std::min(jobs, kConnections)),
      spare_time_(kSpareTime) {}

void SharedCache::complain(const std::string& fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = fault_.empty() ? fault : fault_;
}

std::optional<Diagnostic> SharedCache::warning() const {
    if (fault_.empty()) {
        return std::nullopt;
    }
    return Diagnostic{Code::kCacheUnusable,
                      fmt::format("the build went on without part of the cache: {}", fault_),
                      without_secrets(choice_.place)};
}

void SharedCache::count_request(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    deadline_ += kTimeForARequest + kTimeForAByte * bytes;
    // The requests that are under way have not been counted yet.
    if (Clock::now() > deadline_ + kTimeForAByte * bytes * (threads_ - 1)) {
        is_given_up_ = true;
        fault_ = fault_.empty() ? "it is too slow" : fault_;
    }
}

void SharedCache::for_each(std::size_t count, std::atomic<bool>& stop,
                           const std::function<void(std::size_t)>& work) {
    const auto guarded = [&](const auto& part) {
        try {
            if (!stop && !is_given_up_) {
                part();
            }
        } catch (const StoreDamaged&) {
            return;  // The link meets that too, and mends it.
        } catch (const std::runtime_error& error) {
            stop = true;
            complain(error.what());
        }
    };
    if (!store_ && count > 0) {
        guarded([&] { store_ = open_cache_store(choice_.place); });
    }
    deadline_ = Clock::now() + spare_time_;
    os::parallel_for(count, threads_, [&](std::size_t index) { guarded([&] { work(index); }); });
    spare_time_ = deadline_ - Clock::now();
}

std::vector<StepResult> SharedCache::results_of(const Digest& key) {
    const std::optional<Buffer> record = store_->get("ac/" + key.hex(), kLargestRecord);
    count_request(record ? record->size() : 0);
    const auto results = record ? read_record(key, *record) : std::vector<StepResult>();
    if (!results) {
        complain("some of its files are damaged");
    }
    return results.value_or(std::vector<StepResult>());
}

bool SharedCache::fetch_object(const StepResult& result) {
    if (!result.object) {
        return result.outputs.empty();
    }
    const std::optional<Buffer> object =
        store_->get("cas/" + result.object->hex(), most_size_of(result));
    count_request(object ? object->size() : 0);
    if (object && is_sound(*object, result)) {
        objects_.put(*object, *result.object);
        return true;
    }
    if (object) {
        complain("some of its files are damaged");
    }
    return false;
}

void SharedCache::fetch(std::span<CacheItem> items, const Holds& holds) {
    std::vector<std::vector<StepResult>> found(items.size());
    for_each(items.size(), is_given_up_,
             [&](std::size_t index) { found[index] = results_of(items[index].key); });
    for (std::vector<StepResult>& results : found) {
        std::erase_if(results, [&](const StepResult& it) {
            return !it.repeatable || !holds(it.details.dependencies);
        });
    }
    for_each(items.size(), is_given_up_, [&](std::size_t index) {
        if (!found[index].empty() && fetch_object(found[index][0])) {
            *items[index].result = std::move(found[index][0]);
            items[index].is_done = true;
        }
    });
}

/// The object goes first, so that no record names one that is not there.
void SharedCache::share(CacheItem& item) {
    const StepResult& result = *item.result;
    if (result.object) {
        const Buffer object = objects_.get(*result.object);
        store_->put("cas/" + result.object->hex(), object);
        count_request(object.size());
    }
    std::vector<StepResult> results;
    if (!result.details.dependencies.empty()) {
        results = results_of(item.key);
    }
    std::erase_if(results, [&](const StepResult& it) {
        return std::ranges::is_permutation(it.details.dependencies, result.details.dependencies);
    });
    results.resize(std::min(results.size(), kMostResultsOfAKey - 1));
    results.insert(results.begin(), result);
    const Buffer record = write_record(item.key, results);
    store_->put("ac/" + item.key.hex(), record);
    count_request(record.size());
    item.is_done = true;
}

void SharedCache::share(std::span<CacheItem> items) {
    for_each(items.size(), refuses_results_, [&](std::size_t index) { share(items[index]); });
}

}  // namespace kiln::pipeline
