# The command line, as one script beside the files that it loads.
HOST_SOURCES := $(shell find host wasm -name '*.ts' -not -name '*.test.ts' -not -path '*/tests/*')
build/hopescope.js: $(HOST_SOURCES) package-lock.json
	@echo "Bundling $@"
	@node_modules/.bin/esbuild host/cli/main.ts --bundle --platform=node --format=esm \
	  --packages=external --log-level=warning --outfile=$@
PRODUCTS += build/hopescope.js

# The kernel bench's disassembler, where the command line and the page both find it.
build/wasm/capstone.wasm: package-lock.json
	@mkdir -p $(@D)
	@cp node_modules/@alexaltea/capstone-js/dist/capstone.wasm $@
PRODUCTS += build/wasm/capstone.wasm
