#include "assets/pictures/codecs.h"

#include "assets/picture_modules.h"

const starwheel::PictureCodecs* starwheel_picture_codecs() {
    using namespace starwheel;
    static constexpr PictureCodecs codecs{decode_jpeg, decode_webp, [](StoredPicture& picture) {
                                              convert_to_srgb(picture);
                                              turn_upright(picture);
                                          }};
    return &codecs;
}
