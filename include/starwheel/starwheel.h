/* Starwheel's C API: load a scene, change it, and draw any moment of it into your own pixels.
 *
 * A function that can fail returns NULL, or an error to pass to starwheel_error_free. Text is
 * UTF-8. One object serves one thread at a time, and separate objects share nothing that changes.
 * A struct that the library hands out by pointer may gain fields at its end. */
#ifndef STARWHEEL_STARWHEEL_H
#define STARWHEEL_STARWHEEL_H

/* NOLINTBEGIN(modernize-*): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifndef STARWHEEL_API
#ifdef _WIN32
#define STARWHEEL_API
#else
#define STARWHEEL_API __attribute__((visibility("default")))
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
STARWHEEL_API const char* starwheel_version(void);

/* Errors */

/* The program's exit statuses. */
typedef enum starwheel_code {
    STARWHEEL_FAILED = 1,
    STARWHEEL_BAD_INPUT = 2,
    STARWHEEL_FLASHING = 3
} starwheel_code;

typedef struct starwheel_error {
    starwheel_code code;
    const char* message; /* The place, the cause and a hint, on one line or several. */
    const char* cause;   /* The cause alone, on one line. */
    int line;            /* In the scene's text, from 1; or 0. */
    int column;
} starwheel_error;

STARWHEEL_API void starwheel_error_free(starwheel_error* error);

/* Presets */

typedef struct starwheel_preset {
    const char* name;
    const char* kind; /* "stars", "spirals", "composed" or "classics". */
    const char* description;
    int has_stripes; /* Hard to bear for some: show it only when it is asked for by name. */
} starwheel_preset;

/* NULL past the last. */
STARWHEEL_API const starwheel_preset* starwheel_preset_at(size_t index);

/* Scenes */

typedef struct starwheel_scene starwheel_scene;

/* A preset's name, or the path of a TOML file. */
STARWHEEL_API starwheel_error* starwheel_scene_open(const char* name, starwheel_scene** scene);
/* `origin` names the text in messages, and its paths start from that file's folder. It may be
 * NULL. */
STARWHEEL_API starwheel_error* starwheel_scene_parse(const char* toml, size_t length,
                                                     const char* origin, starwheel_scene** scene);
/* The two are independent afterwards. */
STARWHEEL_API starwheel_error* starwheel_scene_copy(const starwheel_scene* scene,
                                                    starwheel_scene** copy);
STARWHEEL_API void starwheel_scene_free(starwheel_scene* scene);

/* As `--set KEY=VALUE`. On failure the scene stays as it was. */
STARWHEEL_API starwheel_error* starwheel_scene_set(starwheel_scene* scene, const char* key,
                                                   const char* value);

/* sRGB. */
typedef struct starwheel_color {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
} starwheel_color;

/* The same with typed values, quick enough for every frame. Text is taken as it is, with no
 * escapes, and also serves for a choice, a file or a size. */
STARWHEEL_API starwheel_error* starwheel_scene_set_number(starwheel_scene* scene, const char* key,
                                                          double value);
STARWHEEL_API starwheel_error* starwheel_scene_set_boolean(starwheel_scene* scene, const char* key,
                                                           int value);
STARWHEEL_API starwheel_error* starwheel_scene_set_text(starwheel_scene* scene, const char* key,
                                                        const char* value);
/* A key that takes one colour takes a count of 1. */
STARWHEEL_API starwheel_error* starwheel_scene_set_colors(starwheel_scene* scene, const char* key,
                                                          const starwheel_color* colors,
                                                          size_t count);
/* Takes the key out of the scene, so that it has its default. */
STARWHEEL_API starwheel_error* starwheel_scene_reset(starwheel_scene* scene, const char* key);

typedef enum starwheel_type {
    STARWHEEL_BOOLEAN,
    STARWHEEL_INTEGER,
    STARWHEEL_NUMBER,
    STARWHEEL_CHOICE,
    STARWHEEL_COLOR,
    STARWHEEL_COLORS,
    STARWHEEL_TEXT,
    STARWHEEL_FILE,
    STARWHEEL_OTHER /* Text in a form of its own, such as a size. */
} starwheel_type;

/* What an editor needs to know beyond the type. */
typedef enum starwheel_hint {
    STARWHEEL_HINT_NONE,
    STARWHEEL_HINT_CODE,         /* A number that is a label, such as a seed: give it no slider. */
    STARWHEEL_HINT_PROSE,        /* Text that is shown, and may have several lines. */
    STARWHEEL_HINT_REQUIRED_FILE /* The layer cannot be drawn without it. */
} starwheel_hint;

