#include "pipeline/cache/shared_cache.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/verify.h"
#include "pipeline/cache/cache_record.h"
#include "pipeline/os/parallel.h"
#include "pipeline/settings/byte_size.h"

namespace kiln::pipeline {
namespace {

/// These hide the time that a request takes to a server far away.
constexpr int kConnections = 16;

constexpr std::size_t kMostResultsOfAKey = 8;
constexpr std::size_t kLargestRecord = 256 << 20;

constexpr const char* kDamaged = "some of its files are damaged";

std::size_t most_size_of(const StepResult& result) {
    std::size_t size = sizeof(layout::PackHeader);
    for (const Output& output : result.outputs) {
        size += sizeof(layout::EntryRecord) + output.name.size() + kAlignment + output.size;
    }
    return size;
}

bool is_valid(const Buffer& object, const StepResult& result) {
    const Result<Pack> pack = Pack::open(object);
    return digest_of(object) == result.object && pack && verify(*pack) == Error::kNone &&
           std::ranges::is_permutation(outputs_of(*pack), result.outputs);
}

}  // namespace

SharedCache::SharedCache(CacheChoice choice, const ObjectStore& store, int jobs)
    : choice_(std::move(choice)),
      objects_(store),
      threads_(is_url(choice_.place) ? kConnections : std::min(jobs, kConnections)) {}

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

void SharedCache::for_each(std::size_t count, std::atomic<bool>& stop,
                           const std::function<void(std::size_t)>& work) {
    const auto guarded = [&](std::atomic<bool>& on_fault, const auto& part) {
        try {
            if (!stop && !is_given_up_) {
                part();
            }
        } catch (const StoreDamaged&) {
            return;  // The link meets that too, and fixes it.
        } catch (const std::exception& error) {
            on_fault = true;
            complain(error.what());
        }
        if (!is_given_up_ && allowance_.is_spent()) {
            is_given_up_ = true;
            complain(TimeAllowance::kComplaint);
        }
    };
    allowance_.resume();
    if (!store_ && count > 0) {
        guarded(is_given_up_, [&] {
            store_ = open_cache_store(choice_.place, choice_.is_read_only, allowance_);
        });
    }
    os::parallel_for(count, threads_,
                     [&](std::size_t index) { guarded(stop, [&] { work(index); }); });
    allowance_.pause();
}

std::vector<StepResult> SharedCache::results_of(const Digest& key) {
    const std::optional<Buffer> record = store_->get("ac/" + key.hex(), kLargestRecord);
    const auto results = record ? read_record(key, *record) : std::vector<StepResult>();
    if (!results) {
        complain(kDamaged);
    }
    return results.value_or(std::vector<StepResult>());
}

bool SharedCache::fetch_object(const StepResult& result) {
    if (!result.object) {
        return result.outputs.empty();
    }
    const std::optional<Buffer> object =
        store_->get("cas/" + result.object->hex(), most_size_of(result));
    if (object && is_valid(*object, result)) {
        objects_.put(*object, *result.object);
        return true;
    }
    if (object) {
        complain(kDamaged);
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
        if (!found[index].empty() && fetch_object(found[index].front())) {
            *items[index].result = std::move(found[index].front());
            items[index].is_done = true;
        }
    });
}

bool SharedCache::put(const std::string& name, Buffer bytes) {
    const std::string size = size_text(bytes.size());
    const bool is_taken = store_->put(name, std::move(bytes));
    if (!is_taken) {
        complain(
            fmt::format("it refuses a file of {} as too large; raise the server's limit", size));
    }
    return is_taken;
}

/// The object goes first, so that no record names one that is not there.
void SharedCache::share(CacheItem& item) {
    const StepResult& result = *item.result;
    if (result.object && !put("cas/" + result.object->hex(), objects_.get(*result.object))) {
        return;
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
    item.is_done = put("ac/" + item.key.hex(), write_record(item.key, results));
}

void SharedCache::share(std::span<CacheItem> items) {
    for_each(items.size(), refuses_results_, [&](std::size_t index) { share(items[index]); });
}

}  // namespace kiln::pipeline
