starwheel_library(effects
    SOURCES cycle.cpp effect.cpp gradient.cpp image.cpp lens.cpp defocused_texture.cpp star_emitter.cpp star_style.cpp texture.cpp
            motion_history.cpp
            nebula/clouds.cpp nebula/gas.cpp nebula/nebula.cpp
            nebula3d/animation.cpp nebula3d/cloud_frame.cpp nebula3d/nebula3d.cpp nebula3d/noise_tile.cpp
            text/animation.cpp text/blur.cpp text/dilate.cpp text/masks.cpp text/paint.cpp
            text/pixel_font.cpp text/pixel_glyphs.cpp text/sizing.cpp text/text.cpp
            classic/asphyxia.cpp classic/k29.cpp classic/k29_pascal.cpp classic/mac.cpp
            classic/outlaw.cpp
            galaxy/animation.cpp galaxy/disc_maps.cpp galaxy/galaxy.cpp galaxy/glow.cpp
            galaxy/stars.cpp
            polar/animation.cpp polar/atari.cpp polar/paths.cpp polar/polar.cpp
            sky/map_animation.cpp sky/planet.cpp sky/planet_painter.cpp sky/planet_surface.cpp
            sky/milky_way.cpp sky/sky.cpp sky/sky_map.cpp sky/sky_painter.cpp
            spiral/field.cpp spiral/gradient.cpp spiral/lit_animation.cpp spiral/lit_shader.cpp
            spiral/spiral.cpp cloud_table.cpp fiber_table.cpp
            text/clock_typeface.cpp text/countdown.cpp wipe/shader.cpp wipe/wipe.cpp
            wormhole/shader.cpp wormhole/wormhole.cpp
            starfield/animation.cpp starfield/camera.cpp starfield/camera_path.cpp starfield/cell_grid.cpp
            starfield/starfield.cpp starfield/visible_cells.cpp starfield/cell_layout.cpp
            billboard/animation.cpp billboard/keys.cpp billboard/mip_chain.cpp billboard/painter.cpp
            billboard/path.cpp billboard/pose.cpp image_billboard.cpp
            text/crawl.cpp text/letter_case.cpp text/paragraphs.cpp text/text_billboard.cpp
    USES starwheel_base
    USES_PRIVATELY starwheel_hwy)
