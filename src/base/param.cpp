#include "base/param.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "base/color_syntax.h"
#include "base/text.h"

namespace starwheel {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

Error wrong_type(const Param& param, const Constant& value) {
    Error error{
        fmt::format("{} takes {}, not {}", param.key, accepted_values(param), to_toml(value))};
    if (std::holds_alternative<std::string*>(param.field)) error.hint = "put it in quotes";
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || !std::holds_alternative<double>(value_of(param))) return error;
    const std::string with_point = replace_all(*text, ",", ".");
    if (parse_number(with_point)) {
        error.hint = with_point == *text ? "leave out the quotes"
                                         : "use a decimal point and no thousands separator";
    }
    return error;
}

// Reads one literal as any of the kinds of value.
struct Reader {
    const Param& param;
    const Constant& value;

    [[nodiscard]] Result<double> within_range(double number, bool whole) const {
        if (std::isnan(number)) return wrong_type(param, value);
        const double nearest =
            std::clamp(whole ? std::round(number) : number, param.range.least, param.range.most);
        if (nearest == number) return number;
        Error error = wrong_type(param, value);
        error.hint = "the nearest is " + to_toml(Constant(nearest));
        return error;
    }

    [[nodiscard]] Result<double> number() const {
        const auto* found = std::get_if<double>(&value);
        if (found == nullptr) return wrong_type(param, value);
        return within_range(*found, takes_whole_numbers(param));
    }

    template <class T>
    [[nodiscard]] Result<T> exactly() const {
        if (const auto* found = std::get_if<T>(&value)) return *found;
        return wrong_type(param, value);
    }

    template <class T>
    [[nodiscard]] Result<T> named(Result<T> result) const {
        if (result) return result;
        Error error = result.error();
        error.message = fmt::format("{}: {}", param.key, error.message);
        return error;
    }

    // Sizes and rates have their own notation, of which a bare number is one form.
    template <class T>
    [[nodiscard]] Result<T> parsed(Result<T> (*parse)(std::string_view)) const {
        if (const auto* text = std::get_if<std::string>(&value)) return named(parse(*text));
        if (std::holds_alternative<double>(value)) return named(parse(to_toml(value)));
        return wrong_type(param, value);
    }

    [[nodiscard]] Result<Seconds> seconds() const {
        auto count = std::holds_alternative<std::string>(value) ? parsed(parse_seconds) : number();
        if (count) count = within_range(*count, false);
        if (!count) return count.error();
        return Seconds{*count};
    }

    [[nodiscard]] Result<std::string> text() const {
        auto written = exactly<std::string>();
        if (!written) return written;
        if (const size_t length = count_characters(*written); length > max_text_characters) {
            return Error{fmt::format("{} has at most {} characters, not {}", param.key,
                                     max_text_characters, length)};
        }
        if (param.unit != file_unit) return written;
        // "art\new.png" holds a line break.
        if (printable(*written) != *written)
            return Error{fmt::format("{} has a control character", param.key), backslash_hint};
        return replace_all(*written, "\\", "/");
    }

    [[nodiscard]] Result<Choice> choice() const {
        const auto text = exactly<std::string>();
        if (!text) return text.error();
        for (size_t i = 0; i < param.choices.size(); ++i) {
            if (canonical_name(param.choices[i]) == canonical_name(*text)) return Choice{i};
        }
        return Error{fmt::format("{} cannot be {}", param.key, in_quotes(*text)),
                     suggest(*text, param.choices)};
    }

    [[nodiscard]] Result<Color> color() const {
        const auto text = exactly<std::string>();
        if (!text) return text.error();
        return named(parse_color(*text));
    }

    [[nodiscard]] Result<Colors> colors() const {
        const auto* single = std::get_if<std::string>(&value);
        const auto names = single != nullptr ? split_colors(*single) : exactly<Strings>();
        if (!names) return names.error();
        const auto count = static_cast<double>(names->size());
        if (count < param.range.least || count > param.range.most) {
            return Error{
                fmt::format("{} takes {}, not {}", param.key, accepted_values(param), count)};
        }
        Colors list;
        for (const std::string& name : *names) {
            const auto one = named(parse_color(name));
            if (!one) return one.error();
            list.push_back(*one);
        }
        return list;
    }
};

template <class Stored, class Read>
Failure store(Stored* field, const Result<Read>& read) {
    if (!read) return read.error();
    *field = static_cast<Stored>(*read);
    return std::nullopt;
}

// In the prose of a flag, \n breaks the line, and \\n is a backslash and an n. Other backslashes
// stay as they are. `rewrite` is given the length of each run of backslashes before an n.
template <class Rewrite>
std::string with_escapes_rewritten(std::string_view text, const Rewrite& rewrite) {
    std::string out;
    size_t run = 0;
    for (const char letter : text) {
        if (letter == 'n') {
            out.replace(out.size() - run, run, rewrite(run));
        } else {
            out += letter;
        }
        run = letter == '\\' ? run + 1 : 0;
    }
    return out;
}

