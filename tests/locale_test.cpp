// A host may set a locale that writes 0,5, or in which the small letter of I is not i.
#include <gmock/gmock.h>

#include <clocale>
#include <locale>

#include "starwheel/starwheel.h"
#include "support/pictures.h"
#include "support/shell.h"

namespace starwheel::test {
namespace {

class LocaleShell : public ShellTest {
protected:
    LocaleShell() {
        output_of("localedef -i tr_TR -f ISO-8859-9 ./comma");
        write(
            "a.toml",
            "allow_flashing = true\nloop = 2.5\nfps = '29.97'\nsize = '64x36'\n[[layer]]\nDRIFT = "
            "1234.5\ncount = 1.2e3\n"
            "colors = 'PINK'\nspeed = [{at = '0.5 beats', value = 0.25}, {at = 1.5, value = 1}]\n");
    }
    ~LocaleShell() override {
        std::locale::global(std::locale::classic());
        ::unsetenv("LOCPATH");
    }

    // All that a host gets: text, values, notes, a message and pixels.
    [[nodiscard]] std::string as_host() const {
        starwheel_scene* scene = nullptr;
        starwheel_renderer* renderer = nullptr;
        std::string got;
        const auto keep = [&](starwheel_error* error) {
            got += error != nullptr ? error->message : "fine";
            starwheel_error_free(error);
        };
        keep(starwheel_scene_open(path("a.toml").c_str(), &scene));
        keep(starwheel_scene_set(scene, "STAR_SIZE", "20.5"));
        keep(starwheel_scene_set(scene, "roll", "1000.5"));
        got += starwheel_scene_toml(scene);
        for (size_t i = 0; const auto* parameter = starwheel_scene_parameter_at(scene, i); ++i)
            got += parameter->value;
        keep(starwheel_renderer_new(scene, nullptr, &renderer));
        Image image{{64, 36}};
        const starwheel_buffer buffer{image.pixels.data(), 64, 36, 0, STARWHEEL_RGBA};
        keep(starwheel_draw(renderer, 1, &buffer));
        if (renderer != nullptr) got += starwheel_renderer_info(renderer)->notes;
        starwheel_renderer_free(renderer);
        starwheel_scene_free(scene);
        EXPECT_GT(total_light(image), 10);
        return got.append(image.bytes().begin(), image.bytes().end());
    }
};

TEST_F(LocaleShell, AHostsLocaleChangesNothing) {
    const std::string plain = as_host();
    EXPECT_THAT(plain, testing::HasSubstr("not 1000.5"));
    ::setenv("LOCPATH", path("").c_str(), 1);
    std::locale::global(std::locale("comma"));
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(as_host(), plain);
}

TEST_F(LocaleShell, TheUsersLocaleChangesNothing) {
    const std::string commands =
        "starwheel show a.toml --all --set trail=0.25; starwheel render a.toml -q --time 0.5 "
        "--format "
        "rgba -o - 2>&1 | md5sum; starwheel render a.toml -q --duration 0.1 -o a.mp4; md5sum a.mp4";
    EXPECT_EQ(
        output_of("export LOCPATH=$PWD; export LC_ALL=comma; [ $(locale decimal_point) = , ]; " +
                  commands),
        output_of(commands));
}

}  // namespace
}  // namespace starwheel::test
