/* Another's program, which has no UTF-8 code page. It writes one frame of 160x90 at 1 s as RGBA.
 *   host SCENE           through libstarwheel.dll
 *   host SCENE PLUGIN    through a frei0r source */
#include <fcntl.h>
#include <frei0r.h>
#include <io.h>
#include <starwheel/starwheel.h>
#include <stdio.h>
#include <windows.h>

enum { width = 160, height = 90 };
static uint32_t pixels[width * height];

static void require(int holds, const char* problem) {
    if (holds) return;
    fprintf(stderr, "%s\n", problem);
    exit(1);
}

static void or_fail(const starwheel_error* error) {
    require(error == NULL, error != NULL ? error->message : "");
}

static void draw_with_library(const char* name) {
    starwheel_scene* scene = NULL;
    starwheel_renderer* renderer = NULL;
    const starwheel_buffer buffer = {
        .pixels = pixels, .width = width, .height = height, .format = STARWHEEL_RGBA};
    or_fail(starwheel_scene_open(name, &scene));
    or_fail(starwheel_renderer_new(scene, NULL, &renderer));
    or_fail(starwheel_draw(renderer, 1, &buffer));
}

#define CALL(name) ((__typeof__(&(name)))(void*)GetProcAddress(plugin, #name))

static void draw_with_plugin(const char* name, const wchar_t* path) {
    const HMODULE plugin = LoadLibraryW(path);
    require(plugin != NULL, "the plugin cannot be loaded");
    CALL(f0r_init)();
    const f0r_instance_t instance = CALL(f0r_construct)(width, height);
    CALL(f0r_set_param_value)(instance, &name, 0);
    CALL(f0r_update)(instance, 1, NULL, pixels);
    CALL(f0r_destruct)(instance);
    CALL(f0r_deinit)();
    FreeLibrary(plugin);
}

int wmain(int argc, wchar_t** argv) {
    require(GetACP() != CP_UTF8, "this host should have an older code page");
    char scene[4096];
    WideCharToMultiByte(CP_UTF8, 0, argv[1], -1, scene, sizeof scene, NULL, NULL);
    argc > 2 ? draw_with_plugin(scene, argv[2]) : draw_with_library(scene);
    _setmode(_fileno(stdout), _O_BINARY);
    return fwrite(pixels, sizeof pixels, 1, stdout) == 1 ? 0 : 1;
}
