#include "harness.h"

static void a_texture_has_its_rules_format_and_all_its_mips(void) {
    KilnTexture brick;
    CHECK_OK(kiln_texture_open(sample_entry(KILN_TEXTURE, "walls/brick"), &brick));
    CHECK(brick.width == 128 && brick.height == 128 && brick.mip_count == 8);
    CHECK(brick.format == KILN_BC1 && brick.wraps && brick.is_srgb && !brick.is_premultiplied);
    const KilnMip second = kiln_texture_mip(&brick, 1);
    CHECK(second.width == 64 && second.bytes.size == 64 * 64 / 2);
    CHECK(kiln_texture_mip(&brick, 8).bytes.size == 0);
}

static void a_cube_map_has_six_faces_and_its_lighting(void) {
    KilnTexture sky;
    CHECK_OK(kiln_texture_open(sample_entry(KILN_TEXTURE, "sky/valley"), &sky));
    const KilnTextureDetails details = kiln_texture_details(&sky);
    CHECK(details.shape == KILN_CUBE_TEXTURE && details.usage == KILN_USAGE_COLOR);
    CHECK(details.source_width == 768 / 4 && details.source_height == 768 / 4);
    CHECK(details.layer_count == 6 && details.is_prefiltered && details.harmonic_count == 9);

    const KilnMip first = kiln_texture_mip(&sky, 1);
    const KilnMip last = kiln_texture_layer_mip(&sky, 1, 5);
    CHECK(last.width == 96 && last.bytes.size == (size_t)96 * 96 * 8);
    CHECK((const char*)last.bytes.data == (const char*)first.bytes.data + 5 * last.bytes.size);
    CHECK(kiln_texture_layer_mip(&sky, 1, 6).bytes.size == 0);

    // Straight up, the terms are 1, y = 1, 3zz - 1 = -1 and xx - yy = -1.
    const KilnVec3* terms = details.harmonics;
    const KilnVec3 light = kiln_texture_diffuse_light(&sky, (KilnVec3){0, 1, 0});
    CHECK(light.z > 0);
    CHECK_NEAR(light.z, terms[0].z + terms[1].z - terms[6].z - terms[8].z);
}

static void a_flat_texture_has_one_layer_and_no_lighting(void) {
    KilnTexture brick;
    CHECK_OK(kiln_texture_open(sample_entry(KILN_TEXTURE, "walls/brick"), &brick));
    const KilnTextureDetails details = kiln_texture_details(&brick);
    CHECK(details.shape == KILN_FLAT_TEXTURE && details.layer_count == 1);
    CHECK(details.source_width == 128 && !details.is_prefiltered && details.harmonic_count == 0);
    CHECK(kiln_texture_diffuse_light(&brick, (KilnVec3){0, 1, 0}).x == 0);
}

static void a_missing_texture_is_empty_and_has_a_placeholder(void) {
    KilnTexture texture;
    CHECK(kiln_texture_open(sample_entry(KILN_TEXTURE, "walls/glass"), &texture) == KILN_NOT_FOUND);
    CHECK(texture.width == 0 && kiln_texture_mip(&texture, 0).bytes.size == 0);
    CHECK(kiln_texture_open(sample_entry(KILN_SOUND, "sounds/coin"), &texture) != KILN_OK);
    texture = kiln_texture_placeholder();
    CHECK(texture.format == KILN_RGBA8);
    CHECK(kiln_texture_mip(&texture, 0).bytes.size == (size_t)texture.width * texture.height * 4);
}

static void a_language_gets_its_own_texture_and_voice(void) {
    const KilnId sign = kiln_id("signs/mine");
    CHECK(is_text(kiln_find_localized(sample(), kiln_id("de"), KILN_TEXTURE, sign).name,
                  "signs/mine@de"));
    CHECK(is_text(kiln_find_localized(sample(), kiln_id("en"), KILN_TEXTURE, sign).name,
                  "signs/mine"));
    const KilnId voice = kiln_voice_of(kiln_id("Ghost"));
    CHECK(is_text(kiln_find_localized(sample(), kiln_id("ja"), KILN_SOUND, voice).name,
                  "ghost:voice@ja"));
}

