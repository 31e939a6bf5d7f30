#include "session.h"

#include <cerrno>
#include <charconv>
#include <cstring>
#include <utility>

namespace demo {
namespace {

/// After a longer stall the game slows down, instead of jumping ahead.
constexpr Uint64 kMostStepsAFrame = 30;

/// This is the tag's limit in kiln.toml, with which every box was checked.
constexpr std::ptrdiff_t kLongestName = 12;

/// Returns the size of a window of this width, or nothing if that is not a valid one.
std::optional<FrameSize> window_size(const char* option) {
    constexpr int kLeastWidth = 320;
    constexpr int kMostWidth = 7680;
    int width = kScreenWidth;
    if (option != nullptr) {
        const char* end = option + std::strlen(option);
        const auto [stop, error] = std::from_chars(option, end, width);
        if (error != std::errc() || stop != end) {
            return std::nullopt;
        }
    }
    if (width < kLeastWidth || width > kMostWidth) {
        return std::nullopt;
    }
    return FrameSize{width, (width * kScreenHeight + kScreenWidth - 1) / kScreenWidth};
}

}  // namespace

int Session::run() {
    if (!open_packs() || !choose_language() || !open_files() || !open_window() || !check_name() ||
        !open_viewer()) {
        return 1;
    }
    start(game_, content_);
    if (window_ && renderer_ && speakers_) {
        play_in_real_time(*window_, *renderer_, *speakers_);
    } else {
        while (!is_over()) {
            take_step();
        }
    }
    close_recording();
    if (const std::optional<int> line = replay_ ? replay_->bad_line() : std::nullopt) {
        std::fprintf(stderr,
                     "%s:%d: this is not an event such as \"120 down order 640 360\", in the order "
                     "of the steps\n",
                     options_.replay, *line);
        return 1;
    }
    if (replay_ || options_.is_headless) {
        take_screenshot();
    }
    if (replay_) {
        print_result();
    }
    return has_failed_ ? 1 : 0;
}

bool Session::fail(const char* subject, const char* cause) {
    std::fprintf(stderr, "%s: %s\n", subject, cause);
    has_failed_ = true;
    return false;
}

bool Session::open_packs() {
    const kiln::Error error = packs_.open();
    if (error == kiln::Error::kNotFound) {
        return fail(options_.packs,
                    "this does not hold all of the sample's packs; `./dev sample` builds them");
    }
    if (error != kiln::Error::kNone) {
        return fail(options_.packs, kiln::describe(error));
    }
    if (options_.view == nullptr) {
        return true;
    }
    const kiln::Error other =
        other_packs_.emplace(options_.view, HotReload::Of::kAnyProject).open();
    if (other == kiln::Error::kNotFound) {
        return fail(options_.view,
                    "this holds no packs; give the folder of a platform, such as out/desktop");
    }
    return other == kiln::Error::kNone || fail(options_.view, kiln::describe(other));
}

const kiln::PackSet& Session::viewed_packs() const {
    return other_packs_ ? other_packs_->content().packs : content_.packs;
}

bool Session::open_viewer() {
    game_.shows_viewer = options_.view != nullptr || options_.asset != nullptr;
    if (options_.asset == nullptr || !renderer_) {
        return true;
    }
    const std::optional<int> index = renderer_->gallery.find(options_.asset);
    game_.viewed = index.value_or(0);
    return index || fail(options_.asset,
                         "the packs have no such scene, clip or texture; `kiln list` names them");
}

/// Hot reload. Between two frames, only the speakers and the renderer hold views of the old packs.
void Session::reload(HotReload& packs, Renderer& renderer, Speakers& speakers) {
    const kiln::Error error = packs.open();
    const bool is_repeat = std::exchange(reload_error_, error) == error;
    if (error == kiln::Error::kNone) {
        speakers.forget_sounds();
        renderer.load(content_, viewed_packs());
        title_language_.reset();
    } else if (!is_repeat) {
        std::fprintf(stderr, "the old packs stay: %s\n", kiln::describe(error));
    }
}

bool Session::open_files() {
    if (options_.replay != nullptr) {
        std::FILE* file = std::fopen(options_.replay, "r");
        if (file == nullptr) {
            return fail(options_.replay, std::strerror(errno));
        }
        replay_.emplace(file);
    }
    recording_ = options_.record != nullptr ? std::fopen(options_.record, "wb") : nullptr;
    return options_.record == nullptr || recording_ != nullptr ||
           fail(options_.record, std::strerror(errno));
}

/// A replay ends at its last event, so this writes one at the current step.
void Session::close_recording() {
    if (recording_ == nullptr) {
        return;
    }
    write_event(recording_, game_.steps, {Control::kCursor, false, game_.input.cursor});
    if (std::fclose(recording_) != 0) {
        fail(options_.record, std::strerror(errno));
    }
}

bool Session::open_window() {
    if (options_.is_headless && options_.screenshot == nullptr) {
        return true;
    }
    const std::optional<FrameSize> size = window_size(options_.width);
    if (!size) {
        return fail("--width", "give a whole number from 320 to 7680");
    }
    if (!window_.emplace(options_.is_headless, *size).is_open()) {
        return fail("no window with OpenGL 3.3", SDL_GetError());
    }
    renderer_.emplace().load(content_, viewed_packs());
    if (glGetError() != GL_NO_ERROR) {
        return fail(
            "OpenGL",
            "the driver refuses a shader, or lacks the textures' compression (BC1 and BC7)");
    }
    if (!options_.is_headless) {
        speakers_.emplace();
    }
    return true;
}

kiln::Argument Session::player() const {
    const UnitKind hero = *content_.units.find(assets::row::Units::kHero);
    return {assets::tag::kPlayer,
            options_.name != nullptr ? options_.name : content_.units.text(hero.own_name),
            options_.is_feminine ? kiln::kFeminine : kiln::kMasculine};
}

/// The name stays when the language changes, so its tag has the same letters in all of them.
bool Session::check_name() {
    const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    bool is_valid = std::ranges::count_if(player().text, starts_character) <= kLongestName;
    if (renderer_) {
        renderer_->text.load(content_.packs, language_of(game_, content_));
        is_valid = is_valid &&
                   renderer_->text.set(assets::label::kGreeting, {player()}) == kiln::Error::kNone;
    }
    return is_valid || fail("--name", "a name can have up to 12 Latin letters");
}

bool Session::choose_language() {
    if (options_.language == nullptr) {
        return true;
    }
    const kiln::Manifest& manifest = content_.manifest;
    const kiln::Result<kiln::Language> wanted = manifest.match_language(options_.language);
    for (std::size_t index = 0; index < manifest.language_count(); ++index) {
        game_.language = manifest.language(index).id == wanted->id ? index : game_.language;
    }
    return wanted || fail(options_.language, "the game has no such language");
}

void Session::play_in_real_time(Window& window, Renderer& renderer, Speakers& speakers) {
    const auto steps_by_clock = [] { return SDL_GetTicks64() * kStepsASecond / 1000; };
    Uint64 done = steps_by_clock();
    while (window.is_open() && !is_over()) {
        while (const std::optional<Event> event = window.take_event()) {
            if (!replay_) {
                take(*event);
            }
        }
        const Uint64 now = steps_by_clock();
        if (now == done) {
            SDL_Delay(1);
            continue;
        }
        for (Uint64 count = std::min(now - done, kMostStepsAFrame); count > 0 && !is_over();
             --count) {
            take_step();
        }
        done = now;
        if (packs_.has_new_build()) {
            reload(packs_, renderer, speakers);
        }
        if (other_packs_ && other_packs_->has_new_build()) {
            reload(*other_packs_, renderer, speakers);
        }
        speakers.update(game_, content_);
        game_.story.sounds.clear();
        const FrameSize frame = window.frame_size();
        renderer.resize(frame);
        renderer.draw(game_, content_, player());
        update_title(window, renderer);
        window.show(frame);
    }
}

void Session::take_step() {
    while (const std::optional<Event> event =
               replay_ ? replay_->take_due(game_.steps) : std::nullopt) {
        take(*event);
    }

    if (!is_over()) {
        step(game_, content_);
    }
}

void Session::take(const Event& event) {
    if (recording_ != nullptr) {
        write_event(recording_, game_.steps, event);
    }
    handle(event, game_, content_);
    if (event.control == Control::kPhoto && event.is_down) {
        take_screenshot();
    }
}

void Session::update_title(Window& window, const Renderer& renderer) {
    if (std::exchange(title_language_, game_.language) != game_.language) {
        std::array<char, assets::kFormatBufferSize> title{};
        window.set_title(renderer.text.strings().format(assets::label::kTitle, title).text.data());
    }
}

void Session::take_screenshot() {
    if (options_.screenshot == nullptr || !window_ || !renderer_) {
        return;
    }
    std::array<char, 4096> path{};
    std::snprintf(path.data(), path.size(), "%s%d.bmp", options_.screenshot, ++screenshots_);
    const FrameSize frame = window_->frame_size();
    renderer_->resize(frame);
    renderer_->draw(game_, content_, player());
    if (!Window::save_as_bmp(path.data(), frame)) {
        fail(path.data(), SDL_GetError());
    }
}

void Session::print_result() const {
    const auto fallen = [&](Side side) {
        return std::ranges::count_if(
            game_.valley.units, [&](const Unit& it) { return it.side == side && !it.is_alive(); });
    };
    std::printf("steps=%d won=%d gold=%d slain=%td lost=%td\n", game_.steps,
                game_.stage == Stage::kWon ? 1 : 0, game_.story.gold, fallen(Side::kFoe),
                fallen(Side::kFriend));
}

}  // namespace demo
