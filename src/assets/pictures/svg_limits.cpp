#include "assets/pictures/svg_limits.h"

#include <fmt/format.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <libxml/parser.h>

#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>

#include "assets/stored_picture.h"
#include "base/text.h"

namespace starwheel {
namespace {

constexpr int max_depth = 100;
constexpr double max_elements = 200'000;
constexpr double max_filter_steps = 2'000;
constexpr double max_expanded_bytes = 100e6;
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

    void add(const SvgWork& part) {
        depth = std::max(depth, part.depth);
        elements += part.elements;
        filter_steps += part.filter_steps;
        bytes += part.bytes;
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
    static Result<SvgWork> measure(std::string_view file, int depth) {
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
        SvgWorkMeter meter;
        meter.index(root);
        return meter.work_of(root, depth);
    }

private:
    void index(xmlNode* element) {
        by_id_.emplace(attribute(element, "id"), element);
        if (xml_text(element->name) == "style") index_rules(taken(xmlNodeGetContent(element)));
        for (xmlNode* child = xmlFirstElementChild(element); child != nullptr;
             child = xmlNextElementSibling(child))
            index(child);
    }

    // A rule is taken to apply to whatever has any name that its selector mentions.
    void index_rules(const std::string& sheet) {
        for (const std::string_view rule : split(sheet, '}')) {
            const std::vector<std::string> ids = linked_ids(rule);
            if (ids.empty()) continue;
            for (const std::string& name : names_in(rule.substr(0, rule.find('{'))))
                links_by_selector_[name].insert(links_by_selector_[name].end(), ids.begin(),
                                                ids.end());
        }
    }

    // Its children, and what its attributes and the style sheets make it refer to.
    std::vector<xmlNode*> parts_of(xmlNode* node, SvgWork& work) const {
        std::vector<xmlNode*> parts;
        // An entity's reference has one child, whose siblings are the other declarations.
        for (xmlNode* child = node->children; child != nullptr;
             child = node->type == XML_ENTITY_REF_NODE ? nullptr : child->next)
            parts.push_back(child);
        if (node->type != XML_ELEMENT_NODE) return parts;
        const auto refer = [&](const std::vector<std::string>& ids) {
            for (const std::string& id : ids) {
                const auto found = by_id_.find(id);
                // A gradient is paint, and draws no elements.
                if (!id.empty() && found != by_id_.end() &&
                    !xml_text(found->second->name).ends_with("Gradient"))
                    parts.push_back(found->second);
            }
        };
        for (xmlAttr* own = node->properties; own != nullptr; own = own->next) {
            const std::string value = taken(xmlNodeListGetString(node->doc, own->children, 1));
            work.bytes += static_cast<double>(value.size());
            refer(linked_ids(value));
            if (xml_text(own->name) == "href" && value.starts_with('#')) refer({value.substr(1)});
        }
        for (const std::string& name :
             names_in(fmt::format("* {} {} {}", xml_text(node->name), attribute(node, "id"),
                                  attribute(node, "class")))) {
            if (const auto found = links_by_selector_.find(name); found != links_by_selector_.end())
                refer(found->second);
        }
        return parts;
    }

    static Result<SvgWork> embedded_work(const std::string& url, int depth) {
        if (!url.starts_with("data:")) return SvgWork{};
        const std::string data = data_of(url);
        if (data.find("<svg") < 4096) {
            auto work = measure(data, depth + embedding_depth);
            if (work) work->depth += embedding_depth;
            return work;
        }
        if (auto failure = check_bitmap_size(embedded_size(data)))
            return Error{"of a picture inside it, " + failure->message};
        return SvgWork{};
    }

    Result<SvgWork> work_of(xmlNode* node, int depth) {
        if (node->type == XML_TEXT_NODE)
            return SvgWork{.bytes = static_cast<double>(xml_text(node->content).size())};
        // A node that is still being measured counts as nothing, since librsvg cuts such a cycle.
        if (const auto [known, is_new] = known_.try_emplace(node); !is_new) return known->second;
        if (depth > max_depth) return too_deep();
        SvgWork work;
        if (node->type == XML_ELEMENT_NODE) {
            auto embedded = embedded_work(attribute(node, "href"), depth);
            if (!embedded) return embedded;
            work = *embedded;
            ++work.elements;
            // Each octave of noise is a pass of its own.
            if (xml_text(node->name).starts_with("fe"))
                work.filter_steps +=
                    std::max(1.0, g_ascii_strtod(attribute(node, "numOctaves").c_str(), nullptr));
        }
        for (xmlNode* const part : parts_of(node, work)) {
            auto more = work_of(part, depth + 1);
            if (!more) return more;
            work.add(*more);
        }
        ++work.depth;
        if (auto failure = check_work(work)) return *failure;
        return known_[node] = work;
    }

    std::map<std::string, xmlNode*> by_id_;
    std::map<std::string, std::vector<std::string>> links_by_selector_;
    std::unordered_map<const xmlNode*, SvgWork> known_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Failure check_svg_limits(std::string_view file) {
    const auto work = SvgWorkMeter::measure(file, 1);
    return work ? Failure{} : work.error();
}

}  // namespace starwheel
