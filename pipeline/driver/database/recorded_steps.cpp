#include "pipeline/driver/database/recorded_steps.h"

#include <bit>

#include "pipeline/driver/database/serialized_column.h"

namespace kiln::pipeline {
namespace {

std::uint32_t high_bits_of(const Digest& key) {
    return static_cast<std::uint32_t>(DigestHash()(key) >> 32);
}

}  // namespace

StepResult RecordedSteps::Row::result() const { return from_column<StepResult>(bytes); }

RecordedSteps::RecordedSteps(Database& database, const std::string& platform) {
    const SinglePass pass(database);
    // In the order of this index, the results are read from first to last.
    Query rows = database.query(R"(
        SELECT steps.id, step_key, bytes
        FROM steps INDEXED BY steps_by_result CROSS JOIN results ON results.id = steps.result
        WHERE +platform = ?)",
                                platform);
    while (rows.next()) {
        rows_.push_back({rows.number(), rows.digest(), bytes_.keep(rows.blob())});
    }
    slots_.resize(std::bit_ceil(2 * rows_.size() + 1));
    for (std::uint32_t index = 0; index < rows_.size(); ++index) {
        slot_of(rows_[index].key) = {high_bits_of(rows_[index].key), index};
    }
}

RecordedSteps::Slot& RecordedSteps::slot_of(const Digest& key) {
    for (std::size_t place = DigestHash()(key);; ++place) {
        Slot& slot = slots_[place & (slots_.size() - 1)];
        if (slot.row == kNoRow ||
            (slot.key_bits == high_bits_of(key) && rows_[slot.row].key == key)) {
            return slot;
        }
    }
}

RecordedSteps::Row* RecordedSteps::find(const Digest& key) {
    const Slot& slot = slot_of(key);
    return slot.row != kNoRow ? &rows_[slot.row] : nullptr;
}

void RecordedSteps::delete_unclaimed(Database& database) const {
    for (const Row& row : rows_) {
        if (!row.is_claimed) {
            database.run("DELETE FROM steps WHERE id = ?", row.id);
        }
    }
}

}  // namespace kiln::pipeline
