#include "pipeline/kinds/sound/link/link.h"

#include "pipeline/kinds/sound/link/voice_check.h"

namespace kiln::pipeline {

void sound_link(LinkRules& rules) {
    rules.checks.push_back({.reads = {.members = true}, .run = check_voices});
}

}  // namespace kiln::pipeline
