# The arithmetic macros by themselves, and the image's instructions as text.
M0_TESTS := firmware/kernels/m0/tests
$(eval $(call compile,M0_PROBE_OBJECTS,build/m0,$(call arm_cc,stm32f0),$(M0_TESTS)/probes.S))
build/m0/probes.elf: $(M0_PROBE_OBJECTS)
	@$(call arm_cc,stm32f0) -nostdlib -Wl,-Ttext=0x08000000,-eprobe_multiply $^ -o $@

build/m0/f0.lst: build/firmware/f0.elf
	@mkdir -p $(@D)
	@arm-none-eabi-objdump --disassemble --no-show-raw-insn -M reg-names-raw $< >$@

FIXTURES += build/m0/probes.elf build/m0/f0.lst