typedef struct starwheel_parameter {
    const char* key;  /* For starwheel_scene_set: "seed", or "2.speed". */
    const char* name; /* The key without its layer. */
    int layer;        /* From 1; 0 is the scene itself. */
    starwheel_type type;
    const char* value; /* As starwheel_scene_set reads it; at time 0 if it moves. */
    int moves;         /* It has keyframes or a wave, or moves to a tempo. */
    double least;      /* Of a number, or of a list's length. */
    double most;
    const char* const* choices; /* Ends with NULL. */
    const char* unit;
    const char* section; /* A heading for this parameter and those after it, or "". */
    const char* help;
    starwheel_hint hint;
    double slider_knee; /* For the two functions of sliders. */
} starwheel_parameter;

/* What these two return lasts until the scene is changed or freed. The TOML keeps its comments. A
 * parameter is NULL past the last. */
STARWHEEL_API const char* starwheel_scene_toml(const starwheel_scene* scene);
STARWHEEL_API const starwheel_parameter* starwheel_scene_parameter_at(starwheel_scene* scene,
                                                                      size_t index);

/* Editing */

/* A number's position on a slider, from 0 to 1, and the rounded number at a position. Wide ranges
 * are logarithmic. Only `type`, `least`, `most` and `slider_knee` are read. */
STARWHEEL_API double starwheel_slider_position(const starwheel_parameter* parameter, double value);
STARWHEEL_API double starwheel_slider_value(const starwheel_parameter* parameter, double position);

/* The name of an effect that can join this scene's layers; NULL past the last. */
STARWHEEL_API const char* starwheel_scene_addable_effect_at(const starwheel_scene* scene,
                                                            size_t index);

/* Layers count from 1, and the last is drawn on top. A new one starts with a few good keys, and a
 * name that no other has. A title or a picture goes on top, a gradient behind, and the rest before
 * any lens and the titles on top. A copy goes just above its original. Every layer keeps its own
 * stars. On failure the scene stays as it was. */
STARWHEEL_API starwheel_error* starwheel_scene_add_layer(starwheel_scene* scene,
                                                         const char* effect);
STARWHEEL_API starwheel_error* starwheel_scene_duplicate_layer(starwheel_scene* scene, int layer);
STARWHEEL_API starwheel_error* starwheel_scene_move_layer(starwheel_scene* scene, int layer,
                                                          int to);
STARWHEEL_API starwheel_error* starwheel_scene_remove_layer(starwheel_scene* scene, int layer);

/* A scene with undo and redo. It keeps copies of the scenes that it is given. */
typedef struct starwheel_document starwheel_document;

STARWHEEL_API starwheel_error* starwheel_document_new(const starwheel_scene* scene,
                                                      starwheel_document** document);
STARWHEEL_API void starwheel_document_free(starwheel_document* document);
/* A copy of its scene, for you to free. */
STARWHEEL_API starwheel_error* starwheel_document_scene(const starwheel_document* document,
                                                        starwheel_scene** copy);
/* Makes this its scene. With `continues`, as during a drag, it is undone together with the change
 * before it. */
STARWHEEL_API starwheel_error* starwheel_document_change(starwheel_document* document,
                                                         const starwheel_scene* scene,
                                                         int continues);
STARWHEEL_API int starwheel_document_can_undo(const starwheel_document* document);
STARWHEEL_API int starwheel_document_can_redo(const starwheel_document* document);
/* With no step to take, these do nothing. */
STARWHEEL_API starwheel_error* starwheel_document_undo(starwheel_document* document);
STARWHEEL_API starwheel_error* starwheel_document_redo(starwheel_document* document);

/* Pictures and fonts from somewhere other than files */

typedef struct starwheel_image {
    int width;
    int height;
    const uint8_t* pixels;  /* RGBA with straight alpha; with a palette, one index each. */
    const uint8_t* palette; /* NULL, or RGBA. Palette cycling needs it. */
    int colors;             /* In the palette: at most 256. */
} starwheel_image;

/* Where a whole picture lies, in the pixels that it is drawn on. It may hang over their edges. */
typedef struct starwheel_placement {
    double left;
    double top;
    double width;
    double height;
} starwheel_placement;

