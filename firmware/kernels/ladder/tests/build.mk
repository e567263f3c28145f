# The reductions by themselves: the C ones for this machine, the assembly for each way it is built.
LADDER_TESTS := firmware/kernels/ladder/tests
$(eval $(call compile,REDUCTION_OBJECTS,build/ladder,$(CC) -O3 -Ifirmware,\
  $(LADDER_TESTS)/reductions.c))
build/ladder/reductions: $(REDUCTION_OBJECTS)
	@$(CC) $^ -o $@

REDUCTIONS_m0 := $(call arm_cc,stm32f0)
REDUCTIONS_m4 := $(call arm_cc,stm32f4)
REDUCTIONS_m4-unfused := $(REDUCTIONS_m4) -DFUSED=0
build/ladder/reductions-%.elf: $(LADDER_TESTS)/reductions.S \
  $(wildcard firmware/kernels/paper/*.inc) build/generated/paper_constants.h
	@mkdir -p $(@D)
	@$(REDUCTIONS_$*) -Ibuild/generated -nostdlib -Wl,-Ttext=0x08000000,-efold_each $< -o $@

FIXTURES += build/ladder/reductions $(patsubst %,build/ladder/reductions-%.elf,m0 m4 m4-unfused)
