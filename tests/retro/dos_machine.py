"""Runs a .com file on an emulated PC, which has just the BIOS and the VGA that it needs.

Usage: dos_machine.py PROGRAM.com FRAMES [KEY...]
A key is a character, or left, right, up or down. Key n is pressed after frame n, and Esc after
the last frame. Writes each frame to standard output, as 64,000 indices and 768 levels of palette,
and the microseconds that the program rested to standard error. Fails unless each frame follows
one retrace, and Esc leads back to DOS in text mode.
"""
import itertools
import sys
from pathlib import Path

from unicorn import UC_ARCH_X86, UC_HOOK_INSN, UC_HOOK_INTR, UC_MODE_16, Uc
from unicorn import x86_const as x86

SEGMENT, SCREEN = 0x1000, 0xA0000
ZERO_FLAG = 0x40
ESCAPE = 0x011B
ARROWS = {"left": 0x4B00, "right": 0x4D00, "up": 0x4800, "down": 0x5000}


class Pc:
    def __init__(self, program: bytes, frames: int, keys: list[int]) -> None:
        self.keys = (keys + [0] * frames)[:frames - 1] + [ESCAPE]
        self.key = 0
        self.status = itertools.cycle([0, 1, 0, 9, 9, 9])
        self.in_retrace = False
        self.retraces = 0
        self.palette = bytearray([21] * 768)
        self.palette_at = 300
        self.modes: list[int] = []
        self.rested = 0
        self.has_quit = False

        self.cpu = Uc(UC_ARCH_X86, UC_MODE_16)
        self.cpu.mem_map(0, 0x100000)
        # DOS does not clear memory. A return leads through the stack's 0 to its int 20h.
        self.cpu.mem_write(SEGMENT * 16, b"\xcd\x20" + b"\x5a" * 0xFFFC + b"\0\0")
        self.cpu.mem_write(SEGMENT * 16 + 0x100, program)
        for register in (x86.UC_X86_REG_CS, x86.UC_X86_REG_DS, x86.UC_X86_REG_ES,
                         x86.UC_X86_REG_SS):
            self.cpu.reg_write(register, SEGMENT)
        for register in (x86.UC_X86_REG_AX, x86.UC_X86_REG_BX, x86.UC_X86_REG_CX,
                         x86.UC_X86_REG_DX, x86.UC_X86_REG_SI, x86.UC_X86_REG_DI,
                         x86.UC_X86_REG_BP):
            self.cpu.reg_write(register, 0xA5A5)
        self.cpu.reg_write(x86.UC_X86_REG_SP, 0xFFFE)
        self.cpu.hook_add(UC_HOOK_INTR, self.interrupt)
        self.cpu.hook_add(UC_HOOK_INSN, self.read_port, None, 1, 0, x86.UC_X86_INS_IN)
        self.cpu.hook_add(UC_HOOK_INSN, self.write_port, None, 1, 0, x86.UC_X86_INS_OUT)

    def end_frame(self) -> None:
        assert self.modes == [0x13] and self.retraces == 1, (self.modes, self.retraces)
        self.retraces = 0
        sys.stdout.buffer.write(self.cpu.mem_read(SCREEN, 64000) + self.palette)
        self.key = self.keys.pop(0)

    def interrupt(self, cpu: Uc, number: int, _: None) -> None:
        service = number, cpu.reg_read(x86.UC_X86_REG_AH)
        if number == 0x20:
            self.has_quit = True
            cpu.emu_stop()
        elif service == (0x10, 0):
            self.modes.append(cpu.reg_read(x86.UC_X86_REG_AL))
        elif service == (0x16, 1):
            self.end_frame()
            flags = cpu.reg_read(x86.UC_X86_REG_EFLAGS) & ~ZERO_FLAG
            cpu.reg_write(x86.UC_X86_REG_EFLAGS, flags if self.key else flags | ZERO_FLAG)
        elif service == (0x16, 0):
            cpu.reg_write(x86.UC_X86_REG_AX, self.key)
        else:
            assert service == (0x15, 0x86), service
            self.rested += cpu.reg_read(x86.UC_X86_REG_CX) << 16 | cpu.reg_read(x86.UC_X86_REG_DX)

    def read_port(self, _cpu: Uc, port: int, _size: int, _: None) -> int:
        if port == 0x60:
            self.end_frame()
            return self.key >> 8
        assert port == 0x3DA, port
        status = next(self.status)
        self.retraces += status >= 8 and not self.in_retrace
        self.in_retrace = status >= 8
        return status

    def write_port(self, _cpu: Uc, port: int, _size: int, value: int, _: None) -> None:
        if port == 0x3C8:
            self.palette_at = 3 * value
        else:
            assert port == 0x3C9, port
            self.palette[self.palette_at] = value
            self.palette_at = (self.palette_at + 1) % 768

    def run(self) -> None:
        self.cpu.emu_start(SEGMENT * 16 + 0x100, 0xFFFFF)
        assert self.has_quit and not self.keys and self.modes == [0x13, 3], self.modes
        print(self.rested, file=sys.stderr)


if __name__ == "__main__":
    Pc(Path(sys.argv[1]).read_bytes(), int(sys.argv[2]),
       [ARROWS.get(key) or ord(key) for key in sys.argv[3:]]).run()
