#include <stdio.h>
#include <stdlib.h>

#include "kiln/c.h"

int main(int argc, char** argv) {
    KilnPackSlot slots[256];
    KilnFolder folder;
    if (argc != 2 || kiln_folder_open(&folder, argv[1], slots, 256) != KILN_OK) {
        return 1;
    }
    const size_t size = folder.packs.language_buffer_size;
    void* memory = malloc(size);
    KilnStrings strings;
    kiln_strings_init(&strings, memory, size);
    const KilnError error = kiln_strings_load(&strings, &folder.packs, kiln_id("de"));

    char line[256];
    const KilnArgument player = kiln_text_argument(kiln_id("player"), "Ada", 0);
    kiln_format(&strings, (KilnMessage){kiln_id("Greeting"), &player, 1, false}, line,
                sizeof(line));
    puts(error == KILN_OK ? line : kiln_describe(error));

    free(memory);
    kiln_folder_close(&folder);
    return 0;
}
