#include "pipeline/link/link_set.h"

#include <algorithm>

#include "formats/pack/storage.h"
#include "kiln/id.h"
#include "pipeline/link/voice_check.h"

namespace kiln::pipeline {

void LinkSet::add(std::string_view source, const StepResult& result) {
    if (!result.object) {
        return;
    }
    for (const Output& output : result.outputs) {
        if (output.kind != Kind::kIntermediate) {
            items.push_back({hash_name(output.name), &output, &*result.object, source});
        }
    }
    for (const Reference& reference : result.details.references) {
        references.push_back({&reference, source, &*result.object});
    }
}

void LinkSet::share_equal_entries() {
    std::vector<std::pair<std::uint64_t, LinkItem*>> by_checksum;
    for (LinkItem& item : items) {
        // A language's voices can be shipped alone.
        if (formats::may_be_shared(item.output->kind, item.output->size) &&
            label_of_voice(*item.output).empty()) {
            by_checksum.emplace_back(
                item.output->checksum + static_cast<std::uint64_t>(item.output->kind), &item);
        }
    }
    std::ranges::sort(by_checksum);
    const LinkItem* first = nullptr;
    for (const auto& [sum, item] : by_checksum) {
        const bool is_same = first != nullptr &&
                             first->output->checksum == item->output->checksum &&
                             first->output->kind == item->output->kind;
        item->original = is_same ? first : nullptr;
        first = is_same ? first : item;
    }
}

const LinkItem* LinkSet::find(Kind kind, std::string_view name) const {
    for (const LinkItem& item :
         std::ranges::equal_range(items, hash_name(name), {}, &LinkItem::id)) {
        if (item.output->kind == kind) {
            return &item;
        }
    }
    return nullptr;
}

}  // namespace kiln::pipeline
