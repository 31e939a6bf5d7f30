#pragma once

#include "drawing/renderer.h"
#include "options.h"
#include "simulation/replay.h"
#include "system/hot_reload.h"
#include "system/speakers.h"
#include "system/window.h"

namespace demo {

/// Joins the simulation to the packs, the window, the speakers and the files. It is too large for
/// the stack.
class Session {
public:
    explicit Session(const Options& options)
        : options_(options), packs_(options.packs, HotReload::Of::kGame) {}

    /// Runs the game, and returns the exit status.
    int run();

    /// Closes the window and the speakers. The graphics driver may be gone by the time that statics
    /// are destroyed.
    void close() {
        speakers_.reset();
        window_.reset();
    }

private:
    bool open_packs();
    bool open_files();
    bool open_window();
    bool open_viewer();
    bool choose_language();
    bool check_name();
    kiln::Argument player() const;
    const kiln::PackSet& viewed_packs() const;
    void reload(HotReload& packs, Renderer& renderer, Speakers& speakers);

    void play_in_real_time(Window& window, Renderer& renderer, Speakers& speakers);
    void take_step();
    void take(const Event& event);
    void update_title(Window& window, const Renderer& renderer);
    void take_screenshot();
    void close_recording();
    void print_result() const;
    bool is_over() const {
        return has_failed_ || (replay_ ? replay_->has_ended() : options_.is_headless);
    }
    bool fail(const char* subject, const char* cause);

    Options options_;
    HotReload packs_;
    const Content& content_ = packs_.content();
    std::optional<HotReload> other_packs_;  ///< Those of --view.
    Game game_;

    std::FILE* recording_ = nullptr;
    std::optional<Replay> replay_;
    std::optional<Window> window_;
    std::optional<Renderer> renderer_;
    std::optional<Speakers> speakers_;
    std::optional<std::size_t> title_language_;
    kiln::Error reload_error_ = kiln::Error::kNone;
    int screenshots_ = 0;
    bool has_failed_ = false;
};

}  // namespace demo