static void an_animation_loops_through_its_frames(void) {
    KilnSprite walk;
    CHECK_OK(kiln_sprite_open(sample_entry(KILN_SPRITE, "units/archer/walk"), &walk));
    CHECK(walk.frame_count == 4);
    CHECK_NEAR(walk.duration, 4 * 0.13);
    const KilnSpriteFrame frame = kiln_sprite_frame_at(&walk, 5.5F * 0.13F);
    CHECK(frame.texture == kiln_id("sprites"));
    CHECK(frame.least_uv.x == walk.frames[1].least_uv.x &&
          frame.least_uv.y == walk.frames[1].least_uv.y);
    CHECK_NEAR(frame.seconds, 0.13);
}

static void an_effect_has_samples_and_music_has_packets(void) {
    KilnSound sound;
    CHECK_OK(kiln_sound_open(sample_entry(KILN_SOUND, "sounds/coin"), &sound));
    CHECK(sound.encoding == KILN_PCM16 && sound.channels == 1 && sound.rate == 22050);
    CHECK(sound.frame_count == 11025 && sound.samples != NULL);

    CHECK_OK(kiln_sound_open(sample_entry(KILN_SOUND, "music/field"), &sound));
    CHECK(sound.encoding == KILN_OPUS && sound.frame_count == 24 * 48000);
    CHECK(sound.packet_count * 960 >= sound.lead_in + sound.frame_count);
    CHECK(kiln_sound_packet(&sound, sound.packet_count - 1).size > 0);
    CHECK(kiln_sound_packet(&sound, sound.packet_count).size == 0);
}

static void a_mono_sound_has_the_center_speaker_and_a_forward_loop(void) {
    KilnSound coin;
    CHECK_OK(kiln_sound_open(sample_entry(KILN_SOUND, "sounds/coin"), &coin));
    CHECK(kiln_sound_details(&coin).speakers == 0x4 &&
          kiln_sound_details(&coin).loop_direction == KILN_LOOP_FORWARD);
}

static KilnCell cell_of(const KilnTable* table, const char* row_name, const char* column_name) {
    size_t row = 0;
    size_t column = 0;
    CHECK_OK(kiln_table_find_row(table, kiln_id(row_name), &row));
    CHECK_OK(kiln_table_find_column(table, column_name, &column));
    return kiln_table_cell(table, row, column);
}

static void a_table_gives_cells_of_each_type(void) {
    KilnTable units;
    CHECK_OK(kiln_table_open(sample_entry(KILN_TABLE, "tables/units"), &units));
    CHECK(units.row_count == 5 && units.column_count == 14);
    CHECK(kiln_table_column(&units, 0).type == KILN_COLUMN_ID);
    CHECK(cell_of(&units, "hero", "health").number == 220);
    CHECK_NEAR(cell_of(&units, "archer", "Pause").number, 1.4);
    CHECK(is_text(cell_of(&units, "hero", "own_name").text, "Ardin"));
    CHECK(is_text(cell_of(&units, "archer", "weapon").text, "bow"));
    CHECK(cell_of(&units, "archer", "sound").id == kiln_id("sounds/bow"));
}

static void a_row_or_column_that_is_not_there_gives_empty_cells(void) {
    KilnTable units;
    size_t row = 0;
    size_t column = 0;
    CHECK_OK(kiln_table_open(sample_entry(KILN_TABLE, "tables/units"), &units));
    CHECK(kiln_table_find_row(&units, kiln_id("dragon"), &row) == KILN_NOT_FOUND);
    CHECK(kiln_table_find_column(&units, "mana", &column) == KILN_NOT_FOUND);
    CHECK(kiln_table_cell(&units, row, 0).id == 0 && kiln_table_cell(&units, 0, column).id == 0);
    CHECK(kiln_table_column(&units, column).name.size == 0);
}

void test_assets(void) {
    RUN(a_texture_has_its_rules_format_and_all_its_mips);
    RUN(a_cube_map_has_six_faces_and_its_lighting);
    RUN(a_flat_texture_has_one_layer_and_no_lighting);
    RUN(a_missing_texture_is_empty_and_has_a_placeholder);
    RUN(a_language_gets_its_own_texture_and_voice);
    RUN(an_animation_loops_through_its_frames);
    RUN(an_effect_has_samples_and_music_has_packets);
    RUN(a_mono_sound_has_the_center_speaker_and_a_forward_loop);
    RUN(a_table_gives_cells_of_each_type);
    RUN(a_row_or_column_that_is_not_there_gives_empty_cells);
}
