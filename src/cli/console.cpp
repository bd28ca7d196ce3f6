#include "cli/console.h"

#include "base/text.h"
#include "platform/standard_streams.h"

namespace starwheel {

Failure print_data(std::string_view text) {
    const std::error_code error = write_standard_stream(StandardStream::output, text);
    if (!error) return std::nullopt;
    return Error{
        "cannot write here: " + error.message(), "", {"standard output"}, ErrorCode::failed};
}

void print_message(std::string_view text) {
    write_standard_stream(StandardStream::error, text);
}

void print_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) print_message("note: " + printable(note) + '\n');
}

}  // namespace starwheel
