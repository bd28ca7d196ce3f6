#include "effects/text/pixel_glyphs.h"

#include <algorithm>

#include "base/text.h"

namespace starwheel {
namespace {

// A drawing lists its rows from row 0 down, each as a digit in base 32.
constexpr size_t drawing_rows = 8;
constexpr std::string_view box_drawing = "vhhhhhv0";
constexpr std::string_view dotless_i_drawing = "00c444e0";

// From the space to the tilde.
constexpr std::string_view ascii_drawings =
    "00000000 44444040 aa000000 aavavaa0 4fke5u40 pp248jj0 cik8lid0 44000000 24888420 84222480 "
    "04lel400 044v4400 00000448 000v0000 00000cc0 11248gg0 ehjlphe0 4c4444e0 eh1688v0 u11e11u0 "
    "26aiv220 vgu11he0 68guhhe0 v1248880 ehhehhe0 ehhf12c0 0cc0cc00 0cc0c480 248g8420 00v0v000 "
    "84212480 eh124040 ehnlngf0 ehhvhhh0 uhhuhhu0 ehggghe0 uhhhhhu0 vgguggv0 vgguggg0 ehgnhhf0 "
    "hhhvhhh0 e44444e0 72222ic0 hikokih0 ggggggv0 hrllhhh0 hppljjh0 ehhhhhe0 uhhuggg0 ehhhlid0 "
    "uhhukih0 fgge11u0 v4444440 hhhhhhe0 hhhhaa40 hhhllrh0 hha4ahh0 hha44440 v1248gv0 e88888e0 "
    "gg842110 e22222e0 4ah00000 0000000v 84000000 00e1fhf0 gguhhhu0 00fgggf0 11fhhhf0 00ehvgf0 "
    "698u8880 00fhhf1e gguhhhh0 40c444e0 206222ic ggiksih0 c44444e0 00qllll0 00uhhhh0 00ehhhe0 "
    "00uhhugg 00fhhf11 00mpggg0 00fge1u0 88u88960 00hhhjd0 00hhha40 00hhlla0 00ha4ah0 00hhhf1e "
    "00v248v0 344o4430 44444440 o44344o0 008l2000";

using Spelling = std::pair<std::string_view, std::string_view>;

// The rest of Latin-1 that is not a letter with an accent above it, and a few neighbours.
constexpr Spelling other_drawings[] = {
    {"¡", "04044444"}, {"¢", "04fkkf40"}, {"£", "698u88v0"}, {"¤", "0heaeh00"}, {"¥", "ha4v4v40"},
    {"¦", "44404440"}, {"§", "fgehe1u0"}, {"¨", "a0000000"}, {"©", "ehnpnhe0"}, {"ª", "eiif0v00"},
    {"«", "05aka500"}, {"¬", "000v1100"}, {"®", "ehtprhe0"}, {"¯", "v0000000"}, {"°", "ciic0000"},
    {"±", "44v440v0"}, {"²", "c248e000"}, {"³", "c242c000"}, {"´", "24000000"}, {"µ", "00hhhjtg"},
    {"¶", "fttd5550"}, {"·", "000cc000"}, {"¸", "0000004c"}, {"¹", "4c44e000"}, {"º", "ehhe0v00"},
    {"»", "0ka5ak00"}, {"¼", "ggh26b72"}, {"½", "ggi4b123"}, {"¾", "o8p26b72"}, {"¿", "04048ghe"},
    {"Æ", "fkkukkn0"}, {"Ç", "ehgghe4c"}, {"Ð", "e99t99e0"}, {"×", "0ha4ah00"}, {"Ø", "fjlllpu0"},
    {"Þ", "guhhhug0"}, {"ß", "ciikihm0"}, {"æ", "00q5fkb0"}, {"ç", "00fggf4c"}, {"ð", "a4a1fhe0"},
    {"÷", "040v0400"}, {"ø", "00fjlpu0"}, {"þ", "gguhhugg"}, {"€", "78u8u870"}, {"Œ", "fkknkkf0"},
    {"œ", "00alnkb0"}};

struct Accent {
    std::string_view combining;
    std::string_view drawing;  // From three rows above the letter.
    std::string_view letters;  // Those that have it built in, two bytes each.
    std::string_view bases;    // The same without it.
};
constexpr Accent accents[] = {{"\u0300", "84", "ÀÈÌÒÙàèìòù", "AEIOUaeiou"},
                              {"\u0301", "24", "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeiouy"},
                              {"\u0302", "4a", "ÂÊÎÔÛâêîôû", "AEIOUaeiou"},
                              {"\u0303", "di", "ÃÑÕãñõ", "ANOano"},
                              {"\u0308", "0a", "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeiouy"},
                              {"\u030a", "4a4", "Åå", "Aa"}};

// Other ways to write the same thing, which need no note.
constexpr Spelling equivalents[] = {{"\u00a0", " "}, {"\t", " "},      {"\r", ""},
                                    {"\u00ad", ""},  {"C\u0327", "Ç"}, {"c\u0327", "ç"}};
constexpr Spelling plainer_forms[] = {{"‘", "'"}, {"’", "'"}, {"“", "\""}, {"”", "\""},
                                      {"–", "-"}, {"—", "-"}, {"…", "..."}};

void draw_rows(std::string_view drawing, int top, PixelGlyph& glyph) {
    auto row = static_cast<size_t>(top - PixelGlyph::first_row);
    for (const char digit : drawing.substr(0, glyph.rows.size() - row))
        glyph.rows[row++] = static_cast<uint8_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

PixelGlyph glyph_from(std::string_view drawing) {
    PixelGlyph glyph;
    draw_rows(drawing, 0, glyph);
    return glyph;
}

PixelGlyph ascii_glyph(char letter) {
    PixelGlyph glyph = glyph_from(ascii_drawings.substr(
        static_cast<size_t>(letter - ' ') * (drawing_rows + 1), drawing_rows));
    if (letter == ' ') glyph.separator = ' ';
    return glyph;
}

PixelGlyph accented_glyph(char letter, const Accent& accent) {
    PixelGlyph glyph = letter == 'i' ? glyph_from(dotless_i_drawing) : ascii_glyph(letter);
    draw_rows(accent.drawing, glyph.top() - 3, glyph);
    return glyph;
}

std::optional<PixelGlyph> find_glyph(std::string_view character) {
    if (character == "\n") return PixelGlyph{.separator = '\n'};
    if (character[0] >= ' ' && character[0] <= '~') return ascii_glyph(character[0]);
    for (const Spelling& other : other_drawings) {
        if (other.first == character) return glyph_from(other.second);
    }
    for (const Accent& accent : accents) {
        const size_t at = accent.letters.find(character);
        if (at != std::string_view::npos) return accented_glyph(accent.bases[at / 2], accent);
    }
    return std::nullopt;
}

// With each accent built into its letter.
std::string normalized(std::string_view text) {
    std::string plain(text);
    for (const Spelling& same : equivalents) plain = replace_all(plain, same.first, same.second);
    for (const Accent& accent : accents) {
        if (plain.find(accent.combining) == std::string::npos) continue;
        for (size_t i = 0; i < accent.bases.size(); ++i)
            plain = replace_all(plain, accent.bases[i] + std::string(accent.combining),
                                accent.letters.substr(2 * i, 2));
    }
    return plain;
}

}  // namespace

int PixelGlyph::top() const {
    for (size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] != 0) return static_cast<int>(i) + first_row;
    }
    return 0;
}

