starwheel_library(terminal
    SOURCES canvas.cpp painter.cpp player.cpp tty.cpp
    USES starwheel_live)