/* Writes RGBA with straight alpha. The pixels start clear. */
typedef void (*starwheel_draw_image)(void* user, const starwheel_placement* placement,
                                     uint8_t* pixels, int width, int height);

/* Lends a vector picture, which `draw` rasterises at each size that is shown. Call it only from the
 * `image` function below, on the image that was passed to that. The image's width and height then
 * give its proportions, and it needs no pixels. `user` must outlast the renderer. */
STARWHEEL_API void starwheel_image_set_vector(starwheel_image* image, starwheel_draw_image draw,
                                              void* user);

/* STARWHEEL_JUSTIFY widens the spaces of each wrapped line to `most_width`, and is otherwise left.
 */
typedef enum starwheel_align {
    STARWHEEL_LEFT,
    STARWHEEL_CENTER,
    STARWHEEL_RIGHT,
    STARWHEEL_JUSTIFY
} starwheel_align;

/* Lengths are in pixels. */
typedef struct starwheel_text {
    const char* font; /* As the scene names it: "Inter Bold", or a path. */
    int font_is_file;
    const char* text;
    double size;
    double letter_spacing; /* Give none to scripts whose letters join, such as Arabic. */
    double most_width;     /* Lines wrap there; 0 never wraps. */
    int breaks_words;      /* A word that is wider than that may be broken. */
    starwheel_align align;
    double outline; /* The letters grow by this much on every side. */
} starwheel_text;

/* The lines of a text, without the outline. */
typedef struct starwheel_text_block {
    int width;
    int height;
    int lines;
} starwheel_text_block;

/* Any of the functions may be NULL. Pictures then come from files, and fonts from the system.
 * Those that return text return NULL or the cause of a failure. What they hand over is copied at
 * once. They are called on the thread that called Starwheel. */
typedef struct starwheel_assets {
    void* user;
    const char* (*image)(void* user, const char* path, starwheel_image* image);
    const char* (*check_font)(void* user, const char* font, int is_file);
    void (*measure_text)(void* user, const starwheel_text* text, starwheel_text_block* block);
    /* Writes how much of each pixel is covered, with the block's corner at (margin, margin). */
    void (*draw_text)(void* user, const starwheel_text* text, int margin, uint8_t* coverage,
                      int width, int height);
} starwheel_assets;

/* More that a host's font engine may do. Any of the functions may be NULL. They are used together
 * with `measure_text` and `draw_text`, and get the same `user`. */
typedef struct starwheel_font_extras {
    /* For a layer that has both `font_file` and `font`, which may name a style such as "Black".
     * Returns what the other functions then get as `font`, or NULL to leave it the file's path. */
    const char* (*choose_style)(void* user, const char* file, const char* style);
    /* Returns NULL, or notes of a line each on what stands in for a missing font or character.
     * `*has_color` starts as 0: set it if any glyph has colours of its own, as emoji do. */
    const char* (*inspect_text)(void* user, const starwheel_text* text, int* has_color);
    /* For such a text: as `draw_text`, but in RGBA with premultiplied alpha. Glyphs without colours
     * of their own are drawn in the grey `level`, from 0 to 255. */
    void (*draw_color_text)(void* user, const starwheel_text* text, int margin, int level,
                            uint8_t* pixels, int width, int height);
} starwheel_font_extras;

/* Copied, for the renderers that are made from the scene after this. NULL takes them back. */
STARWHEEL_API starwheel_error* starwheel_scene_lend_font_extras(
    starwheel_scene* scene, const starwheel_font_extras* extras);

/* Sound
 *
 * A scene's values can follow a sound. A renderer reads the file that the scene's `audio` names, by
 * running ffmpeg, unless the scene has been lent a sound. Nothing here plays it. */

/* Whether a sound would change its picture. A renderer that has one never repeats. */
STARWHEEL_API int starwheel_scene_follows_sound(const starwheel_scene* scene);

typedef struct starwheel_sound starwheel_sound;

/* A recording: push all its samples, in pieces of any length, and then finish it. It starts at the
 * scene's time 0, repeats, and lasts at most 12 hours. */
STARWHEEL_API starwheel_error* starwheel_sound_new(int sample_rate, int channels,
                                                   starwheel_sound** sound);
/* A live sound: push samples as they come, and advance it before each frame. One thread may push
 * while another does the rest. Its renderers share it, so draw them all on that other thread. */
