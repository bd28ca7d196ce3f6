starwheel_library(audio
    SOURCES beats.cpp envelope.cpp fft.cpp kick_network.cpp kick_weights.cpp kicks.cpp levels.cpp live_beats.cpp live_sound.cpp
            recording.cpp spectrum.cpp tempo.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_eigen)
