#include "pipeline/link/link_set.h"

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

}  // namespace kiln::pipeline
