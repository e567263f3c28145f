# The virtual board, for the browser and Node.
BOARD_WASM_CC := emcc -O3 -mbulk-memory -msign-ext -mnontrapping-fptoint -Iwasm/board
BOARD_SOURCES := $(wildcard wasm/board/*.c wasm/board/cpu/*.c wasm/board/stm32/*.c)
$(eval $(call compile,BOARD_WASM_OBJECTS,build/wasm/board,$(BOARD_WASM_CC),$(BOARD_SOURCES)))

# The host's callbacks are imports, which Emscripten would take for undefined symbols.
build/wasm/board.wasm: $(BOARD_WASM_OBJECTS)
	@echo "Linking $@"
	@$(BOARD_WASM_CC) $(WASM_FLAGS) -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0 \
	  -sTOTAL_STACK=64KB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH $^ -o $@
PRODUCTS += build/wasm/board.wasm