std::string prose_from_flag(std::string_view text) {
    return with_escapes_rewritten(
        text, [](size_t run) { return std::string(run / 2, '\\') + (run % 2 == 1 ? '\n' : 'n'); });
}

std::string prose_to_flag(std::string_view text) {
    return with_escapes_rewritten(text,
                                  [](size_t run) { return std::string(2 * run, '\\') + 'n'; });
}

Failure assign_constant(const Param& param, const Constant& value) {
    const auto* const word = std::get_if<std::string>(&value);
    if (param.is_auto != nullptr) {
        *param.is_auto = word != nullptr && canonical_name(*word) == "auto";
        if (*param.is_auto) return std::nullopt;
    }
    const Reader read{param, value};
    return std::visit(
        Overloaded{
            [&](bool* field) { return store(field, read.exactly<bool>()); },
            [&](int64_t* field) { return store(field, read.number()); },
            [&](Seconds* field) { return store(field, read.seconds()); },
            [&](std::string* field) { return store(field, read.text()); },
            [&](Choice* field) { return store(field, read.choice()); },
            [&](Curve<Color>* field) { return store(field, read.color()); },
            [&](Colors* field) { return store(field, read.colors()); },
            [&](Curve<Colors>* field) { return store(field, read.colors()); },
            [&](Size* field) { return store(field, read.parsed(parse_size)); },
            [&](FrameRate* field) { return store(field, read.parsed(parse_frame_rate)); },
            [&](Canvas* field) { return store(field, read.parsed(parse_canvas)); },
            [&](Channels* field) { return store(field, read.parsed(parse_channels)); },
            [&](auto* number) { return store(number, read.number()); },
        },
        param.field);
}

template <class T>
void make_alike(std::vector<T>& /*values*/) {}

// Shorter lists repeat their colours.
void make_alike(std::vector<Colors>& lists) {
    size_t longest = 0;
    for (const Colors& list : lists) longest = std::max(longest, list.size());
    for (Colors& list : lists) {
        const Colors own = std::exchange(list, Colors(longest));
        for (size_t i = 0; i < longest; ++i) list[i] = own[i * own.size() / longest];
    }
}

template <class Field, class T>
Failure store_motion(const Param& param, Field* field, const Motion& motion,
                     Result<T> (*read)(const Reader&)) {
    std::vector<T> values;
    for (const Constant& written : motion.values) {
        const Result<T> value = read({param, written});
        if (!value) return value.error();
        values.push_back(*value);
    }
    make_alike(values);
    if (motion.track.keys.empty()) values.resize(1);
    Track track = motion.track;
    if constexpr (std::is_same_v<T, double>)
        limit_overshoots(track, values, param.range.least, param.range.most);
    *field = Curve<T>(std::move(track), std::move(values));
    return std::nullopt;
}

Failure assign_motion(const Param& param, const Motion& motion) {
    const auto number = +[](const Reader& read) { return read.number(); };
    return std::visit(
        Overloaded{
            [&](Curve<double>* field) { return store_motion(param, field, motion, number); },
            [&](Rate* field) { return store_motion(param, field, motion, number); },
            [&](Curve<Color>* field) {
                return store_motion(
                    param, field, motion, +[](const Reader& read) { return read.color(); });
            },
            [&](Curve<Colors>* field) {
                return store_motion(
                    param, field, motion, +[](const Reader& read) { return read.colors(); });
            },
            [](auto* /*fixed*/) { return Failure{}; },
        },
        param.field);
}

Strings names_of(const Colors& colors) {
    Strings names;
    for (const Color color : colors) names.push_back(to_string(color));
    return names;
}

}  // namespace

Failure assign(const Param& param, const Literal& value, const TimeBase& time_base) {
    if (const auto* constant = std::get_if<Constant>(&value))
        return assign_constant(param, *constant);
    if (!can_move(param)) return cannot_animate(param);
    const auto* wave = std::get_if<Wave>(&value);
    const auto* follower = std::get_if<Follower>(&value);
    const auto motion = wave != nullptr       ? motion_of(*wave, time_base)
                        : follower != nullptr ? motion_of(*follower, time_base)
                                              : motion_of(std::get<Keyframes>(value), time_base);
    if (motion) return assign_motion(param, *motion);
    return Error{fmt::format("{}: {}", param.key, motion.error().message), motion.error().hint};
}

std::string to_flag(const Constant& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* list = std::get_if<Strings>(&value))
        return fmt::format("{}", fmt::join(*list, ","));
    return to_toml(value);
}

std::string to_flag(const Param& param) {
    const std::string text = to_flag(value_of(param));
    return param.editor_hint == EditorHint::prose ? prose_to_flag(text) : text;
}

