#include "system/speakers.h"

#include <utility>

#include "kiln/localized.h"

namespace demo {
namespace {

constexpr std::size_t kFramesAhead = kiln::kOpusRate / 12;

}  // namespace

Speakers::Speakers() {
    const SDL_AudioSpec wanted{
        .freq = kiln::kOpusRate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
        SDL_PauseAudioDevice(device_, 0);
    }
}

void Speakers::update(const Game& game, const Content& content) {
    if (device_ == 0) {
        return;
    }
    const kiln::LocalizedPacks local(content.packs, content.manifest, language_of(game, content));
    for (const kiln::SoundId id : game.story.sounds) {
        mixer_.play(*local.get(id));
    }
    const kiln::SoundId music =
        game.stage == Stage::kMine ? assets::sound::kMusicMine : assets::sound::kMusicField;
    if (std::exchange(music_, music) != music) {
        mixer_.play_music(*local.get(music));
    }
    std::array<Frame, 480> frames{};
    while (SDL_GetQueuedAudioSize(device_) < kFramesAhead * sizeof(Frame)) {
        mixer_.mix(frames);
        if (SDL_QueueAudio(device_, frames.data(), sizeof frames) != 0) {
            return;
        }
    }
}

void Speakers::forget_sounds() {
    mixer_.stop_all();
    music_ = {};
}

}  // namespace demo
