#include "assets/pictures/svg_limits.h"

#include <fmt/format.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <libxml/parser.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "assets/stored_picture.h"
#include "base/text.h"

namespace starwheel {
namespace {

constexpr int max_depth = 100;
constexpr double max_elements = 200'000;
constexpr double max_filter_steps = 2'000;
constexpr double max_expanded_bytes = 100e6;
// Each selector of a style sheet is tried on each element.
constexpr double max_style_matches = 5e8;
// librsvg keeps every picture that it has decoded.
constexpr size_t max_embedded_pixels = size_t{8192} * 8192;
// librsvg 2.54 aborts the program on a larger one.
constexpr double max_matrix_values = 400;
// An SVG in an SVG counts as this much nesting.
constexpr int embedding_depth = 20;

std::string_view xml_text(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

// Frees what libxml2 returned.
std::string taken(xmlChar* text) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> owner(text, xmlFree);
    return std::string(xml_text(text));
}

std::string attribute(xmlNode* element, const char* name) {
    return taken(xmlGetProp(element, reinterpret_cast<const xmlChar*>(name)));
}

std::string attribute_value(const xmlAttr* own) {
    return taken(xmlNodeListGetString(own->doc, own->children, 1));
}

// The runs of characters that may be an element's name, a class or an id.
std::vector<std::string> names_in(std::string_view text) {
    std::vector<std::string> names;
    for (size_t at = 0; at < text.size();) {
        const size_t end = std::min(text.find_first_of(" \t\r\n.#,>+~:()[]='\"", at), text.size());
        if (end > at) names.emplace_back(text.substr(at, end - at));
        at = end + 1;
    }
    return names;
}

// The id of each `url(#id)`.
std::vector<std::string> linked_ids(std::string_view css) {
    std::vector<std::string> ids;
    for (size_t at = css.find("url("); at != std::string_view::npos; at = css.find("url(", at)) {
        const size_t from = std::min(css.find_first_not_of(" \t\r\n'\"#", at + 4), css.size());
        at = std::min(css.find_first_of(" \t\r\n'\")", from), css.size());
        ids.emplace_back(css.substr(from, at - from));
    }
    return ids;
}

size_t occurrences(std::string_view text, std::string_view part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

// What an attribute or a rule adds to the element that it applies to.
struct SvgStyle {
    std::vector<std::string> ids;
    size_t filter_functions = 0;

    explicit SvgStyle(std::string_view css) : ids(linked_ids(css)) {
        if (css.find('(') == std::string_view::npos) return;
        for (const char* name : {"blur(", "brightness(", "contrast(", "drop-shadow(", "grayscale(",
                                 "hue-rotate(", "invert(", "opacity(", "saturate(", "sepia("})
            filter_functions += occurrences(css, name);
    }
};

// About one for every two runs of digits.
double vertices_in(std::string_view path) {
    double runs = 0;
    for (size_t i = 0; i < path.size(); ++i) {
        if (g_ascii_isdigit(path[i]) && (i == 0 || !g_ascii_isdigit(path[i - 1]))) ++runs;
    }
    return runs / 2;
}

// `order` has the matrix's columns, and its rows if they differ.
double matrix_values(const std::string& order) {
    const std::string sides = replace_all(order, ",", " ");
    char* rest = nullptr;
    const double columns = g_ascii_strtod(sides.c_str(), &rest);
    const double rows = g_ascii_strtod(rest, nullptr);
    return columns * (rows > 0 ? rows : columns);
}

std::string data_of(const std::string& url) {
    const size_t comma = std::min(url.find(','), url.size() - 1);
    const std::unique_ptr<char, decltype(&g_free)> data(
        g_uri_unescape_string(&url[comma + 1], nullptr), g_free);
    if (!data) return url.substr(comma + 1);
    if (!url.substr(0, comma).ends_with("base64")) return data.get();
    gsize length = 0;
    if (std::string_view(data.get()).size() > 1) g_base64_decode_inplace(data.get(), &length);
    return {data.get(), length};
}

// From its header alone. It has no area if the bytes are no picture.
Size embedded_size(std::string_view bytes) {
    Size size;
    const std::unique_ptr<GdkPixbufLoader, decltype(&g_object_unref)> loader(
        gdk_pixbuf_loader_new(), g_object_unref);
    const auto note_size = +[](GdkPixbufLoader* own, int width, int height, Size* found) {
        *found = {width, height};
        gdk_pixbuf_loader_set_size(own, 0, 0);  // Ends the decoding.
    };
    g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(note_size), &size);
    gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()),
                            bytes.size(), nullptr);
    gdk_pixbuf_loader_close(loader.get(), nullptr);
    return size;
}

// What drawing a node takes, with everything that it holds or refers to.
struct SvgWork {
    int depth = 0;
    double elements = 0;
    double filter_steps = 0;
    double bytes = 0;
    double vertices = 0;

