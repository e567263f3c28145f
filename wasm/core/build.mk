# The core for the browser and Node.
CORE_WASM_CC := emcc -O3 -msimd128
SHARED_WITH_wasm/core/paper := core/paper/*.c
FLAGS_FOR_wasm/core/paper := -Os # every page loads this set, and few run it
$(call compile_core,CORE_WASM_OBJECTS,build/wasm/core,$(CORE_WASM_CC),\
  wasm/core/tuned core/portable wasm/core/paper)
$(eval $(call compile,CORE_WASM_OBJECTS,build/wasm/core,$(CORE_WASM_CC),$(wildcard wasm/core/*.c)))

# The observer's callbacks are imports, which Emscripten would take for undefined symbols.
build/wasm/core.wasm: $(CORE_WASM_OBJECTS)
	@echo "Linking $@"
	@$(CORE_WASM_CC) $(WASM_FLAGS) -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	  -sTOTAL_STACK=64KB -sINITIAL_MEMORY=256KB $^ -o $@
PRODUCTS += build/wasm/core.wasm

# For the tests: the same objects with their kernels exported, the whole-range checks, and the
# transforms compiled once more to compute bounds in place of values.
KERNEL_CHECK_CC := $(CORE_WASM_CC) -DHS_SET=worst_case
$(eval $(call compile,KERNEL_CHECK_OBJECTS,build/wasm/checks,$(KERNEL_CHECK_CC),\
  $(wildcard wasm/core/tests/*.c)))
$(eval $(call compile,KERNEL_CHECK_OBJECTS,build/wasm/checks,\
  $(KERNEL_CHECK_CC) -include wasm/core/tests/worst-case.h,wasm/core/tuned/ntt.c))
CHECKED_KERNELS := noise add_noise ntt intt add_uniform_product pack multiply_packed help_rec rec \
  conceal reveal
build/wasm/kernel-checks.wasm: $(KERNEL_CHECK_OBJECTS) \
  $(filter-out build/wasm/core/wasm/%,$(CORE_WASM_OBJECTS))
	@$(CORE_WASM_CC) $(WASM_FLAGS) $(foreach set,tuned portable,\
	  $(CHECKED_KERNELS:%=-Wl,--export=hs_$(set)_%)) $^ -o $@
FIXTURES += build/wasm/kernel-checks.wasm
