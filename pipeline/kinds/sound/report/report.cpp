#include "pipeline/kinds/sound/report/report.h"

#include "pipeline/kinds/sound/spec/traits.h"
#include "pipeline/report/page/languages.h"

namespace kiln::pipeline {
namespace {

bool is_voice_line(const LinkItem& item) {
    return item.kind == Kind::kSound && !label_of_voice(item.name).empty();
}

}  // namespace

void sound_report(const page::BuildView& view, page::Build& build) {
    page::add_localized_column(view, build, "Voice lines", Code::kVoiceMissing, is_voice_line);
}

}  // namespace kiln::pipeline
