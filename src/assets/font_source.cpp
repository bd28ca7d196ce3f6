#include "assets/font_source.h"

// Must follow fontconfig.h.
#include <fontconfig/fcfreetype.h>
#include <freetype/tttables.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <mutex>

#include "platform/file_system.h"
#include "platform/memory_file.h"

namespace starwheel {
namespace {

const FcChar8* fc_text(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

// FreeType asks for no bytes when it only seeks, and then takes 0 for success.
FT_ULong read_font_stream(FT_Stream stream, FT_ULong offset, FT_Byte* into, FT_ULong count) {
    auto* const file = static_cast<std::FILE*>(stream->descriptor.pointer);
    if (offset > stream->size || std::fseek(file, static_cast<long>(offset), SEEK_SET) != 0)
        return count == 0 ? 1 : 0;
    return count == 0 ? 0 : static_cast<FT_ULong>(std::fread(into, 1, count, file));
}

// The font as plain OpenType: FreeType unpacks WOFF and WOFF2. Empty if the file is not one.
std::string opentype_bytes(const char* path) {
    std::string bytes;
    // By itself, FreeType could not open every path on Windows.
    const InputFile file = open_to_read(path);
    FT_StreamRec stream{};
    stream.size = static_cast<FT_ULong>(std::min<uint64_t>(status_of(path).size, INT32_MAX));
    stream.descriptor.pointer = file.get();
    stream.read = read_font_stream;
    FT_Open_Args source{};
    source.flags = FT_OPEN_STREAM;
    source.stream = &stream;

    FT_Library library = nullptr;
    if (!file || FT_Init_FreeType(&library) != 0) return bytes;
    FT_Face face = nullptr;
    FT_ULong length = 0;
    // The tag 0 stands for the whole font.
    if (FT_Open_Face(library, &source, 0, &face) == 0 &&
        FT_Load_Sfnt_Table(face, 0, 0, nullptr, &length) == 0) {
        bytes.resize(length);
        if (FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(bytes.data()), &length) != 0)
            bytes.clear();
    }
    FT_Done_FreeType(library);
    return bytes;
}

// The path of an unpacked copy in memory, or "". HarfBuzz reads no WOFF, and takes fonts from Pango
// only by path. Cairo remembers a font by its path, so each content keeps one for good, which also
// lets a file that was replaced show its new letters.
std::string unpacked_copy(const char* path) {
    const std::string bytes = opentype_bytes(path);
    if (bytes.empty()) return "";
    static std::mutex mutex;
    static std::map<size_t, std::string> copies;
    const std::scoped_lock lock(mutex);
    std::string& copy = copies[std::hash<std::string>()(bytes)];
    if (copy.empty()) copy = make_memory_file(bytes);
    return copy;
}

// Pango draws no other formats.
std::vector<FcPattern*> opentype_faces(const FcFontSet* set) {
    std::vector<FcPattern*> faces;
    for (int i = 0; set != nullptr && i < set->nfont; ++i) {
        const std::string_view format = font_property(set->fonts[i], FC_FONTFORMAT);
        if (format == "TrueType" || format == "CFF") faces.push_back(set->fonts[i]);
    }
    return faces;
}

void replace_property(FcPattern* face, const char* property, const std::string& text) {
    FcPatternDel(face, property);
    FcPatternAddString(face, property, fc_text(text.c_str()));
}

}  // namespace

bool FontSource::open_named(const char* name) {
    if (!config_) return false;
    std::vector<FcPattern*> faces;
    for (const FcSetName set : {FcSetApplication, FcSetSystem})
        std::ranges::copy(opentype_faces(FcConfigGetFonts(config_.get(), set)),
                          std::back_inserter(faces));
    std::optional<FontMatch> match = match_named_font(faces, name);
    if (!match) match = FontMatch{nullptr, describe_generic_font(name)};
    if (!match->description) return false;
    if (match->face) {
        FcPattern* const face = match->face.get();
        const std::string path(font_property(face, FC_FILE));
        if (path.ends_with(".woff") || path.ends_with(".woff2")) {
            const std::string copy = unpacked_copy(path.c_str());
            if (copy.empty()) return false;
            replace_property(face, FC_FILE, copy);
            // Newer versions of Pango pass over a face that this marks as WOFF.
            replace_property(face, "fontwrapper", "SFNT");
        }
    }
    selections_.emplace("", selection_of(std::move(*match)));
    return true;
}

bool FontSource::open_file(const char* path) {
    const std::string copy = unpacked_copy(path);
    if (!config_ || copy.empty()) return false;
    constexpr auto every_face = static_cast<unsigned>(-1);
    FcFreeTypeQueryAll(fc_text(copy.c_str()), every_face, nullptr, nullptr, file_faces_.get());
    return !opentype_faces(file_faces_.get()).empty();
}

const PangoSelection& FontSource::select(std::string_view style) {
    if (file_faces_->nfont == 0) return selections_.begin()->second;
    if (const auto known = selections_.find(style); known != selections_.end())
        return known->second;
    // The designer asks for another style with each letter that is typed.
    if (selections_.size() >= 32) selections_.clear();
    FontMatch match = match_font_in_file(opentype_faces(file_faces_.get()), style);
    return selections_.emplace(style, selection_of(std::move(match))).first->second;
}

PangoSelection FontSource::selection_of(FontMatch match) {
    prepare_default_font_config();
    // On Windows and macOS, the default map would not be Fontconfig's.
    PangoSelection selection{
        GObjectPtr<PangoFontMap>(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)),
        std::move(match)};
    if (const FcPattern* const face = selection.match.face.get()) {
        // A family of its own keeps any other face from standing in for this one. The true family
        // follows it, since the system may prefer certain fallbacks for that.
        selection.family = font_property(face, FC_FAMILY);
        const std::string alias = "Starwheel face " + std::to_string(++faces_added_);
        FcPattern* const listed = FcPatternDuplicate(face);
        replace_property(listed, FC_FAMILY, alias);
        FcFontSetAdd(FcConfigGetFonts(config_.get(), FcSetSystem), listed);
        pango_font_description_set_family(selection.match.description.get(),
                                          (alias + ',' + selection.family).c_str());
    }
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(selection.map.get()), config_.get());
    return selection;
}

}  // namespace starwheel