    void add(const SvgWork& part, double copies = 1) {
        depth = std::max(depth, part.depth);
        elements += copies * part.elements;
        filter_steps += copies * part.filter_steps;
        bytes += copies * part.bytes;
        vertices += copies * part.vertices;
    }
};

Error too_deep() {
    return {fmt::format("its elements nest or refer to each other more than {} deep", max_depth)};
}

Failure check_work(const SvgWork& work) {
    if (work.depth > max_depth) return too_deep();
    const auto over = [](double most, std::string_view what) {
        return Error{fmt::format("it draws more than {:.0f} {}, counting each copy", most, what),
                     "export it as a PNG"};
    };
    if (work.elements > max_elements) return over(max_elements, "elements");
    if (work.filter_steps > max_filter_steps) return over(max_filter_steps, "filter steps");
    if (work.bytes > max_expanded_bytes) return over(max_expanded_bytes / 1e6, "MB");
    return std::nullopt;
}

// The walk recurses no deeper than `max_depth`.
// NOLINTBEGIN(misc-no-recursion)
class SvgWorkMeter {
public:
    static Result<SvgWork> measure(std::string_view file, int depth, size_t& embedded_pixels) {
        const std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> parser(
            xmlNewParserCtxt(), xmlFreeParserCtxt);
        // Without XML_PARSE_NOENT and XML_PARSE_DTDLOAD, no other file is opened.
        const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
            xmlCtxtReadMemory(parser.get(), file.data(), static_cast<int>(file.size()), nullptr,
                              nullptr, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING),
            xmlFreeDoc);
        if (!document) {
            const xmlError* const error = xmlCtxtGetLastError(parser.get());
            if (error == nullptr || error->message == nullptr) return damaged("it is not XML");
            if (std::string_view(error->message).starts_with("Excessive depth")) return too_deep();
            return damaged(
                fmt::format("line {}: {}", error->line, split(error->message, '\n').front()));
        }
        xmlNode* const root = xmlDocGetRootElement(document.get());
        if (xml_text(root->name) != "svg")
            return Error{fmt::format("it begins with {} where \"svg\" should be",
                                     in_quotes(xml_text(root->name)))};
        SvgWorkMeter meter(embedded_pixels);
        meter.index(root);
        if (meter.selectors_ * meter.elements_ > max_style_matches) {
            return Error{fmt::format("it has {:.0f} style rules for {:.0f} elements, and the two "
                                     "multiplied are at most {:.0f} million",
                                     meter.selectors_, meter.elements_, max_style_matches / 1e6),
                         "export it as a PNG"};
        }
        return meter.work_of(root, depth);
    }

