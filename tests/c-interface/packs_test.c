#include <stdio.h>

#include "harness.h"

#define FIRST SMALL_PROJECT "/out/desktop.first"
#define WHOLE SMALL_PROJECT "/out/desktop"

static KilnFolder folder;
static KilnPackSlot slots[64];

static KilnBytes read_sample_file(KilnText name) {
    char path[4096];
    snprintf(path, sizeof(path), "%s/%.*s", SAMPLE_PACKS, (int)name.size, name.data);
    FILE* file = fopen(path, "rb");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(file);
    void* data = take_memory(size);
    CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size);
    fclose(file);
    return (KilnBytes){data, size};
}

static KilnBytes read_manifest(void) {
    return read_sample_file((KilnText){"kiln.manifest", strlen("kiln.manifest")});
}

static bool has_later_note(const KilnPacks* packs) {
    KilnBytes note;
    return kiln_raw_open(kiln_find(packs, KILN_RAW, kiln_id("notes/later")), &note) == KILN_OK &&
           is_text((KilnText){note.data, note.size}, "Soon.\n");
}

static void a_folder_that_does_not_open_says_why_and_is_empty(void) {
    CHECK(kiln_folder_open(&folder, "no/such/folder", slots, COUNT(slots)) == KILN_NOT_FOUND);
    CHECK(kiln_folder_open(&folder, SAMPLE_PACKS, slots, 1) == KILN_BUFFER_TOO_SMALL);
    CHECK(kiln_folder_slots_needed(SAMPLE_PACKS) > 1 && kiln_folder_slots_needed("none") == 0);
    CHECK(folder.packs.language_count == 0);
    CHECK(kiln_find(&folder.packs, KILN_TEXTURE, kiln_id("walls/brick")).error == KILN_NOT_FOUND);
    CHECK(strcmp(kiln_describe(KILN_NOT_FOUND), "not found") == 0);
    CHECK(strcmp(kiln_describe(256), "unknown error") == 0);
}

static void a_patch_goes_only_over_its_own_build(void) {
    CHECK_OK(kiln_folder_open(&folder, FIRST, slots, COUNT(slots)));
    CHECK(!has_later_note(&folder.packs));
    CHECK_OK(kiln_folder_mount_patch(&folder, SMALL_PROJECT "/patch.kpak"));
    CHECK(has_later_note(&folder.packs));
    CHECK(kiln_folder_mount_patch(&folder, SMALL_PROJECT "/patch.kpak") == KILN_OTHER_BUILD);
    kiln_folder_close(&folder);
    CHECK(!has_later_note(&folder.packs));
}

static void an_expansion_adds_assets_and_a_layer_of_strings(void) {
    CHECK_OK(kiln_folder_open(&folder, SAMPLE_PACKS, slots, COUNT(slots)));
    CHECK_OK(kiln_folder_mount_expansion(&folder, WHOLE));
    CHECK(has_later_note(&folder.packs));

    KilnStrings strings;
    const size_t size = folder.packs.language_buffer_size;
    kiln_strings_init(&strings, take_memory(size), size);
    CHECK_OK(kiln_strings_load(&strings, &folder.packs, kiln_id("en")));
    CHECK(kiln_strings_layer_count(&strings) == 2);
    CHECK(kiln_strings_layer_of(&strings, kiln_id("Signed")) == 0);
    CHECK(kiln_strings_layer_of(&strings, kiln_id("Greeting")) == 1);
    kiln_folder_close(&folder);
}

static void a_folder_is_outdated_by_another_build(void) {
    CHECK_OK(kiln_folder_open(&folder, FIRST, slots, COUNT(slots)));
    CHECK(!kiln_folder_is_outdated(&folder, FIRST));
    CHECK(kiln_folder_is_outdated(&folder, WHOLE));
    kiln_folder_close(&folder);
}

