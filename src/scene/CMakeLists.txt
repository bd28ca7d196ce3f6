starwheel_library(scene
    SOURCES edit.cpp layer_edit.cpp presets.cpp read.cpp reference.cpp scene.cpp
            scene_document.cpp schema.cpp shared_camera.cpp source_map.cpp splice.cpp
            timing.cpp toml_hints.cpp toml_values.cpp work.cpp
    USES starwheel_effects
    USES_PRIVATELY starwheel_presets starwheel_toml)
