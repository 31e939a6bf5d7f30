#include "pipeline/cache/shared_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <tuple>

#include "formats/pack/storage.h"
#include "kiln/verify.h"
#include "pipeline/cache/cache_record.h"
#include "pipeline/os/parallel.h"
#include "pipeline/settings/byte_size.h"

namespace kiln::pipeline {
namespace {

/// So many connections hide the latency of a server that is far away.
constexpr int kConnections = 16;

constexpr std::size_t kMostResultsOfAKey = 8;

/// The results that are looked up wait in memory for their objects.
constexpr std::size_t kItemsAtOnce = 4096;

/// No file of a cache is larger than these, whatever a server or a record claims.
constexpr std::size_t kLargestRecord = 64 << 20;
constexpr std::size_t kLargestObject = 5'000'000'000;

/// Larger files move one at a time, which bounds the memory of all connections together.
constexpr std::size_t kUsualRecord = 1 << 20;
constexpr std::size_t kUsualObject = 64 << 20;

/// A cache that fails for more files than this is at fault as a whole.
constexpr int kMostFailures = 16;

constexpr const char* kDamaged = "some of its files are damaged";

std::size_t most_size_of(const StepResult& result) {
    std::size_t size = sizeof(layout::PackHeader);
    for (const Output& output : result.outputs) {
        size += sizeof(layout::EntryRecord) + output.name.size() + kAlignment +
                std::min<std::size_t>(output.size, UINT32_MAX);
    }
    return size;
}

bool has_possible_sizes(const Pack& pack) {
    return std::ranges::all_of(std::views::iota(std::size_t{0}, pack.entry_count()),
                               [&](auto at) { return formats::has_possible_size(pack.entry(at)); });
}

bool is_valid(const Buffer& object, const StepResult& result) {
    const Result<Pack> pack = Pack::open(object);
    return digest_of(object) == result.object && pack && verify(*pack) == Error::kNone &&
           has_possible_sizes(*pack) &&
           std::ranges::is_permutation(outputs_of(*pack), result.outputs);
}

/// Returns whether one checkout could have the dependencies of both. A converter is a pure
/// function, so the two then stand for the same result.
bool are_rivals(const StepResult& a, const StepResult& b) {
    const auto question = [](const Dependency& it) { return std::tie(it.probe, it.subject); };
    const std::vector<Dependency>& others = b.details.dependencies;
    return std::ranges::all_of(a.details.dependencies, [&](const Dependency& it) {
        const auto answers = std::ranges::equal_range(others, question(it), {}, question);
        return answers.empty() || std::ranges::count(answers, it) > 0;
    });
}

std::string record_name(const Digest& key) { return "ac/" + key.hex(); }
std::string object_name(const Digest& object) { return "cas/" + object.hex(); }

}  // namespace

SharedCache::SharedCache(CacheChoice choice, const ObjectStore& store, int jobs)
    : choice_(std::move(choice)),
      objects_(store),
      threads_(is_url(choice_.place) ? kConnections : std::min(jobs, kConnections)) {}

void SharedCache::complain(const std::string& fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = fault_.empty() ? fault : fault_;
}

void SharedCache::note_failure(const std::string& fault, std::atomic<bool>& stop) {
    complain(fault);
    if (++failures_ > kMostFailures) {
        stop = true;
    }
}

std::unique_lock<std::mutex> SharedCache::turn_for(std::size_t object_size) {
    return object_size > kUsualObject ? std::unique_lock(large_object_mutex_)
                                      : std::unique_lock<std::mutex>();
}

std::optional<Diagnostic> SharedCache::warning() const {
    const std::string doubt = store_ ? store_->doubt() : "";
    const std::string& fault = doubt.empty() ? fault_ : doubt;
    if (fault.empty()) {
        return std::nullopt;
    }
    return Diagnostic{Code::kCacheUnusable,
                      fmt::format("the build went on without part of the cache: {}", fault),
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
        } catch (const FileUnavailable& error) {
            note_failure(error.what(), on_fault);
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
    std::optional<Buffer> record = store_->get(record_name(key), kUsualRecord);
    std::unique_lock<std::mutex> turn;
    if (record && record->empty()) {
        turn = std::unique_lock(large_record_mutex_);
        record = wasted_large_reads_ < kMostFailures ? store_->get(record_name(key), kLargestRecord)
                                                     : Buffer();
    }
    const auto results = record ? read_record(key, *record) : std::vector<StepResult>();
    if (!results) {
        if (turn) {
            ++wasted_large_reads_;
        }
        complain(kDamaged);
    }
    return results.value_or(std::vector<StepResult>());
}

bool SharedCache::has_object(const std::optional<Digest>& object) {
    return !object || store_->get(object_name(*object), 0);
}

bool SharedCache::fetch_object(const StepResult& result) {
    if (!result.object) {
        return result.outputs.empty();
    }
    const std::size_t most = std::min(most_size_of(result), kLargestObject);
    const std::unique_lock turn = turn_for(most);
    const std::optional<Buffer> object = store_->get(object_name(*result.object), most);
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
    for (std::size_t first = 0; first < items.size() && !is_given_up_; first += kItemsAtOnce) {
        fetch_some(items.subspan(first, std::min(kItemsAtOnce, items.size() - first)), holds);
    }
}

void SharedCache::fetch_some(std::span<CacheItem> items, const Holds& holds) {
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

bool SharedCache::put_object(const StepResult& result) {
    const std::size_t size = most_size_of(result);
    if (size > kLargestObject) {
        complain(fmt::format("a result of {} is too large to share", size_text(size)));
        return false;
    }
    const std::unique_lock turn = turn_for(size);
    return !result.object || put(object_name(*result.object), objects_.get(*result.object));
}

/// The last results are the oldest, and are dropped if the record would be too large.
bool SharedCache::put_record(const Digest& key, std::vector<StepResult> results) {
    // A server may add to a record.
    constexpr std::size_t kRoom = kLargestRecord - 4096;
    results.resize(std::min(results.size(), kMostResultsOfAKey));
    for (; !results.empty(); results.pop_back()) {
        if (Buffer record = write_record(key, results); record.size() <= kRoom) {
            return put(record_name(key), std::move(record));
        }
    }
    complain(fmt::format("a record of over {} is too large to share", size_text(kLargestRecord)));
    return false;
}

/// The object goes first, so that no record names one that is not there.
void SharedCache::share(CacheItem& item) {
    const StepResult& result = *item.result;
    const bool is_new = is_newly_converted(result);
    std::vector<StepResult> results;
    if (!is_new || !result.details.dependencies.empty()) {
        results = results_of(item.key);
    }
    const auto is_rival = [&](const StepResult& it) { return are_rivals(result, it); };
    const auto rival = std::ranges::find_if(results, is_rival);
    if (!is_new && rival != results.end() && has_object(rival->object)) {
        item.is_done = true;
        return;
    }
    std::erase_if(results, is_rival);
    results.insert(results.begin(), result);
    item.is_done = put_object(result) && put_record(item.key, std::move(results));
}

bool SharedCache::has_lost_any(std::span<const SharedResult> results) {
    std::atomic<bool> has_lost = false;
    for_each(results.size(), is_given_up_, [&](std::size_t index) {
        if (has_lost) {
            return;
        }
        // A result that another has replaced is not missed.
        const auto& [key, object] = results[index];
        const std::vector<StepResult> kept = results_of(key);
        if (kept.empty() ||
            (std::ranges::count(kept, object, &StepResult::object) > 0 && !has_object(object))) {
            has_lost = true;
        }
    });
    return has_lost;
}

void SharedCache::share(std::span<CacheItem> items) {
    for_each(items.size(), refuses_results_, [&](std::size_t index) { share(items[index]); });
}

}  // namespace kiln::pipeline
