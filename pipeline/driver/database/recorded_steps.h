#pragma once

#include <deque>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/byte_arena.h"
#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// A platform's steps as its last build left them. Their results stay serialized until they are
/// asked for, which takes a third of the memory.
class RecordedSteps {
public:
    struct Row {
        std::int64_t id = 0;
        Digest key;
        Bytes bytes;
        bool is_claimed = false;  ///< Whether this build has the step too, with the same result.

        /// Returns the step's result. Throws `DatabaseDamaged`.
        StepResult result() const;
    };

    RecordedSteps() = default;

    /// Reads all of a platform's steps.
    RecordedSteps(Database& database, const std::string& platform);

    /// Returns the step that has this key, or null.
    Row* find(const Digest& key);

    /// Deletes the steps that were not claimed, and keeps their results.
    void delete_unclaimed(Database& database) const;

private:
    struct Slot {
        std::uint32_t key_bits = 0;  ///< They spare a look at the rows of other keys.
        std::uint32_t row = kNoRow;
    };

    static constexpr std::uint32_t kNoRow = UINT32_MAX;

    Slot& slot_of(const Digest& key);

    std::deque<Row> rows_;
    ByteArena bytes_;

    /// A hash table of the rows, with open addressing.
    std::vector<Slot> slots_{Slot()};
};

}  // namespace kiln::pipeline
