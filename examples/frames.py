#!/usr/bin/env python3
"""Writes one loop of a scene as raw RGBA frames, with nothing but ctypes.

    frames.py warp 640 360 30 | ffplay -f rawvideo -pixel_format rgba -s 640x360 -framerate 30 -
"""

import argparse
import sys
from collections.abc import Iterator
from ctypes import (CDLL, POINTER, Structure, byref, c_char_p, c_double, c_int, c_ssize_t,
                    c_void_p, addressof, create_string_buffer)
from typing import Any


class Error(Structure):
    _fields_ = [("code", c_int), ("message", c_char_p)]  # The fields after these are not needed.


class Info(Structure):
    _fields_ = [("width", c_int), ("height", c_int), ("frames_per_second", c_double),
                ("loop_seconds", c_double)]


class Buffer(Structure):
    _fields_ = [("pixels", c_void_p), ("width", c_int), ("height", c_int), ("stride", c_ssize_t),
                ("format", c_int)]


class StarwheelError(Exception):
    pass


library = CDLL("libstarwheel.so.0")
library.starwheel_renderer_info.restype = POINTER(Info)


def call(function: Any, *arguments: object) -> None:
    """Calls a function that can fail, and raises its error."""
    function.restype = POINTER(Error)
    if error := function(*arguments):
        message = error.contents.message.decode(errors="replace")
        library.starwheel_error_free(error)
        raise StarwheelError(message)


def frames(name: str, width: int, height: int, fps: float) -> Iterator[bytes]:
    scene, renderer = c_void_p(), c_void_p()
    try:
        call(library.starwheel_scene_open, name.encode(), byref(scene))
        call(library.starwheel_renderer_new, scene, None, byref(renderer))
        seconds = library.starwheel_renderer_info(renderer).contents.loop_seconds or 8
        pixels = create_string_buffer(4 * width * height)
        buffer = Buffer(addressof(pixels), width, height)
        for frame in range(round(seconds * fps)):
            call(library.starwheel_draw, renderer, c_double(frame / fps), byref(buffer))
            yield pixels.raw
    finally:
        library.starwheel_renderer_free(renderer)
        library.starwheel_scene_free(scene)


def main() -> None:
    parser = argparse.ArgumentParser(description="Writes one loop as raw RGBA frames.")
    for name, kind in ("scene", str), ("width", int), ("height", int), ("fps", float):
        parser.add_argument(name, type=kind)
    given = parser.parse_args()
    try:
        sys.stdout.buffer.writelines(frames(given.scene, given.width, given.height, given.fps))
    except StarwheelError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
