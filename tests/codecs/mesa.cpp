#include "tests/codecs/mesa.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <cstdlib>
#include <stdexcept>

namespace kiln::testing {
namespace {

bool start_mesa() {
    // A GPU may round BC1 to BC5 in its own way.
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    return context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

formats::FloatImage decode_with_mesa(const Mip& mip, unsigned gl_format) {
    static const bool kHasStarted = start_mesa();
    if (!kHasStarted) {
        throw std::runtime_error("Mesa does not start; install libegl-mesa0 and libgl1-mesa-dri");
    }
    auto image = formats::make_image<formats::FloatPixel>(mip.width, mip.height);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, gl_format, static_cast<GLsizei>(mip.width),
                           static_cast<GLsizei>(mip.height), 0,
                           static_cast<GLsizei>(mip.bytes.size()), mip.bytes.data());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, image.pixels.data());
    if (glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("Mesa refuses the blocks");
    }
    return image;
}

}  // namespace kiln::testing
