#pragma once

#include <cstdint>

namespace kiln {

/// Why a call failed. Bad data always ends in one of these, never in a crash.
enum class Error : std::uint8_t {
    kNone,
    kNotFound,
    kNotAPack,
    kDamaged,
    kTooNew,
    kMisaligned,
    kBufferTooSmall,
    kReadFailed,
    kLanguageLost,
    kBadArgument,
    kAmbiguous,
    kNoBox,
    kGlyphMissing,
    kNeedsShaper,
    kOtherColumns,
    kCompressed,
    kOtherBuild,
};

/// An English phrase for a log.
const char* describe(Error error);

/// A value, or the reason why there is none. A failed result holds an empty `T`, so a game that
/// forgets to check draws nothing instead of crashing.
template <class T>
class [[nodiscard]] Result {
public:
    Result(const T& value) : value_(value) {}
    Result(Error error) : error_(error) {}

    explicit operator bool() const { return error_ == Error::kNone; }
    Error error() const { return error_; }
    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

private:
    T value_{};
    Error error_ = Error::kNone;
};

}  // namespace kiln