static void a_game_can_read_the_files_itself(void) {
    KilnPacks packs;
    CHECK_OK(kiln_packs_begin(&packs, read_manifest()));
    const KilnBytes second = read_sample_file(kiln_packs_file(&packs, 1));
    CHECK(kiln_packs_add(&packs, second, slots, COUNT(slots)) == KILN_DAMAGED);
    CHECK(kiln_packs_add(&packs, second, slots, 0) == KILN_BUFFER_TOO_SMALL);
    for (size_t index = 0; index < packs.pack_count; ++index) {
        const KilnBytes file = read_sample_file(kiln_packs_file(&packs, index));
        CHECK_OK(kiln_packs_add(&packs, file, slots, COUNT(slots)));
    }
    CHECK(kiln_packs_file(&packs, packs.pack_count).size == 0);
    CHECK(kiln_packs_add(&packs, second, slots, COUNT(slots)) == KILN_NOT_FOUND);
    CHECK(is_text(kiln_find(&packs, KILN_TEXTURE, kiln_id("Walls/Brick")).name, "walls/brick"));
}

static bool read_from_memory(void* context, uint64_t offset, void* into, size_t size) {
    const KilnBytes* file = context;
    if (offset + size > file->size) {
        return false;
    }
    memcpy(into, (const char*)file->data + offset, size);
    return true;
}

static void a_language_can_be_read_with_only_the_manifest_open(void) {
    KilnPacks packs;
    KilnLanguage german;
    KilnStrings strings;
    CHECK_OK(kiln_packs_begin(&packs, read_manifest()));
    CHECK_OK(kiln_match_language(&packs, "de", &german));
    kiln_strings_init(&strings, take_memory(packs.language_buffer_size),
                      packs.language_buffer_size);

    KilnBytes file = {NULL, 0};
    CHECK(kiln_strings_read(&strings, &packs, german.id, read_from_memory, &file) ==
          KILN_READ_FAILED);
    file = read_sample_file(german.file);
    CHECK_OK(kiln_strings_read(&strings, &packs, german.id, read_from_memory, &file));
    CHECK(kiln_strings_language(&strings) == kiln_id("de"));
}

static void count_raw(void* context, const KilnEntry* entry) {
    *(int*)context += entry->kind == KILN_RAW;
}

static void each_entry_is_visited_once(void) {
    int count = 0;
    kiln_for_each(small_project(), count_raw, &count);
    CHECK(count == 2);
}

/// Stands in for zstd: it writes the lines of notes/long.txt with the letter that it is given.
static bool write_lines(void* letter, KilnBytes frame, void* into, size_t size) {
    memset(into, *(char*)letter, size);
    for (size_t end = 63; end < size; end += 64) {
        ((char*)into)[end] = '\n';
    }
    return memcmp(frame.data, "\x28\xb5\x2f\xfd", 4) == 0;
}

static void a_compressed_entry_goes_through_the_games_decoder_and_is_checked(void) {
    const KilnEntry packed = kiln_find(small_project(), KILN_RAW, kiln_id("notes/long"));
    KilnBytes note;
    CHECK(kiln_raw_open(packed, &note) == KILN_COMPRESSED);
    CHECK(kiln_unpacked_size(packed) == 1024);

    void* memory = take_memory(1024);
    char letter = 'a';
    CHECK(kiln_unpack(packed, memory, 1023, write_lines, &letter).error == KILN_BUFFER_TOO_SMALL);
    CHECK_OK(kiln_raw_open(kiln_unpack(packed, memory, 1024, write_lines, &letter), &note));
    CHECK(note.data == memory && note.size == 1024);
    letter = 'b';
    CHECK(kiln_raw_open(kiln_unpack(packed, memory, 1024, write_lines, &letter), &note) ==
          KILN_DAMAGED);
}

void test_packs(void) {
    RUN(a_folder_that_does_not_open_says_why_and_is_empty);
    RUN(a_patch_goes_only_over_its_own_build);
    RUN(an_expansion_adds_assets_and_a_layer_of_strings);
    RUN(a_folder_is_outdated_by_another_build);
    RUN(a_game_can_read_the_files_itself);
    RUN(a_language_can_be_read_with_only_the_manifest_open);
    RUN(each_entry_is_visited_once);
    RUN(a_compressed_entry_goes_through_the_games_decoder_and_is_checked);
}
