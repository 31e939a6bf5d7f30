// Highway compiles this file once for each instruction set. Its own dispatch is not used, since
// loading the library that holds it takes 7 ms.
#include "formats/bc7/kernels.h"

#include <vector>

// The kernels keep vectors in arrays, which those of unknown length do not allow.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// This keeps Highway to plain NEON on Arm. It would compile for the crypto extension, in which
// GCC cannot construct those arrays.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#define HWY_TARGET_INCLUDE "formats/bc7/kernels.cpp"
#include <hwy/foreach_target.h>

#include "formats/bc7/fit-inl.h"
#include "formats/bc7/guess-inl.h"

#if HWY_ONCE
namespace kiln::formats::bc7 {
namespace {

std::vector<Kernels> find_kernels() {
    std::vector<Kernels> kernels;
#if HWY_ARCH_X86_64
    if (__builtin_cpu_supports("x86-64-v4")) {
        kernels.push_back({"AVX-512", N_AVX3::guess, N_AVX3::fit});
    }
    if (__builtin_cpu_supports("x86-64-v3")) {
        kernels.push_back({"AVX2", N_AVX2::guess, N_AVX2::fit});
    }
    if (__builtin_cpu_supports("x86-64-v2")) {
        kernels.push_back({"SSE4", N_SSE4::guess, N_SSE4::fit});
    }
#endif
    kernels.push_back(
        {hwy::TargetName(HWY_STATIC_TARGET), HWY_STATIC_DISPATCH(guess), HWY_STATIC_DISPATCH(fit)});
    return kernels;
}

}  // namespace

std::span<const Kernels> supported_kernels() {
    static const std::vector<Kernels> kKernels = find_kernels();
    return kKernels;
}

}  // namespace kiln::formats::bc7
#endif