private:
    explicit SvgWorkMeter(size_t& embedded_pixels) : embedded_pixels_(embedded_pixels) {}

    void index(xmlNode* element) {
        ++elements_;
        by_id_.emplace(attribute(element, "id"), element);
        if (xml_text(element->name) == "style") index_rules(taken(xmlNodeGetContent(element)));
        for (xmlNode* child = xmlFirstElementChild(element); child != nullptr;
             child = xmlNextElementSibling(child))
            index(child);
    }

    // A rule is taken to apply to whatever has any name that its selector mentions.
    void index_rules(const std::string& sheet) {
        for (const std::string_view rule : split(sheet, '}')) {
            const std::string_view selectors = rule.substr(0, rule.find('{'));
            if (selectors.size() == rule.size()) continue;
            SvgStyle style(rule);
            selectors_ +=
                static_cast<double>(std::max(1 + occurrences(selectors, ","), style.ids.size()));
            if (style.ids.empty() && style.filter_functions == 0) continue;
            for (const std::string& name : names_in(selectors))
                rules_by_name_[name].insert(rules_.size());
            rules_.push_back(std::move(style));
        }
    }

    // Null if there is none. A gradient is paint, and draws no elements.
    [[nodiscard]] xmlNode* drawn_element(const std::string& id) const {
        const auto found = by_id_.find(id);
        return id.empty() || found == by_id_.end() ||
                       xml_text(found->second->name).ends_with("Gradient")
                   ? nullptr
                   : found->second;
    }

    // Its children, and what it copies.
    [[nodiscard]] std::vector<xmlNode*> parts_of(xmlNode* node) const {
        std::vector<xmlNode*> parts;
        // An entity's reference has one child, whose siblings are the other declarations.
        for (xmlNode* child = node->children; child != nullptr;
             child = node->type == XML_ENTITY_REF_NODE ? nullptr : child->next)
            parts.push_back(child);
        if (node->type != XML_ELEMENT_NODE) return parts;
        for (xmlAttr* own = node->properties; own != nullptr; own = own->next) {
            if (xml_text(own->name) != "href") continue;
            const std::string url = attribute_value(own);
            if (xmlNode* const copied =
                    url.starts_with('#') ? drawn_element(url.substr(1)) : nullptr)
                parts.push_back(copied);
        }
        return parts;
    }

    // The masks, filters, patterns and markers that its attributes and the style sheets name.
    std::vector<xmlNode*> links_of(xmlNode* element, SvgWork& work) const {
        std::vector<xmlNode*> links;
        const auto apply = [&](const SvgStyle& style) {
            work.filter_steps += static_cast<double>(style.filter_functions);
            for (const std::string& id : style.ids) {
                if (xmlNode* const linked = drawn_element(id)) links.push_back(linked);
            }
        };
        for (xmlAttr* own = element->properties; own != nullptr; own = own->next) {
            const std::string value = attribute_value(own);
            work.bytes += static_cast<double>(value.size());
            if (xml_text(own->name) == "d" || xml_text(own->name) == "points")
                work.vertices += vertices_in(value);
            apply(SvgStyle(value));
        }
        const std::vector<std::string> names =
            names_in(fmt::format("* {} {} {}", xml_text(element->name), attribute(element, "id"),
                                 attribute(element, "class")));
        std::set<size_t> rules;
        for (const std::string& name : std::set(names.begin(), names.end())) {
            if (const auto found = rules_by_name_.find(name); found != rules_by_name_.end())
                rules.insert(found->second.begin(), found->second.end());
        }
        for (const size_t rule : rules) apply(rules_[rule]);
        return links;
    }

    Result<SvgWork> embedded_work(const std::string& url, int depth) {
        if (!url.starts_with("data:")) return SvgWork{};
        const std::string data = data_of(url);
        if (data.find("<svg") < 4096) {
            auto work = measure(data, depth + embedding_depth, embedded_pixels_);
            if (work) work->depth += embedding_depth;
            return work;
        }
        const Size size = embedded_size(data);
        if (auto failure = check_bitmap_size(size))
            return Error{"of a picture inside it, " + failure->message};
        embedded_pixels_ += size.area();
        if (embedded_pixels_ <= max_embedded_pixels) return SvgWork{};
        return Error{fmt::format("the pictures inside it have more than {} million pixels in all",
                                 max_embedded_pixels / 1'000'000),
                     "export it as a PNG"};
    }

    // Without its parts and links.
    Result<SvgWork> own_work(xmlNode* element, int depth) {
        auto work = embedded_work(attribute(element, "href"), depth);
        if (!work) return work;
        ++work->elements;
        if (!xml_text(element->name).starts_with("fe")) return work;
        if (matrix_values(attribute(element, "order")) > max_matrix_values)
            return Error{fmt::format("a filter's matrix has at most {} values", max_matrix_values)};
        // Each octave of noise is a pass of its own.
        work->filter_steps +=
            std::max(1.0, g_ascii_strtod(attribute(element, "numOctaves").c_str(), nullptr));
        return work;
    }

    Result<SvgWork> work_of(xmlNode* node, int depth) {
        if (node->type == XML_TEXT_NODE)
            return SvgWork{.bytes = static_cast<double>(xml_text(node->content).size())};
        // A node that is still being measured counts as nothing, since librsvg cuts such a cycle.
        if (const auto [known, is_new] = known_.try_emplace(node); !is_new) return known->second;
        if (depth > max_depth) return too_deep();
        SvgWork work;
        std::vector<xmlNode*> links;
        if (node->type == XML_ELEMENT_NODE) {
            auto own = own_work(node, depth);
            if (!own) return own;
            work = *own;
            links = links_of(node, work);
        }
        for (xmlNode* const part : parts_of(node)) {
            auto more = work_of(part, depth + 1);
            if (!more) return more;
            work.add(*more);
        }
        const SvgWork content = work;
        for (xmlNode* const link : links) {
            auto more = work_of(link, depth + 1);
            if (!more) return more;
            // All that it holds inherits these two: each shape its pattern, each vertex its marker.
            const std::string_view kind = xml_text(link->name);
            work.add(*more, kind == "pattern"  ? content.elements
                            : kind == "marker" ? content.elements + content.vertices
                                               : 1);
        }
        ++work.depth;
        if (auto failure = check_work(work)) return *failure;
        return known_[node] = work;
    }

    size_t& embedded_pixels_;  // Of the whole file, with any SVG inside it.
    double elements_ = 0;
    double selectors_ = 0;
    std::map<std::string, xmlNode*> by_id_;
    std::vector<SvgStyle> rules_;
    std::map<std::string, std::set<size_t>> rules_by_name_;
    std::unordered_map<const xmlNode*, SvgWork> known_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Failure check_svg_limits(std::string_view file) {
    size_t embedded_pixels = 0;
    const auto work = SvgWorkMeter::measure(file, 1, embedded_pixels);
    return work ? Failure{} : work.error();
}

}  // namespace starwheel
