"""Runs snippets of one image in Unicorn, each from its own state. See instructions.test.ts."""

import json
import sys
import zlib

import unicorn
from unicorn import arm_const as arm

MODELS = {"m0": arm.UC_CPU_ARM_CORTEX_M0, "m4": arm.UC_CPU_ARM_CORTEX_M4}
CORE = [*range(arm.UC_ARM_REG_R0, arm.UC_ARM_REG_R0 + 13), arm.UC_ARM_REG_SP, arm.UC_ARM_REG_LR]
FPU = [*range(arm.UC_ARM_REG_S0, arm.UC_ARM_REG_S0 + 32)]
THUMB = 1 << 24
FLAGS = {"m0": 0xF000_0000, "m4": 0xF80F_0000}  # Unicorn gives the M0 a Q flag


def main():
    request = json.load(sys.stdin)
    machine = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    machine.ctl_set_cpu_model(MODELS[request["cpu"]])
    registers = CORE + (FPU if request["cpu"] == "m4" else [])
    image, ram = bytes.fromhex(request["image"]), bytes.fromhex(request["ram"])
    machine.mem_map(request["imageAt"], len(image), unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
    machine.mem_write(request["imageAt"], image)
    machine.mem_map(request["ramAt"], len(ram), unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE)
    fresh = machine.context_save()

    def run(case):
        machine.context_restore(fresh)
        machine.mem_write(request["ramAt"], ram)
        machine.reg_write_batch(list(zip(registers, case["registers"], strict=True)))
        machine.reg_write(arm.UC_ARM_REG_XPSR_NZCVQG, case["flags"] | THUMB)
        try:
            machine.emu_start(case["start"] | 1, case.get("end", 0), count=case.get("count", 0))
        except unicorn.UcError as error:
            # A branch out of the image has done its work.
            if error.errno not in (unicorn.UC_ERR_FETCH_UNMAPPED, unicorn.UC_ERR_FETCH_PROT):
                return {"fault": str(error)}
        # Silicon does not store the stack pointer's two low bits.
        machine.reg_write(arm.UC_ARM_REG_SP, machine.reg_read(arm.UC_ARM_REG_SP) & ~3)
        return {
            "pc": machine.reg_read(arm.UC_ARM_REG_PC),
            "registers": machine.reg_read_batch(registers),
            "flags": machine.reg_read(arm.UC_ARM_REG_XPSR) & FLAGS[request["cpu"]],
            "ram": zlib.crc32(machine.mem_read(request["ramAt"], len(ram))),
        }

    json.dump([run(case) for case in request["cases"]], sys.stdout)


if __name__ == "__main__":
    main()
