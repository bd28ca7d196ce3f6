"""Plays a baked table on an emulated 68000, through a pair of routines from retro/.

Usage: st_machine.py ROUTINES.s stars|bubbles TABLE.json FRAMES
Writes each frame's screen to standard output, as 64,000 palette indices.
"""
import json
import subprocess
import sys
from pathlib import Path

from unicorn import UC_ARCH_M68K, UC_MODE_BIG_ENDIAN, Uc
from unicorn import m68k_const as m68k

CODE, RETURN, STACK, TABLE = 0x1000, 0x2000, 0x4000, 0x100000
SCREEN_BYTES = 32000
SCREEN = 0x20000 - SCREEN_BYTES  # Memory ends with the screen, so that an overrun faults.
# Each bit of a byte, moved to a byte of its own.
SPREAD = [bytes(byte >> bit & 1 for bit in range(7, -1, -1)) for byte in range(256)]


def assemble(source: str) -> tuple[bytes, dict[str, int]]:
    """Returns the code, and the offset of each label."""
    subprocess.run(["m68k-linux-gnu-as", "--mri", "-m68000", "-o", "st.o", source], check=True)
    subprocess.run(["m68k-linux-gnu-objcopy", "-O", "binary", "st.o", "st.code"], check=True)
    symbols = subprocess.check_output(["m68k-linux-gnu-nm", "st.o"], text=True).splitlines()
    labels = {name: int(value, 16) for value, _, name in map(str.split, symbols)}
    return Path("st.code").read_bytes(), labels


def indices_of(screen: bytes) -> bytes:
    pixels = 0
    for plane in range(4):
        words = bytearray(SCREEN_BYTES // 4)
        words[0::2], words[1::2] = screen[2 * plane::8], screen[2 * plane + 1::8]
        pixels |= int.from_bytes(b"".join(map(SPREAD.__getitem__, words)), "big") << plane
    return pixels.to_bytes(2 * SCREEN_BYTES, "big")


def play(source: str, kind: str, table_path: str, frames: int) -> None:
    code, labels = assemble(source)
    table = json.loads(Path(table_path).read_text())
    cpu = Uc(UC_ARCH_M68K, UC_MODE_BIG_ENDIAN)
    cpu.ctl_set_cpu_model(m68k.UC_CPU_M68K_M68000)
    cpu.mem_map(0, SCREEN + SCREEN_BYTES)
    cpu.mem_map(TABLE, 0x100000)
    cpu.mem_write(CODE, code)
    cpu.mem_write(TABLE, bytes(table["table"]))
    cpu.mem_write(STACK, RETURN.to_bytes(4, "big"))

    def call(routine: str, frame: int) -> None:
        records = TABLE + frame % table["frames"] * table["frame_bytes"]
        cpu.reg_write(m68k.UC_M68K_REG_SR, 0)
        cpu.reg_write(m68k.UC_M68K_REG_A0, records)
        cpu.reg_write(m68k.UC_M68K_REG_A1, SCREEN)
        cpu.reg_write(m68k.UC_M68K_REG_A2, TABLE + table.get("sprites_at", 0))
        cpu.reg_write(m68k.UC_M68K_REG_A7, STACK)
        cpu.reg_write(m68k.UC_M68K_REG_D0, table["count"] - 1)
        cpu.emu_start(CODE + labels[f"{routine}_{kind}"], RETURN)
        assert cpu.reg_read(m68k.UC_M68K_REG_A0) == records + table["frame_bytes"]

    for frame in range(frames):
        call("erase", frame - 1)
        call("draw", frame)
        sys.stdout.buffer.write(indices_of(bytes(cpu.mem_read(SCREEN, SCREEN_BYTES))))


if __name__ == "__main__":
    play(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]))
