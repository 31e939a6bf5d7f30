#pragma once

#include "drawing/renderer.h"
#include "options.h"
#include "simulation/replay.h"
#include "system/speakers.h"
#include "system/window.h"

namespace demo {

/// Joins the simulation to the packs, the window, the speakers and the files. All the game's memory
/// is in here.
class Session {
public:
    explicit Session(const Options& options) : options_(options) {}

    /// Gives the exit status.
    int run();

    /// The graphics driver may be gone by the time that statics are destroyed.
    void close() {
        speakers_.reset();
        window_.reset();
    }

private:
    bool open_packs();
    bool open_files();
    bool open_window();
    void choose_language();

    void play_in_real_time();
    void take_step();
    void take(const Event& event);
    void draw();
    void take_screenshot();
    void print_result() const;
    bool is_over() const { return has_failed_ || (replay_ && replay_->has_ended()); }
    bool fail(const char* subject, const char* cause);

    Options options_;
    std::array<kiln::Pack, assets::kPackSlots> slots_;
    kiln::MappedPacks packs_{slots_};
    Content content_;
    Game game_;

    std::FILE* recording_ = nullptr;
    std::optional<Replay> replay_;
    std::optional<Window> window_;
    std::optional<Renderer> renderer_;
    std::optional<Speakers> speakers_;
    int screenshots_ = 0;
    bool has_failed_ = false;
};

}  // namespace demo
