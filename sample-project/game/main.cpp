#include "session.h"

int main(int argc, char** argv) {
    const std::optional<demo::Options> options = demo::read_options({argv, argv + argc});
    if (!options) {
        return 2;
    }
    if (options->wants_help) {
        std::fputs(demo::kUsage, stdout);
        return 0;
    }
    static demo::Session session(*options);
    const int status = session.run();
    session.close();
    return status;
}