STARWHEEL_API starwheel_error* starwheel_sound_new_live(int sample_rate, int channels,
                                                        starwheel_sound** sound);
/* Scenes and renderers keep what they need of it. */
STARWHEEL_API void starwheel_sound_free(starwheel_sound* sound);

/* Samples are from -1 to 1. A frame has one for each channel, side by side. */
STARWHEEL_API starwheel_error* starwheel_sound_push(starwheel_sound* sound, const float* samples,
                                                    size_t frames);
STARWHEEL_API starwheel_error* starwheel_sound_finish(starwheel_sound* sound);
/* Makes what was pushed since the last call the live sound up to the scene's time `seconds`, which
 * is that of the frame about to be drawn. */
STARWHEEL_API starwheel_error* starwheel_sound_advance(starwheel_sound* sound, double seconds);

typedef struct starwheel_sound_info {
    double seconds; /* 0 until it is finished, or if it is live. */
    double bpm;     /* 0 if it has no steady beat. A live sound's changes as it advances. */
    double first_beat_seconds;
    int is_silent;
} starwheel_sound_info;

/* Lasts as long as the sound. */
STARWHEEL_API const starwheel_sound_info* starwheel_sound_describe(const starwheel_sound* sound);
/* A finished sound's amplitude in `count` equal parts of a stretch of time, from 0 to 1. */
STARWHEEL_API starwheel_error* starwheel_sound_waveform(const starwheel_sound* sound,
                                                        double from_seconds, double to_seconds,
                                                        float* heights, size_t count);

/* Lends a finished or live sound, for the renderers that are made after this from the scene or its
 * copies. It stays through changes to the scene, but not through a document. NULL takes it back. */
STARWHEEL_API starwheel_error* starwheel_scene_lend_sound(starwheel_scene* scene,
                                                          const starwheel_sound* sound);

/* Points `*text` at the bytes of a `text_file`, with a zero after them. It is called as the
 * functions of `starwheel_assets` are, and gets the same `user`. */
typedef const char* (*starwheel_read_text)(void* user, const char* path, const char** text);

/* For the renderers that are made from the scene after this. With NULL, files are read. */
STARWHEEL_API starwheel_error* starwheel_scene_lend_text_files(starwheel_scene* scene,
                                                               starwheel_read_text read);

/* Drawing */

typedef struct starwheel_renderer starwheel_renderer;

/* All zeros is the default. */
typedef struct starwheel_options {
    int transparent; /* As `--alpha`: no background and no backdrop layers. */
    /* For frames that are shown as they are drawn: drawing fails with STARWHEEL_FLASHING as a
     * strobe begins, unless the scene allows that. Do not show a frame that failed. */
    int guard;
    const starwheel_assets* assets; /* Copied. Its `user` must outlast the renderer. */
    /* Threads to lend. `parallel_for` calls `task(context, i)` once for each i below `count`, at
     * the same time if it can, and returns when all have. */
    int threads;
    void (*parallel_for)(void* user, int count, void (*task)(void* context, int index),
                         void* context);
    void* user;
} starwheel_options;

/* Takes the scene as it now is, and loads what it names. The scene may then be changed or freed.
 * `options` may be NULL. A small copy of the scene gets a quick flash check at its own speed, and
 * one that plainly flashes is refused here. */
STARWHEEL_API starwheel_error* starwheel_renderer_new(const starwheel_scene* scene,
                                                      const starwheel_options* options,
                                                      starwheel_renderer** renderer);
/* The same without that check: for stills, or with `guard` or `starwheel_check_ahead`. */
STARWHEEL_API starwheel_error* starwheel_renderer_new_unchecked(const starwheel_scene* scene,
                                                                const starwheel_options* options,
                                                                starwheel_renderer** renderer);
STARWHEEL_API void starwheel_renderer_free(starwheel_renderer* renderer);

typedef struct starwheel_info {
    int width; /* The scene's own size and rate. It draws at any other too. */
    int height;
    double frames_per_second;
    double loop_seconds; /* 0 never repeats. */
    int is_still;        /* Every time gives the same picture. */
    int has_hard_pixels; /* A classic or a canvas: enlarge it without smoothing. */
    const char* notes;   /* Where it cannot be just as asked, a line each; or "". */
} starwheel_info;

/* Lasts as long as the renderer. A change to that renews it, and its notes. */
STARWHEEL_API const starwheel_info* starwheel_renderer_info(const starwheel_renderer* renderer);

