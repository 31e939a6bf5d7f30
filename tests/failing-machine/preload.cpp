// Preloaded into a converter, this fails one call of the C library, as a machine would that is
// short of memory, descriptors or disk. It counts calls from when the converter opens its jobs.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "tests/failing-machine/plan.h"

namespace kiln::testing {
namespace {

FailurePlan* plan = nullptr;
bool is_loading = false;

template <class Result, class... Arguments>
Result call_real(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

void start_at(std::string_view path) {
    const char* plan_path = std::getenv(kFailurePlanVariable);
    if (plan == nullptr && plan_path != nullptr && path.starts_with(".kiln/jobs/") &&
        std::string_view(program_invocation_short_name).starts_with("kiln-")) {
        const int file = call_real<int>("open", plan_path, O_RDWR);
        plan = static_cast<FailurePlan*>(
            mmap(nullptr, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
        close(file);
    }
}

/// Returns the name of the nearest library on the stack, apart from this one.
std::string_view calling_library() {
    std::string_view name;
    const auto look = [](_Unwind_Context* frame, void* result) {
        dl_find_object object{};
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        if (_dl_find_object(reinterpret_cast<void*>(_Unwind_GetIP(frame)), &object) != 0) {
            return _URC_END_OF_STACK;
        }
        const std::string_view path = object.dlfo_link_map->l_name;
        if (path.empty() || path.ends_with("failing-machine.so")) {
            return _URC_NO_REASON;
        }
        *static_cast<std::string_view*>(result) = path.substr(path.rfind('/') + 1);
        return _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(look, &name);
    return name;
}

/// Counts a call at its site, and returns whether it is the one to fail.
bool is_due(std::string_view kind, std::string_view place) {
    std::array<char, sizeof FailureSite::name> name{};
    std::size_t size = 0;
    for (const std::string_view part : {kind, std::string_view(" in "), place}) {
        size += part.copy(&name.at(size), name.size() - 1 - size);
    }
    const std::uint64_t id = std::hash<std::string_view>()(name.data());
    for (FailureSite& site : plan->sites) {
        std::uint64_t found = 0;
        if (std::atomic_ref(site.id).compare_exchange_strong(found, id)) {
            site.name = name;
        } else if (found != id) {
            continue;
        }
        return std::atomic_ref(site.calls)++ == plan->failing_call && id == plan->failing_site;
    }
    std::abort();
}

bool fails(std::string_view kind, int error) {
    if (plan == nullptr || !is_due(kind, is_loading ? "dlopen" : calling_library())) {
        return false;
    }
    errno = error;
    return true;
}

bool allocation_fails() {
    if (plan != nullptr && !is_loading && is_due("a signal", "the job")) {
        std::raise(SIGKILL);
    }
    return fails("memory", ENOMEM);
}

}  // namespace

// Gives a function a symbol of the C library.
#define KILN_SYMBOL(name) __asm__(#name)

using std::size_t;

// These go by their own names, since `dlsym` is too slow for every allocation.
void* real_malloc(size_t size) KILN_SYMBOL(__libc_malloc);
void* real_calloc(size_t count, size_t size) KILN_SYMBOL(__libc_calloc);
void* real_realloc(void* block, size_t size) KILN_SYMBOL(__libc_realloc);

void* failing_malloc(size_t size) KILN_SYMBOL(malloc);
void* failing_malloc(size_t size) { return allocation_fails() ? nullptr : real_malloc(size); }

void* failing_calloc(size_t count, size_t size) KILN_SYMBOL(calloc);
void* failing_calloc(size_t count, size_t size) {
    return allocation_fails() ? nullptr : real_calloc(count, size);
}

void* failing_realloc(void* block, size_t size) KILN_SYMBOL(realloc);
void* failing_realloc(void* block, size_t size) {
    return allocation_fails() ? nullptr : real_realloc(block, size);
}

int failing_memalign(void** block, size_t alignment, size_t size) KILN_SYMBOL(posix_memalign);
int failing_memalign(void** block, size_t alignment, size_t size) {
    return allocation_fails() ? ENOMEM : call_real<int>("posix_memalign", block, alignment, size);
}

void* marked_dlopen(const char* path, int flags) KILN_SYMBOL(dlopen);
void* marked_dlopen(const char* path, int flags) {
    is_loading = true;
    void* module = call_real<void*>("dlopen", path, flags);
    is_loading = false;
    return module;
}

int failing_open(const char* path, int flags, mode_t mode) KILN_SYMBOL(open);
int failing_open(const char* path, int flags, mode_t mode) {
    start_at(path);
    return fails("a descriptor", EMFILE) ? -1 : call_real<int>("open", path, flags, mode);
}

int failing_checked_open(const char* path, int flags) KILN_SYMBOL(__open_2);
int failing_checked_open(const char* path, int flags) { return failing_open(path, flags, 0); }

void* failing_fopen(const char* path, const char* mode) KILN_SYMBOL(fopen);
void* failing_fopen(const char* path, const char* mode) {
    return fails("a descriptor", EMFILE) ? nullptr : call_real<void*>("fopen", path, mode);
}

void* failing_fopen64(const char* path, const char* mode) KILN_SYMBOL(fopen64);
void* failing_fopen64(const char* path, const char* mode) { return failing_fopen(path, mode); }

void* failing_opendir(const char* path) KILN_SYMBOL(opendir);
void* failing_opendir(const char* path) {
    return fails("a descriptor", EMFILE) ? nullptr : call_real<void*>("opendir", path);
}

int failing_stat(const char* path, void* status) KILN_SYMBOL(stat);
int failing_stat(const char* path, void* status) {
    return fails("a look-up", ESTALE) ? -1 : call_real<int>("stat", path, status);
}

ssize_t failing_read(int file, void* into, size_t size) KILN_SYMBOL(read);
ssize_t failing_read(int file, void* into, size_t size) {
    return fails("a read", EIO) ? -1 : call_real<ssize_t>("read", file, into, size);
}

ssize_t failing_write(int file, const void* from, size_t size) KILN_SYMBOL(write);
ssize_t failing_write(int file, const void* from, size_t size) {
    return fails("a write", ENOSPC) ? -1 : call_real<ssize_t>("write", file, from, size);
}

int failing_thread(void* thread, void* options, void* start, void* data)
    KILN_SYMBOL(pthread_create);
int failing_thread(void* thread, void* options, void* start, void* data) {
    return fails("a thread", EAGAIN)
               ? EAGAIN
               : call_real<int>("pthread_create", thread, options, start, data);
}

}  // namespace kiln::testing
