# The core for the browser and Node.
CORE_WASM_CC := emcc -O3 -msimd128
$(call compile_core,CORE_WASM_OBJECTS,build/wasm/core,$(CORE_WASM_CC),wasm/core/tuned core/portable)
$(eval $(call compile,CORE_WASM_OBJECTS,build/wasm/core,$(CORE_WASM_CC),$(wildcard wasm/core/*.c)))

# The observer's callbacks are imports, which Emscripten would take for undefined symbols.
build/wasm/core.wasm: $(CORE_WASM_OBJECTS)
	@echo "Linking $@"
	@$(CORE_WASM_CC) $(WASM_FLAGS) -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	  -sTOTAL_STACK=64KB -sINITIAL_MEMORY=256KB $^ -o $@
PRODUCTS += build/wasm/core.wasm
