#include "pipeline/link/link_set.h"

#include <algorithm>

#include "kiln/id.h"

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
        references.push_back({&reference, source});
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
