#include <stdio.h>

#include "kiln/c.h"
#include "kiln_assets.h"

int main(int argc, char** argv) {
    KilnPackSlot slots[assets_kPackSlots];
    KilnFolder folder;
    if (argc != 2 || kiln_folder_open(&folder, argv[1], slots, assets_kPackSlots) != KILN_OK) {
        return 1;
    }
    static char memory[assets_kLanguageBufferSize] __attribute__((aligned(16)));
    KilnStrings strings;
    kiln_strings_init(&strings, memory, sizeof(memory));
    const KilnError error = kiln_strings_load(&strings, &folder.packs, assets_language_kDe);

    char line[assets_kFormatBufferSize];
    const KilnArgument player = kiln_text_argument(assets_tag_kPlayer, "Ada", 0);
    kiln_format(&strings, (KilnMessage){assets_label_kGreeting, &player, 1, false}, line,
                sizeof(line));
    puts(error == KILN_OK ? line : kiln_describe(error));

    kiln_folder_close(&folder);
    return 0;
}
