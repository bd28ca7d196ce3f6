/* Calls a frei0r plugin from a binary with ffmpeg's file name and version, for the versions that
 * are not installed. Usage: PLUGIN SCENE TIME... It writes a 160x90 frame for each time, on grey.
 * Built as a library it exports its version, and built as a program it does not. */
#include <dlfcn.h>
#include <frei0r.h>
#include <stdio.h>
#include <stdlib.h>

enum { width = 160, height = 90 };

#define FIND(name) ((__typeof__(name)*)dlsym(plugin, #name))

unsigned avfilter_version(void) {
    return MAJOR << 16 | MINOR << 8 | 100;
}

int main(int argc, char** argv) {
    static uint32_t video[width * height];
    static uint32_t out[width * height];
    void* const plugin = dlopen(argv[1], RTLD_NOW);
    if (plugin == NULL) return 1;
    for (int i = 0; i < width * height; ++i) video[i] = 0xff606060;
    const f0r_instance_t instance = FIND(f0r_construct)(width, height);
    FIND(f0r_set_param_value)(instance, &argv[2], 0);
    for (int i = 3; i < argc; ++i) {
        FIND(f0r_update)(instance, atof(argv[i]), video, out);
        fwrite(out, sizeof out, 1, stdout);
    }
    FIND(f0r_destruct)(instance);
    return 0;
}
