// All in the header, since the HTTP module links nothing of this folder.
#pragma once

#include <algorithm>
#include <chrono>
#include <mutex>

namespace kiln::pipeline {

/// How much longer a build will wait for its cache. Waiting uses it up, and answers and bytes earn
/// it back, though never beyond what it started with. So one rule ends both a stall and a trickle,
/// and a cache that keeps up may take as long as a large project needs. Threads share it.
class TimeAllowance {
public:
    static constexpr const char* kComplaint = "it is too slow, or does not answer";

    /// Starts the clock. The allowance runs down only between this and `pause`.
    void resume() {
        const std::scoped_lock lock(mutex_);
        deadline_ = Clock::now() + left_;
    }
    void pause() {
        const std::scoped_lock lock(mutex_);
        left_ = deadline_ - Clock::now();
    }

    void earn_for_answer() { earn(kTimeForAnAnswer); }
    void earn_for_bytes(std::size_t count) { earn(kTimeForAByte * count); }

    /// Returns whether the allowance is used up. A transfer that cannot report its progress gives
    /// its size.
    bool is_spent(std::size_t bytes_under_way = 0) {
        const std::scoped_lock lock(mutex_);
        return Clock::now() > deadline_ + kTimeForAByte * bytes_under_way;
    }

    /// Returns whether the allowance would outlast this wait.
    bool covers(std::chrono::milliseconds wait) {
        const std::scoped_lock lock(mutex_);
        return Clock::now() + wait < deadline_;
    }

private:
    using Clock = std::chrono::steady_clock;

    static constexpr std::chrono::seconds kMost{5};
    static constexpr std::chrono::milliseconds kTimeForAnAnswer{10};
    static constexpr std::chrono::nanoseconds kTimeForAByte{500};

    void earn(Clock::duration time) {
        const std::scoped_lock lock(mutex_);
        deadline_ = std::min(deadline_ + time, Clock::now() + kMost);
    }

    std::mutex mutex_;
    Clock::time_point deadline_;
    Clock::duration left_ = kMost;
};

}  // namespace kiln::pipeline
