#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "assets/pictures/codecs.h"

// These need <cstdio> first, and each other in this order.
#include <jpeglib.h>
//
#include <jerror.h>

namespace starwheel {
namespace {

// Each scan of a progressive file is a pass over the whole picture, and may take only a few bytes.
constexpr int max_scans = 100;

class JpegDecoder {
public:
    JpegDecoder() {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = stop;
        errors_.emit_message = stop_if_pixels_are_lost;
        progress_.progress_monitor = limit_scans;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() {
        jpeg_destroy_decompress(&info_);
        std::free(profile_);
    }

    // libjpeg leaves these two by longjmp, so they hold nothing that has a destructor.
    bool read_header(std::string_view file) {
        if (setjmp(exit_) != 0) return false;
        jpeg_create_decompress(&info_);
        info_.progress = &progress_;
        jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(file.data()),
                     static_cast<uint32_t>(file.size()));
        jpeg_save_markers(&info_, JPEG_APP0 + 1, 0xffff);
        jpeg_save_markers(&info_, JPEG_APP0 + 2, 0xffff);
        jpeg_read_header(&info_, TRUE);
        jpeg_read_icc_profile(&info_, &profile_, &profile_length_);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(exit_) != 0) return false;
        if (!is_cmyk()) info_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&info_);
        for (int y = 0; y < image.size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(image.row(y));
            jpeg_read_scanlines(&info_, &row, 1);
        }
        return true;
    }

    [[nodiscard]] Size size() const {
        return {static_cast<int>(info_.image_width), static_cast<int>(info_.image_height)};
    }
    [[nodiscard]] bool is_cmyk() const { return info_.out_color_space == JCS_CMYK; }
    [[nodiscard]] std::string profile() const { return {profile_, profile_ + profile_length_}; }
    [[nodiscard]] std::string exif() const {
        for (jpeg_saved_marker_ptr at = info_.marker_list; at != nullptr; at = at->next) {
            const std::string_view data(reinterpret_cast<const char*>(at->data), at->data_length);
            if (data.starts_with(exif_signature))
                return std::string(data.substr(exif_signature.size()));
        }
        return {};
    }

    [[nodiscard]] Error fault() {
        if (info_.input_scan_number > max_scans)
            return {"it has more than " + std::to_string(max_scans) + " progressive scans"};
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        if (errors_.msg_code == JWRN_JPEG_EOF) return cut_short();
        if (errors_.msg_code == JERR_BAD_PRECISION)
            return {"it has more than 8 bits a channel", "convert it to PNG"};
        if (errors_.msg_code == JERR_IMAGE_TOO_BIG) {
            if (auto failure = check_bitmap_size(size())) return *failure;
        }
        char detail[JMSG_LENGTH_MAX];
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info_), detail);
        return damaged(detail);
    }

private:
    static JpegDecoder& owner(j_common_ptr info) {
        return *static_cast<JpegDecoder*>(info->client_data);
    }
    static void stop(j_common_ptr info) { std::longjmp(owner(info).exit_, 1); }

    // libjpeg only warns of these, and fills the gap with grey. Its other warnings are harmless.
    static void stop_if_pixels_are_lost(j_common_ptr info, int /*level*/) {
        for (const int code :
             {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC}) {
            if (info->err->msg_code == code) stop(info);
        }
    }
    static void limit_scans(j_common_ptr info) {
        if (owner(info).info_.input_scan_number > max_scans) stop(info);
    }

    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf exit_{};
    JOCTET* profile_ = nullptr;
    unsigned profile_length_ = 0;
};

}  // namespace

Result<StoredPicture> decode_jpeg(std::string_view file) {
    JpegDecoder decoder;
    if (!decoder.read_header(file)) return decoder.fault();
    if (auto failure = check_bitmap_size(decoder.size())) return *failure;
    StoredPicture picture;
    picture.bitmap.image.resize(decoder.size());
    picture.is_cmyk = decoder.is_cmyk();
    picture.exif = decoder.exif();
    picture.color_tags.icc_profile = decoder.profile();
    if (!decoder.read_pixels(picture.bitmap.image)) return decoder.fault();
    return picture;
}

}  // namespace starwheel
