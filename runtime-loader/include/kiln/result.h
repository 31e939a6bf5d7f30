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

/// Returns an English phrase for a log. The text is static.
const char* describe(Error error);

/// Holds a value, or the reason why there is none. A failed result holds an empty `T`, so a game
/// that forgets to check draws nothing instead of crashing.
template <class T>
class [[nodiscard]] Result {
public:
    /// Makes a success that holds a copy of the value.
    Result(const T& value) : value_(value) {}

    /// Makes a failure.
    Result(Error error) : error_(error) {}

    /// Returns whether the call succeeded.
    explicit operator bool() const { return error_ == Error::kNone; }

    /// Returns why the call failed, or `kNone`.
    Error error() const { return error_; }

    /// Returns the value, which is empty after a failure. It lasts as long as this result.
    const T& operator*() const { return value_; }

    /// Points to the same value, and is never null.
    const T* operator->() const { return &value_; }

private:
    T value_{};
    Error error_ = Error::kNone;
};

}  // namespace kiln
