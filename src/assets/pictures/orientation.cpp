#include <libexif/exif-data.h>

#include <memory>

#include "assets/pictures/codecs.h"

namespace starwheel {
namespace {

// From 1, which is upright, to 8.
int exif_orientation(std::string exif) {
    if (!exif.starts_with(exif_signature)) exif.insert(0, exif_signature);
    const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()),
                                static_cast<unsigned>(exif.size())),
        exif_data_unref);
    const ExifEntry* const entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

template <class Pixels>
Pixels reoriented(const Pixels& stored, Size size, int orientation) {
    const bool transposes = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Pixels upright(stored.size());
    auto pixel = stored.begin();
    for (int row = 0; row < size.height; ++row) {
        const int y = from_bottom ? size.height - 1 - row : row;
        for (int column = 0; column < size.width; ++column) {
            const int x = from_right ? size.width - 1 - column : column;
            const int place = transposes ? x * size.height + y : y * size.width + x;
            upright[static_cast<size_t>(place)] = *pixel++;
        }
    }
    return upright;
}

}  // namespace

void turn_upright(StoredPicture& picture) {
    const int orientation = exif_orientation(picture.exif);
    if (orientation == 1) return;
    Image& image = picture.bitmap.image;
    std::vector<uint8_t>& indices = picture.bitmap.indices;
    image.pixels = reoriented(image.pixels, image.size, orientation);
    if (!indices.empty()) indices = reoriented(indices, image.size, orientation);
    if (orientation >= 5) std::swap(image.size.width, image.size.height);
}

}  // namespace starwheel
