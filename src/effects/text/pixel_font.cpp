#include "effects/text/pixel_font.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace starwheel {
namespace {

constexpr int glyph_width = 5;
constexpr int glyph_rows = 8;
constexpr int line_rows = 10;

// From the space to the tilde, then a box. Each row is a digit in base 32, with its high bit left.
constexpr std::string_view glyphs =
    "00000000 44444040 aa000000 aavavaa0 4fke5u40 pp248jj0 cik8lid0 44000000 24888420 84222480 "
    "04lel400 044v4400 00000448 000v0000 00000cc0 11248gg0 ehjlphe0 4c4444e0 eh1688v0 u11e11u0 "
    "26aiv220 vgu11he0 68guhhe0 v1248880 ehhehhe0 ehhf12c0 0cc0cc00 0cc0c480 248g8420 00v0v000 "
    "84212480 eh124040 ehnlngf0 ehhvhhh0 uhhuhhu0 ehggghe0 uhhhhhu0 vgguggv0 vgguggg0 ehgnhhf0 "
    "hhhvhhh0 e44444e0 72222ic0 hikokih0 ggggggv0 hrllhhh0 hppljjh0 ehhhhhe0 uhhuggg0 ehhhlid0 "
    "uhhukih0 fgge11u0 v4444440 hhhhhhe0 hhhhaa40 hhhllrh0 hha4ahh0 hha44440 v1248gv0 e88888e0 "
    "gg842110 e22222e0 4ah00000 0000000v 84000000 00e1fhf0 gguhhhu0 00fgggf0 11fhhhf0 00ehvgf0 "
    "698u8880 00fhhf1e gguhhhh0 40c444e0 206222ic ggiksih0 c44444e0 00qllll0 00uhhhh0 00ehhhe0 "
    "00uhhugg 00fhhf11 00mpggg0 00fge1u0 88u88960 00hhhjd0 00hhha40 00hhlla0 00ha4ah0 00hhhf1e "
    "00v248v0 344o4430 44444440 o44344o0 008l2000 vhhhhhv0";
constexpr char box = 127;

// Latin-1's letters without their accents.
constexpr std::string_view plain_letters =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

// One byte for each glyph.
std::string spelled(std::string_view text) {
    std::string plain(text);
    for (const auto& [fancy, simple] : {std::pair{"‘", "'"},
                                        {"’", "'"},
                                        {"“", "\""},
                                        {"”", "\""},
                                        {"–", "-"},
                                        {"—", "-"},
                                        {"…", "..."},
                                        {"\u00a0", " "},
                                        {"\t", " "},
                                        {"\r", ""}}) {
        plain = replace_all(plain, fancy, simple);
    }
    std::string letters;
    for (size_t i = 0; i < plain.size(); ++i) {
        const auto byte = static_cast<uint8_t>(plain[i]);
        if (byte == '\n' || (byte >= ' ' && byte <= '~')) {
            letters += plain[i];
        } else if ((byte & 0xc0) != 0x80) {
            letters += byte == 0xc3 ? plain_letters[plain[i + 1] & 0x3f] : box;
        }
    }
    return letters;
}

struct Layout {
    explicit Layout(const Typesetting& setting)
        : dot(std::max(1, static_cast<int>(std::lround(setting.size / glyph_rows)))),
          gap(std::max(0, dot + static_cast<int>(std::lround(setting.letter_spacing)))),
          pitch(glyph_width * dot + gap) {
        const size_t room =
            setting.most_width > 0
                ? std::max<size_t>(static_cast<size_t>((setting.most_width + gap) / pitch), 1)
                : SIZE_MAX;
        const std::string letters = spelled(setting.text);
        for (std::string_view rest : split(letters, '\n')) {
            while (rest.size() > room) {
                size_t end = rest.rfind(' ', room);
                if (end == std::string_view::npos || end == 0)
                    end = setting.breaks_words ? room : rest.find(' ', room);
                if (end == std::string_view::npos) break;
                lines.emplace_back(rest.substr(0, end));
                rest.remove_prefix(end + (rest[end] == ' ' ? 1 : 0));
            }
            lines.emplace_back(rest);
        }
        for (const std::string& line : lines) width = std::max(width, width_of(line));
    }

    [[nodiscard]] int width_of(const std::string& line) const {
        return std::max(static_cast<int>(line.size()) * pitch - gap, 0);
    }

    int dot;
    int gap;
    int pitch;
    int width = 0;
    std::vector<std::string> lines;
};

void draw_glyph(char letter, int left, int top, int dot, int outline, Stencil& stencil) {
    for (int row = 0; row < glyph_rows; ++row) {
        const char digit =
            glyphs[static_cast<size_t>(ptrdiff_t{letter - ' '} * (glyph_rows + 1) + row)];
        const int bits = digit <= '9' ? digit - '0' : digit - 'a' + 10;
        for (int column = 0; column < glyph_width; ++column) {
            for (int y = -outline; (bits << column & 16) != 0 && y < dot + outline; ++y)
                std::fill_n(
                    stencil.row(top + row * dot + y) + left + ptrdiff_t{column} * dot - outline,
                    dot + 2 * outline, uint8_t{255});
        }
    }
}

class PixelFont final : public Typeface {
public:
    [[nodiscard]] TextBlock measure(const Typesetting& setting) const override {
        const Layout layout(setting);
        const auto lines = static_cast<int>(layout.lines.size());
        return {{layout.width, lines * line_rows * layout.dot},
                lines,
                spelled(setting.text).find(box) != std::string::npos};
    }

    void draw(const Typesetting& setting, int margin, Stencil& stencil) const override {
        const Layout layout(setting);
        int top = margin + 3 * layout.dot / 2;
        for (const std::string& line : layout.lines) {
            int left = margin +
                       (layout.width - layout.width_of(line)) * static_cast<int>(setting.align) / 2;
            for (const char letter : line) {
                draw_glyph(letter, left, top, layout.dot,
                           static_cast<int>(std::ceil(setting.outline)), stencil);
                left += layout.pitch;
            }
            top += line_rows * layout.dot;
        }
    }
};

}  // namespace

std::shared_ptr<const Typeface> pixel_font() {
    return std::make_shared<PixelFont>();
}

}  // namespace starwheel
