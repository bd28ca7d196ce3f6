starwheel_library(live
    SOURCES clock.cpp document_file.cpp keys.cpp playback.cpp player_session.cpp sound_follower.cpp
    USES starwheel_assets starwheel_export)
