#include "scene/toml_values.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {
namespace {

std::optional<Constant> constant_of(const toml::node& node) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    if (!node.is_array()) return std::nullopt;
    Strings items;
    for (const toml::node& item : *node.as_array()) {
        if (!item.is_string()) return std::nullopt;
        items.push_back(item.as_string()->get());
    }
    return items;
}

// Reads the fields of a keyframe, a wave or a follower, and keeps the first fault.
class Fields {
public:
    // The first `needed` keys must be there.
    Fields(const toml::table& table, std::string_view owner, std::span<const std::string_view> keys,
           size_t needed)
        : keys_(keys), values_(keys.size()) {
        if (!table.is_inline())
            fail({fmt::format("{} is written in braces", owner),
                  "put it on the parameter's own line"});
        for (const auto& [key, node] : table) {
            const size_t index = index_of(key.str(), keys);
            if (index == keys.size()) {
                fail({fmt::format("{} has no {}", owner, in_quotes(key.str())),
                      suggest(key.str(), keys)});
            } else if (!(values_[index] = constant_of(node))) {
                fail({fmt::format("the {} of {} must be a plain value", keys[index], owner)});
            }
        }
        for (size_t i = 0; i < needed; ++i) {
            if (!values_[i]) fail({fmt::format("{} needs {}", owner, in_quotes(keys[i]))});
        }
    }

    void read(size_t index, Constant& value) const { value = values_[index].value_or(value); }

    void read(size_t index, Moment& moment) {
        if (!values_[index]) return;
        const auto parsed = parse_moment(text(index));
        parsed ? void(moment = *parsed) : fail(parsed.error());
    }

    void read(size_t index, double& number) {
        const auto parsed = values_[index] ? parse_number(text(index)) : number;
        parsed ? void(number = *parsed) : fail({fmt::format("{} takes a number", keys_[index])});
    }

    template <class Enum>
    void read(size_t index, Enum& choice, std::span<const std::string_view> names) {
        if (!values_[index]) return;
        const size_t found = index_of(text(index), names);
        choice = static_cast<Enum>(found);
        if (found == names.size())
            fail({fmt::format("{} cannot be {}", keys_[index], in_quotes(text(index))),
                  suggest(text(index), names)});
    }

    Failure failure;

private:
    static size_t index_of(std::string_view name, std::span<const std::string_view> names) {
        return static_cast<size_t>(std::find(names.begin(), names.end(), canonical_name(name)) -
                                   names.begin());
    }

    [[nodiscard]] std::string text(size_t index) const {
        const auto* string = std::get_if<std::string>(&*values_[index]);
        return string != nullptr ? *string : to_toml(*values_[index]);
    }

    void fail(Error error) {
        if (!failure) failure = std::move(error);
    }

    std::span<const std::string_view> keys_;
    std::vector<std::optional<Constant>> values_;
};

Result<Literal> wave_of(const toml::table& table) {
    static constexpr std::string_view keys[] = {"wave", "from", "to", "period", "phase"};
    Fields fields(table, "a wave", keys, 3);
    Wave wave;
    fields.read(0, wave.shape, wave_names);
    fields.read(1, wave.from);
    fields.read(2, wave.to);
    fields.read(3, wave.period);
    fields.read(4, wave.phase);
    if (fields.failure) return *fields.failure;
    return Literal(wave);
}

Result<Literal> follower_of(const toml::table& table) {
    static constexpr std::string_view keys[] = {"audio", "from", "to", "attack", "release"};
    Fields fields(table, "a value that follows audio", keys, 3);
    Follower follower;
    fields.read(0, follower.feature, sound_feature_names);
    fields.read(1, follower.from);
    fields.read(2, follower.to);
    fields.read(3, follower.attack);
    fields.read(4, follower.release);
    if (fields.failure) return *fields.failure;
    return Literal(follower);
}

bool names_audio(const toml::table& table) {
    for (const auto& [key, node] : table) {
        if (canonical_name(key.str()) == "audio") return true;
    }
    return false;
}

Result<Literal> keyframes_of(const toml::array& tables) {
    static constexpr std::string_view keys[] = {"at", "value", "ease"};
    Keyframes keyframes;
    for (const toml::node& table : tables) {
        Fields fields(*table.as_table(), fmt::format("keyframe {}", keyframes.size() + 1), keys, 2);
        Keyframe& keyframe = keyframes.emplace_back();
        fields.read(0, keyframe.at);
        fields.read(1, keyframe.value);
        fields.read(2, keyframe.ease, ease_names);
        if (fields.failure) return *fields.failure;
    }
    return Literal(keyframes);
}

}  // namespace

Result<Literal> literal_of(const toml::node& node) {
    if (const toml::table* const table = node.as_table())
        return names_audio(*table) ? follower_of(*table) : wave_of(*table);
    if (node.is_array_of_tables()) return keyframes_of(*node.as_array());
    if (const auto constant = constant_of(node)) return Literal(*constant);
    return Error{};
}

}  // namespace starwheel
