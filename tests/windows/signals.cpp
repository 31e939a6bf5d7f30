#include "tests/project/signals.h"

#include "pipeline/os/windows/win32.h"

namespace kiln::testing {
namespace {

/// A key reaches only those on the same console, and CTest may have none. Taking one must not
/// change the streams.
bool take_a_console() {
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    FreeConsole();
    return AllocConsole() && SetStdHandle(STD_OUTPUT_HANDLE, output) &&
           SetStdHandle(STD_ERROR_HANDLE, errors);
}

}  // namespace

void prepare_to_interrupt() { [[maybe_unused]] static const bool kHasTaken = take_a_console(); }

void hear_interrupts() { SetConsoleCtrlHandler(nullptr, FALSE); }

/// The child leads a process group. Windows sends a group only Ctrl-Break, and in Wine only Ctrl-C
/// reaches a handler.
void interrupt_process(int id) {
    const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
    GenerateConsoleCtrlEvent(is_wine ? CTRL_C_EVENT : CTRL_BREAK_EVENT, id);
}

}  // namespace kiln::testing
