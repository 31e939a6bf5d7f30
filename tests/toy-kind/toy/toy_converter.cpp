#include "tests/toy-kind/toy/toy_converter.h"

#include "pipeline/names/asset_name.h"
#include "tests/toy-kind/toy/spec/settings.h"
#include "tests/toy-kind/toy/spec/view.h"

namespace kiln::pipeline {

void convert_toy(Conversion& conversion) {
    const Job& job = conversion.job();
    const std::size_t letters =
        job.action == Action::kConvert ? conversion.read_source().size() : 0;
    Buffer entry;
    append_value(entry, static_cast<std::uint32_t>(letters *
                                                   job.options.get(toy_settings::kGramsPerLetter)));
    conversion.add({Kind::kToy, Toy::kVersion, asset_name(job.subject), std::move(entry)});
}

}  // namespace kiln::pipeline
