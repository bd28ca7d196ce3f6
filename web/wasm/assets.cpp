// JavaScript cannot make a C function pointer, so these imports stand for the page's functions.
#include <emscripten/em_macros.h>
#include <starwheel/starwheel.h>

// src/core.ts supplies these.
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name))) name

const char* FROM_PAGE(image)(void* user, const char* path, starwheel_image* image);
void FROM_PAGE(draw_image)(void* user, const starwheel_placement* placement, uint8_t* pixels,
                           int width, int height);
const char* FROM_PAGE(check_font)(void* user, const char* font, int is_file);
void FROM_PAGE(measure_text)(void* user, const starwheel_text* text, starwheel_text_block* block);
void FROM_PAGE(draw_text)(void* user, const starwheel_text* text, int margin, uint8_t* coverage,
                          int width, int height);

extern "C" EMSCRIPTEN_KEEPALIVE const starwheel_assets* page_assets() {
    static constexpr starwheel_assets assets{nullptr, image, check_font, measure_text, draw_text};
    return &assets;
}

const char* FROM_PAGE(choose_style)(void* user, const char* file, const char* style);
const char* FROM_PAGE(inspect_text)(void* user, const starwheel_text* text, int* has_color);
void FROM_PAGE(draw_color_text)(void* user, const starwheel_text* text, int margin, int level,
                                uint8_t* pixels, int width, int height);

extern "C" EMSCRIPTEN_KEEPALIVE const starwheel_font_extras* page_font_extras() {
    static constexpr starwheel_font_extras extras{choose_style, inspect_text, draw_color_text};
    return &extras;
}

extern "C" EMSCRIPTEN_KEEPALIVE void page_set_vector(starwheel_image* lent, void* vector) {
    starwheel_image_set_vector(lent, draw_image, vector);
}

const char* FROM_PAGE(read_text)(void* user, const char* path, const char** text);

extern "C" EMSCRIPTEN_KEEPALIVE starwheel_error* page_lend_text_files(starwheel_scene* scene) {
    return starwheel_scene_lend_text_files(scene, read_text);
}
