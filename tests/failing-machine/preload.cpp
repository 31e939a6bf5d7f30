// Preloaded into a converter, this fails one call of the C library, as a machine would that is
// short of memory, descriptors or disk. It counts calls from when the converter opens its jobs.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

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

bool fails(Failure failure, int error) {
    if (plan == nullptr) {
        return false;
    }
    const std::int64_t chance = std::atomic_ref(plan->chances[static_cast<int>(failure)])++;
    const bool is_due = failure == plan->failure && chance == plan->chance;
    errno = is_due ? error : errno;
    return is_due;
}

bool allocation_fails(std::size_t size) {
    if (is_loading) {
        return fails(Failure::kModuleMemory, ENOMEM);
    }
    if (fails(Failure::kSignal, 0)) {
        std::raise(SIGKILL);
    }
    return fails(size < 2048 ? Failure::kAllocation : Failure::kLargeAllocation, ENOMEM);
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
void* failing_malloc(size_t size) { return allocation_fails(size) ? nullptr : real_malloc(size); }

void* failing_calloc(size_t count, size_t size) KILN_SYMBOL(calloc);
void* failing_calloc(size_t count, size_t size) {
    return allocation_fails(count * size) ? nullptr : real_calloc(count, size);
}

void* failing_realloc(void* block, size_t size) KILN_SYMBOL(realloc);
void* failing_realloc(void* block, size_t size) {
    return allocation_fails(size) ? nullptr : real_realloc(block, size);
}

int failing_memalign(void** block, size_t alignment, size_t size) KILN_SYMBOL(posix_memalign);
int failing_memalign(void** block, size_t alignment, size_t size) {
    return allocation_fails(size) ? ENOMEM
                                  : call_real<int>("posix_memalign", block, alignment, size);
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
    return fails(Failure::kDescriptor, EMFILE) ? -1 : call_real<int>("open", path, flags, mode);
}

int failing_checked_open(const char* path, int flags) KILN_SYMBOL(__open_2);
int failing_checked_open(const char* path, int flags) { return failing_open(path, flags, 0); }

void* failing_fopen(const char* path, const char* mode) KILN_SYMBOL(fopen);
void* failing_fopen(const char* path, const char* mode) {
    return fails(Failure::kDescriptor, EMFILE) ? nullptr : call_real<void*>("fopen", path, mode);
}

void* failing_fopen64(const char* path, const char* mode) KILN_SYMBOL(fopen64);
void* failing_fopen64(const char* path, const char* mode) { return failing_fopen(path, mode); }

void* failing_opendir(const char* path) KILN_SYMBOL(opendir);
void* failing_opendir(const char* path) {
    return fails(Failure::kDescriptor, EMFILE) ? nullptr : call_real<void*>("opendir", path);
}

int failing_stat(const char* path, void* status) KILN_SYMBOL(stat);
int failing_stat(const char* path, void* status) {
    return fails(Failure::kRead, ESTALE) ? -1 : call_real<int>("stat", path, status);
}

ssize_t failing_read(int file, void* into, size_t size) KILN_SYMBOL(read);
ssize_t failing_read(int file, void* into, size_t size) {
    return fails(Failure::kRead, EIO) ? -1 : call_real<ssize_t>("read", file, into, size);
}

ssize_t failing_write(int file, const void* from, size_t size) KILN_SYMBOL(write);
ssize_t failing_write(int file, const void* from, size_t size) {
    return fails(Failure::kWrite, ENOSPC) ? -1 : call_real<ssize_t>("write", file, from, size);
}

int failing_thread(void* thread, void* options, void* start, void* data)
    KILN_SYMBOL(pthread_create);
int failing_thread(void* thread, void* options, void* start, void* data) {
    return fails(Failure::kThread, EAGAIN)
               ? EAGAIN
               : call_real<int>("pthread_create", thread, options, start, data);
}

}  // namespace kiln::testing
