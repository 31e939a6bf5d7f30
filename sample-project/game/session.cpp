#include "session.h"

#include <cerrno>
#include <cstring>

namespace demo {
namespace {

/// After a longer stall the game slows down, instead of jumping ahead.
constexpr Uint64 kMostStepsAFrame = 30;

}  // namespace

int Session::run() {
    if (!open_packs() || !open_files() || !open_window()) {
        return 1;
    }
    start(game_, content_);
    choose_language();
    if (options_.is_headless) {
        while (!is_over()) {
            take_step();
        }
    } else {
        play_in_real_time();
    }
    if (recording_ != nullptr) {
        write_event(recording_, game_.steps, {Control::kCursor, false, game_.input.cursor});
    }
    if (recording_ != nullptr && std::fclose(recording_) != 0) {
        fail(options_.record, std::strerror(errno));
    }
    if (replay_) {
        take_screenshot();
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
    const kiln::Error error = packs_.open(options_.packs);
    const kiln::Result<Content> content =
        error == kiln::Error::kNone ? open_content(packs_.manifest(), packs_.packs()) : error;
    content_ = *content;
    return content || fail(options_.packs, kiln::describe(content.error()));
}

bool Session::open_files() {
    if (options_.replay != nullptr) {
        std::FILE* file = std::fopen(options_.replay, "r");
        if (file == nullptr) {
            return fail(options_.replay, std::strerror(errno));
        }
        replay_.emplace(file);
    }
    recording_ = options_.record != nullptr ? std::fopen(options_.record, "w") : nullptr;
    return options_.record == nullptr || recording_ != nullptr ||
           fail(options_.record, std::strerror(errno));
}

bool Session::open_window() {
    if (options_.is_headless && options_.screenshot == nullptr) {
        return true;
    }
    if (!window_.emplace(options_.is_headless).is_open()) {
        return fail("OpenGL 3.3", SDL_GetError());
    }
    renderer_.emplace().load(content_);
    if (!options_.is_headless) {
        speakers_.emplace();
    }
    return true;
}

void Session::choose_language() {
    const kiln::Manifest& manifest = content_.manifest;
    const kiln::LanguageId wanted =
        manifest.match_language(options_.language != nullptr ? options_.language : "")->id;
    for (std::size_t index = 0; index < manifest.language_count(); ++index) {
        game_.language = manifest.language(index).id == wanted ? index : game_.language;
    }
}

void Session::play_in_real_time() {
    const auto steps_by_clock = [] { return SDL_GetTicks64() * kStepsASecond / 1000; };
    Uint64 done = steps_by_clock();
    while (window_->is_open() && !is_over()) {
        while (const std::optional<Event> event = window_->take_event()) {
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
        speakers_->update(game_, content_);
        game_.story.sounds.clear();
        draw();
        window_->show();
    }
}

void Session::take_step() {
    while (const std::optional<Event> event =
               replay_ ? replay_->take_due(game_.steps) : std::nullopt) {
        take(*event);
    }
    if (replay_ && replay_->bad_line()) {
        std::fprintf(stderr, "%s:%d: this is not an event\n", options_.replay,
                     *replay_->bad_line());
        has_failed_ = true;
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

void Session::draw() {
    const std::string_view usual_name =
        content_.units.text(content_.units.find(assets::row::Units::kHero)->own_name);
    const kiln::Argument player(assets::tag::kPlayer,
                                options_.name != nullptr ? options_.name : usual_name,
                                options_.is_feminine ? kiln::kFeminine : kiln::kMasculine);
    const kiln::LanguageId before = renderer_->text.strings().language();
    renderer_->draw(game_, content_, player);
    if (renderer_->text.strings().language() != before) {
        std::array<char, assets::kFormatBufferSize> title{};
        window_->set_title(
            renderer_->text.strings().format(assets::label::kTitle, title).text.data());
    }
}

void Session::take_screenshot() {
    if (options_.screenshot == nullptr) {
        return;
    }
    std::array<char, 4096> path{};
    std::snprintf(path.data(), path.size(), "%s%d.bmp", options_.screenshot, ++screenshots_);
    draw();
    if (!Window::save_as_bmp(path.data())) {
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