bool takes_numbers(const Param& param) {
    return std::holds_alternative<double>(value_of(param)) &&
           !std::holds_alternative<FrameRate*>(param.field) &&
           !std::holds_alternative<Canvas*>(param.field);
}

bool takes_whole_numbers(const Param& param) {
    return param.is_count || std::holds_alternative<int64_t*>(param.field);
}

bool takes_colors(const Param& param) {
    return std::holds_alternative<Colors*>(param.field) ||
           std::holds_alternative<Curve<Colors>*>(param.field);
}

bool can_move(const Param& param) {
    return variability(param) != "fixed";
}

Error cannot_animate(const Param& param) {
    return {fmt::format("{} is fixed and cannot be animated: it takes {}", param.key,
                        accepted_values(param)),
            "fade between two layers with opacity instead"};
}

bool is_animated(const Param& param) {
    return std::visit(Overloaded{
                          [](Rate* rate) { return !rate->curve().is_constant(); },
                          []<class T>(Curve<T>* curve) { return !curve->is_constant(); },
                          [](auto* /*fixed*/) { return false; },
                      },
                      param.field);
}

Constant value_of(const Param& param, double time_s) {
    return std::visit(
        Overloaded{
            [](int64_t* field) -> Constant { return static_cast<double>(*field); },
            [](Seconds* field) -> Constant { return field->count; },
            [&](Curve<double>* field) -> Constant { return field->at(time_s); },
            [&](Rate* field) -> Constant { return field->curve().at(time_s); },
            [&](Choice* field) -> Constant { return std::string(param.choices[field->index]); },
            [&](Curve<Color>* field) -> Constant { return to_string(field->at(time_s)); },
            [](Colors* field) -> Constant { return names_of(*field); },
            [&](Curve<Colors>* field) -> Constant { return names_of(field->at(time_s)); },
            [](Size* field) -> Constant { return to_string(*field); },
            [](FrameRate* field) -> Constant {
                if (field->denominator == 1) return field->per_second();
                return to_string(*field);
            },
            [](Canvas* field) -> Constant {
                if (field->grid.width > 0) return to_string(field->grid);
                return static_cast<double>(field->shorter_side);
            },
            [](Channels* field) -> Constant { return to_string(*field); },
            [](auto* plain) -> Constant { return *plain; },
        },
        param.field);
}

Constant constant_from_flag(const Param& param, std::string_view text) {
    if (param.editor_hint == EditorHint::prose) return prose_from_flag(text);
    if (std::holds_alternative<std::string*>(param.field) ||
        std::holds_alternative<Curve<Color>*>(param.field)) {
        return std::string(text);
    }
    if (takes_colors(param)) {
        const Strings list = split_colors(text);
        return list.size() == 1 ? Constant(list.front()) : list;
    }
    if (const auto number = parse_number(text)) return *number;
    const std::string word = canonical_name(text);
    if (word == "true" || word == "false") return word == "true";
    return std::string(text);
}

std::string accepted_values(const Param& param) {
    const std::string range = fmt::format("{} to {}", param.range.least, param.range.most);
    return std::visit(
        Overloaded{
            [](bool*) -> std::string { return "true or false"; },
            [](std::string*) -> std::string { return "text"; },
            [&](Choice*) { return fmt::format("\"{}\"", fmt::join(param.choices, "\" or \"")); },
            [](Curve<Color>*) -> std::string { return "a colour"; },
            [&](Colors*) { return fmt::format("a list of up to {} colours", param.range.most); },
            [&](Curve<Colors>*) { return "a list of " + range + " colours"; },
            [](Size*) -> std::string { return "\"WIDTHxHEIGHT\" or a size's name"; },
            [](FrameRate*) -> std::string { return "a number, or a ratio such as \"30000/1001\""; },
            [](Canvas*) -> std::string { return "a number or \"WIDTHxHEIGHT\""; },
            [](Channels*) -> std::string { return "any of the letters r, g and b"; },
            [&](auto*) {
                return (takes_whole_numbers(param) ? "a whole number from " : "a number from ") +
                       range + (param.is_auto != nullptr ? R"(, or "auto")" : "");
            },
        },
        param.field);
}

std::string_view variability(const Param& param) {
    return std::visit(Overloaded{
                          [](Rate*) { return "rate"; },
                          []<class T>(Curve<T>*) { return "animatable"; },
                          [](auto*) { return "fixed"; },
                      },
                      param.field);
}

Params joined(std::initializer_list<Params> parts) {
    Params all;
    for (const Params& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

const Param* find_param(const Params& params, std::string_view key) {
    const std::string wanted = canonical_name(key);
    const auto found = std::find_if(params.begin(), params.end(),
                                    [&](const Param& param) { return param.key == wanted; });
    return found == params.end() ? nullptr : &*found;
}

std::vector<std::string_view> keys_of(const Params& params) {
    std::vector<std::string_view> keys;
    for (const Param& param : params) keys.push_back(param.key);
    return keys;
}

}  // namespace starwheel
