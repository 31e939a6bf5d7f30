#pragma once

#include <SDL.h>

#include <optional>

#include "simulation/input.h"

namespace demo {

/// A window with an OpenGL context. A hidden one needs no display.
class Window {
public:
    explicit Window(bool is_hidden);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// If not, `SDL_GetError` tells why.
    bool is_open() const { return context_ != nullptr && !is_closed_; }

    void set_title(const char* title) { SDL_SetWindowTitle(window_, title); }
    std::optional<Event> take_event();

    /// Both take the picture from the framebuffer that is bound for reading.
    void show();
    static bool save_as_bmp(const char* path);

private:
    /// Where the picture lies in an area of this size, with its proportions kept.
    static SDL_Rect fitted(int width, int height);
    std::optional<Event> translate(const SDL_Event& event);

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    Vec2 cursor_;
    bool is_closed_ = false;
};

}  // namespace demo
