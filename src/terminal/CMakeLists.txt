starwheel_library(terminal
    SOURCES ansi_encoder.cpp canvas.cpp player.cpp tty.cpp
    USES starwheel_live)