int PixelGlyph::bottom() const {
    for (size_t i = rows.size(); i > 0; --i) {
        if (rows[i - 1] != 0) return static_cast<int>(i) + first_row;
    }
    return 0;
}

// A tail is lifted, as on a sign. If that is not enough, rows that repeat go first, and then the
// gap under an accent.
PixelGlyph PixelGlyph::squeezed() const {
    if (top() >= 0 && bottom() <= capital_rows) return *this;
    std::vector<uint8_t> kept(rows.begin() + (top() - first_row),
                              rows.begin() + (bottom() - first_row));
    while (kept.size() > capital_rows) {
        auto spare = std::adjacent_find(kept.begin(), kept.end());
        if (spare == kept.end()) spare = std::find(kept.begin(), kept.end(), 0);
        kept.erase(spare != kept.end() ? spare : kept.begin() + 2);
    }
    PixelGlyph glyph;
    std::copy_backward(kept.begin(), kept.end(), glyph.rows.begin() + (capital_rows - first_row));
    return glyph;
}

PixelText pixel_glyphs_of(std::string_view utf8) {
    PixelText result;
    std::string text = normalized(utf8);
    for (const Spelling& form : plainer_forms) {
        if (text.find(form.first) == std::string::npos) continue;
        result.replaced.emplace_back(form.first);
        text = replace_all(text, form.first, form.second);
    }
    for (auto start = text.begin(); start != text.end();) {
        const auto end = std::find_if(start + 1, text.end(), starts_character);
        const std::string character(start, end);
        const std::optional<PixelGlyph> glyph = find_glyph(character);
        if (!glyph) result.missing.push_back(character);
        result.glyphs.push_back(glyph ? *glyph : glyph_from(box_drawing));
        start = end;
    }
    return result;
}

}  // namespace starwheel