/* The seconds that a scene lasts if it plays once, having a `duration` or a countdown; otherwise 0.
 * Start such a scene from time 0 whenever it is shown. Later times may be drawn: a `duration` holds
 * its end, and a countdown stays at zero. Its `loop_seconds` is 0. */
STARWHEEL_API double starwheel_renderer_duration(const starwheel_renderer* renderer);

/* Bytes in memory, 8 bits each, in sRGB. */
typedef enum starwheel_format {
    STARWHEEL_RGBA = 0, /* Straight alpha. */
    STARWHEEL_BGRA = 1,
    STARWHEEL_RGBA_PREMULTIPLIED = 2,
    STARWHEEL_BGRA_PREMULTIPLIED = 3
} starwheel_format;

typedef struct starwheel_buffer {
    void* pixels; /* The top row. It needs no alignment. */
    int width;
    int height;
    ptrdiff_t stride; /* Bytes from a row to the one below: negative runs upward, 0 is 4 x width. */
    starwheel_format format;
} starwheel_buffer;

/* Writes every pixel of the buffer, and nothing between its rows. Times may come in any order. The
 * first frame at a new size takes longer. */
STARWHEEL_API starwheel_error* starwheel_draw(starwheel_renderer* renderer, double seconds,
                                              const starwheel_buffer* buffer);

/* Draws into pixels that the renderer keeps, so it rewrites only what changed: the quickest way to
 * a texture. They are STARWHEEL_RGBA without gaps, and last until the renderer's next call. */
STARWHEEL_API starwheel_error* starwheel_draw_kept(starwheel_renderer* renderer, double seconds,
                                                   int width, int height, const uint8_t** pixels);

/* Changes during playing */

/* Takes the scene as it now is, and continues from the picture at `seconds`: no star jumps, and no
 * spiral's phase. If only speeds and other animatable values differ, it is quick enough for every
 * frame, and `*is_smooth`, if not NULL, becomes 1. Frames then differ from those of a new renderer,
 * and need not close the loop. A layer with another fixed value starts afresh. There is no flash
 * check here, so use `guard`. On failure the renderer stays as it was. */
STARWHEEL_API starwheel_error* starwheel_renderer_change(starwheel_renderer* renderer,
                                                         const starwheel_scene* scene,
                                                         double seconds, int* is_smooth);
/* Tells it that the viewer has gone to another time. After a step of up to a quarter of a second it
 * continues; after any other seek it draws just what a new renderer would. */
STARWHEEL_API starwheel_error* starwheel_renderer_seek(starwheel_renderer* renderer,
                                                       double from_seconds, double to_seconds);
/* Forgets the pictures and fonts that it has loaded or drawn. The next change loads them again. */
STARWHEEL_API void starwheel_renderer_forget_assets(starwheel_renderer* renderer);

/* The flash check */

/* Tells the guard, before a frame is drawn, when the viewer will see it, on any steady clock, and
 * how fast the scene is playing; 0 is paused. Otherwise the guard takes the speed to be 1. */
STARWHEEL_API starwheel_error* starwheel_guard_clock(starwheel_renderer* renderer,
                                                     double now_seconds, double speed);
/* When one guarded renderer replaces another in the same place, makes the frames that `previous`
 * has shown count as its own. */
STARWHEEL_API void starwheel_guard_continue(starwheel_renderer* renderer,
                                            starwheel_renderer* previous);

/* For a host that draws frames in any order: fails if the frame at `seconds` is within a second of
 * flashing, at that size and speed. It draws a small copy, and only what earlier calls have not. */
STARWHEEL_API starwheel_error* starwheel_check_ahead(starwheel_renderer* renderer, int width,
                                                     int height, double speed, double seconds);

/* Runs the flash check as `starwheel check` does, at that size and played `speed` times
 * as fast. It draws the loop to do so, or `most_seconds` of it if that is less and not 0. */
STARWHEEL_API starwheel_error* starwheel_check(starwheel_renderer* renderer, int width, int height,
                                               double speed, double most_seconds);
/* The same for `seconds` of playing, from the scene's time `from_seconds` on. Let parts overlap by
 * 1.5 seconds, or flashes at their seam go uncounted. */
STARWHEEL_API starwheel_error* starwheel_check_part(starwheel_renderer* renderer, int width,
                                                    int height, double speed, double from_seconds,
                                                    double seconds);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
