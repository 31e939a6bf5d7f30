#include "system/window.h"

#include "drawing/gl_functions.h"

namespace demo {
namespace {

/// Keys count by their scancodes, so that a Russian or a Thai keyboard has all the controls.
std::optional<Control> control_of(const SDL_Keysym& key) {
    switch (key.scancode) {
        case SDL_SCANCODE_UP:
        case SDL_SCANCODE_W: return Control::kForward;
        case SDL_SCANCODE_DOWN:
        case SDL_SCANCODE_S: return Control::kBack;
        case SDL_SCANCODE_LEFT: return Control::kLeft;
        case SDL_SCANCODE_RIGHT: return Control::kRight;
        case SDL_SCANCODE_A: return Control::kStepLeft;
        case SDL_SCANCODE_D: return Control::kStepRight;
        case SDL_SCANCODE_TAB: return Control::kSelectAll;
        case SDL_SCANCODE_SPACE: return Control::kNext;
        case SDL_SCANCODE_L: return Control::kLanguage;
        case SDL_SCANCODE_F: return Control::kSpeed;
        case SDL_SCANCODE_V: return Control::kViewer;
        case SDL_SCANCODE_F3: return Control::kOverlay;
        case SDL_SCANCODE_F12: return Control::kPhoto;
        default: return std::nullopt;
    }
}

}  // namespace

Window::Window(bool is_hidden, FrameSize size) {
    if (is_hidden) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "windows,offscreen");
    }
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return;
    }
    if (!is_hidden && std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen") {
        SDL_SetError("there is no display; --headless replays without one");
        return;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window_ = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.width,
                               size.height,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                   (is_hidden ? SDL_WINDOW_HIDDEN : SDL_WINDOW_SHOWN));
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ != nullptr && !load_gl_functions(SDL_GL_GetProcAddress)) {
        SDL_SetError("the GPU's driver lacks OpenGL 3.3");
        context_ = nullptr;
    }
    if (context_ != nullptr && !is_hidden) {
        SDL_GL_SetSwapInterval(1);
    }
}

Window::~Window() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

SDL_Rect Window::fitted(int width, int height) {
    const int wide = std::max(std::min(width, height * kScreenWidth / kScreenHeight), 2);
    const int high = wide * kScreenHeight / kScreenWidth;
    return {(width - wide) / 2, (height - high) / 2, wide, high};
}

std::optional<Event> Window::take_event() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        is_closed_ = is_closed_ || event.type == SDL_QUIT ||
                     (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
        if (const std::optional<Event> translated = translate(event)) {
            return translated;
        }
    }
    return std::nullopt;
}

std::optional<Event> Window::translate(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        SDL_Point size;
        SDL_GetWindowSize(window_, &size.x, &size.y);
        const SDL_Rect area = fitted(size.x, size.y);
        const SDL_Point pixel{(event.motion.x - area.x) * kScreenWidth / area.w,
                              (event.motion.y - area.y) * kScreenHeight / area.h};
        cursor_ = {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
        return Event{Control::kCursor, false, cursor_};
    }
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    if (is_button &&
        (event.button.button == SDL_BUTTON_LEFT || event.button.button == SDL_BUTTON_RIGHT)) {
        return Event{event.button.button == SDL_BUTTON_LEFT ? Control::kSelect : Control::kOrder,
                     event.type == SDL_MOUSEBUTTONDOWN, cursor_};
    }
    const bool is_key =
        (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && event.key.repeat == 0;
    const std::optional<Control> control = is_key ? control_of(event.key.keysym) : std::nullopt;
    return control ? std::optional(Event{*control, event.type == SDL_KEYDOWN, cursor_})
                   : std::nullopt;
}

FrameSize Window::frame_size() const {
    SDL_Point size;
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    const SDL_Rect area = fitted(size.x, size.y);
    return {area.w, area.h};
}

void Window::show(FrameSize frame) {
    SDL_Point size;
    SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    const SDL_Rect area = fitted(size.x, size.y);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glBlitFramebuffer(0, 0, frame.width, frame.height, area.x, area.y, area.x + area.w,
                      area.y + area.h, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    SDL_GL_SwapWindow(window_);
}

bool Window::save_as_bmp(const char* path, FrameSize frame) {
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormat(0, frame.width, frame.height, 24, SDL_PIXELFORMAT_RGB24);
    if (surface == nullptr) {
        return false;
    }
    // OpenGL counts rows from the bottom.
    auto* row = static_cast<std::uint8_t*>(surface->pixels);
    for (int y = frame.height - 1; y >= 0; --y, row += surface->pitch) {
        glReadPixels(0, y, frame.width, 1, GL_RGB, GL_UNSIGNED_BYTE, row);
    }
    const bool is_saved = SDL_SaveBMP(surface, path) == 0;
    SDL_FreeSurface(surface);
    return is_saved;
}

}  // namespace demo
