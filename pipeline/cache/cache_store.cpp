#include "pipeline/cache/cache_store.h"

#include <utility>

#include "pipeline/core/os/file.h"
#include "pipeline/core/os/program.h"

namespace kiln::pipeline {
namespace {

constexpr const char* kTokenVariable = "KILN_CACHE_TOKEN";

class FolderStore : public CacheStore {
public:
    explicit FolderStore(std::string folder) : folder_(std::move(folder)) {}

    std::optional<Buffer> get(const std::string& name, std::size_t most) override {
        const std::optional<os::Stamp> stamp = os::find_stamp(path_of(name));
        if (!stamp) {
            return std::nullopt;
        }
        return std::cmp_less_equal(stamp->size, most) ? os::read_file(path_of(name)) : Buffer();
    }

    void put(const std::string& name, Bytes bytes) override {
        os::write_file(path_of(name), bytes);
    }

private:
    /// No folder gets more than a 256th of the files.
    std::string path_of(std::string name) const {
        return folder_ + "/" + name.insert(name.find('/') + 3, "/");
    }

    std::string folder_;
};

}  // namespace

bool is_url(const std::string& place) { return place.find("://") != std::string::npos; }

std::unique_ptr<CacheStore> open_cache_store(const std::string& place) {
    if (!is_url(place)) {
        return std::make_unique<FolderStore>(place);
    }
    auto* const open = reinterpret_cast<decltype(&kiln_open_http_store)>(
        os::load_function(os::beside_own_program("kiln-http.so"), "kiln_open_http_store"));
    const char* token = std::getenv(kTokenVariable);
    return std::unique_ptr<CacheStore>(open(place.c_str(), token != nullptr ? token : ""));
}

}  // namespace kiln::pipeline
