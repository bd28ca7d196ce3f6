#include "cli/console.h"
#include "cli/open_window.h"
#include "cli/program.h"
#include "platform/standard_streams.h"

int main(int argc, char** argv) {
    using namespace starwheel;
    remember_arguments(argv);
    return run_program(program_arguments(argc, argv), print_message);
}
