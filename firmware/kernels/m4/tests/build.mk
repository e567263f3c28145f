# The arithmetic macros by themselves.
$(eval $(call compile,M4_PROBE_OBJECTS,build/m4,$(call arm_cc,stm32f4),\
  firmware/kernels/m4/tests/probes.S))
build/m4/probes.elf: $(M4_PROBE_OBJECTS)
	@$(call arm_cc,stm32f4) -nostdlib -Wl,-Ttext=0x08000000,-emultiply_12289 $^ -o $@

FIXTURES += build/m4/probes.elf
