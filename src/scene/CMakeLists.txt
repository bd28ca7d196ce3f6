starwheel_library(scene
    SOURCES color_groups.cpp edit.cpp layer_edit.cpp override.cpp palette.cpp palette_map.cpp
            presets.cpp read.cpp reference.cpp scene.cpp
            scene_document.cpp schema.cpp shared_camera.cpp source_map.cpp splice.cpp
            timing.cpp toml_hints.cpp toml_values.cpp work.cpp
    USES starwheel_effects
    USES_PRIVATELY starwheel_presets starwheel_toml)
