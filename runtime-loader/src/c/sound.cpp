#include "kiln/c/sound.h"

#include "bridge.h"
#include "kiln/sound.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_OPUS, SoundEncoding::kOpus));

KilnError kiln_sound_open(KilnEntry entry, KilnSound* sound) {
    const Result<Sound> view = open_view<Sound>(entry);
    const KilnSound facts{.encoding = static_cast<uint32_t>(view->encoding()),
                          .channels = view->channels(),
                          .rate = view->rate(),
                          .frame_count = view->frame_count(),
                          .loop_start = view->loop_start(),
                          .loop_end = view->loop_end(),
                          .samples = view->samples().data(),
                          .packet_count = view->packet_count(),
                          .lead_in = view->lead_in()};
    *sound = holding(facts, *view);
    return to_c(view.error());
}

KilnBytes kiln_sound_packet(const KilnSound* sound, size_t index) {
    return to_c(held<Sound>(sound).packet(index));
}

KilnId kiln_voice_of(KilnId label) { return voice_of(LabelId(label)).value; }
