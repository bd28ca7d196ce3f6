/* Writes one moment of a scene as a PAM image:  still warp 2.5 colors=gold,orange > warp.pam */
#include <starwheel/starwheel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { width = 640, height = 360 };

static void or_exit(starwheel_error* error) {
    if (error == NULL) return;
    const int status = (int)error->code;
    fprintf(stderr, "%s\n", error->message);
    starwheel_error_free(error);
    exit(status);
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fputs("usage: still SCENE SECONDS [KEY=VALUE]... > picture.pam\n", stderr);
        return STARWHEEL_BAD_INPUT;
    }

    starwheel_scene* scene = NULL;
    or_exit(starwheel_scene_open(argv[1], &scene));
    for (int i = 3; i < argc; ++i) {
        char* value = argv[i] + strcspn(argv[i], "=");
        if (*value != '\0') *value++ = '\0';
        or_exit(starwheel_scene_set(scene, argv[i], value));
    }

    starwheel_renderer* renderer = NULL;
    or_exit(starwheel_renderer_new(scene, NULL, &renderer));
    starwheel_scene_free(scene);

    static uint8_t pixels[height][width][4];
    const starwheel_buffer buffer = {
        .pixels = pixels, .width = width, .height = height, .format = STARWHEEL_RGBA};
    or_exit(starwheel_draw(renderer, atof(argv[2]), &buffer));
    starwheel_renderer_free(renderer);

    printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", width,
           height);
    return fwrite(pixels, sizeof pixels, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
