# make          rebuilds wasm/ from src/
# make check    runs everything that `npm test` does not; see docs/development.md

BUILD := .build
OUT := wasm
EMCC := wasm/toolchain/emcc
NODE_MODULES := node_modules/.package-lock.json

C_SOURCES := $(sort $(shell find src -name '*.c'))
LIBRARY_SOURCES := $(filter-out src/exports/%,$(C_SOURCES))
LIBDEFLATE := $(BUILD)/libdeflate
LIBDEFLATE_FILES := deflate_compress deflate_decompress utils

C_FLAGS := -std=c23 -Isrc -isystem $(LIBDEFLATE) -Wall -Wextra -Wshadow -Werror
WASM_FLAGS := -msimd128 --use-port=zlib -DNDEBUG
# Emscripten names one release of Binaryen, and warns of any later one.
LINK_FLAGS := -Wno-version-check -Oz --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH \
  -sINITIAL_MEMORY=2MB -sSTACK_SIZE=1MB -sBINARYEN_EXTRA_PASSES=-Oz,--converge

.DEFAULT_GOAL := all
.PHONY: all clean
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

# Loops over elements are built for speed, and everything else for size.
HOT := kernels/cast kernels/copy kernels/minifloat kernels/swap \
  codecs/crc32 codecs/deflate codecs/literal_block

# Bundlers cannot tree-shake wasm, so there are several modules. Each lists its files in
# src/exports/ as NAME_EXPORTS, and the linker keeps only what those use of the rest of src/.
MODULES := $(basename $(notdir $(sort $(wildcard wasm/modules/*.mk))))
include $(MODULES:%=wasm/modules/%.mk)

OPTIMISE := -Oz -flto
$(HOT:%=$(BUILD)/wasm/src/%.o): OPTIMISE := -O2 -fno-unroll-loops

all: $(MODULES:%=$(OUT)/%.js) $(MODULES:%=$(OUT)/%.wasm) $(OUT)/compiled.js

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts

$(BUILD)/libraries: wasm/toolchain/fetch $(wildcard wasm/toolchain/*.patch) | $(NODE_MODULES)
	@mkdir -p $(BUILD)
	wasm/toolchain/fetch zlib $(BUILD)/zlib
	wasm/toolchain/fetch libdeflate $(LIBDEFLATE)
	$(EMCC) --use-port=zlib -fsyntax-only -x c /dev/null
	touch $@

$(BUILD)/wasm/src/%.o: src/%.c $(BUILD)/libraries Makefile
	@mkdir -p $(@D)
	$(EMCC) $(C_FLAGS) $(WASM_FLAGS) $(OPTIMISE) -MMD -MP -c $< -o $@

# libdeflate is no slower when it is built for size.
$(BUILD)/wasm/libdeflate/%.o: OPTIMISE := -Os -flto
$(BUILD)/wasm/libdeflate/deflate_compress.o: OPTIMISE := -Os
$(BUILD)/wasm/libdeflate/%.o: $(BUILD)/libraries Makefile
	@mkdir -p $(@D)
	$(EMCC) $(WASM_FLAGS) $(OPTIMISE) -c $(LIBDEFLATE)/lib/$*.c -o $@

# zlib sets the size that deflating must match. Its port is rebuilt without the gzip wrapper.
ZLIB_FILES := adler32 crc32 deflate trees zutil
ZLIB_FLAGS := -DNO_GZIP
$(BUILD)/wasm/zlib/deflate.o $(BUILD)/wasm/zlib/trees.o: OPTIMISE := -Os -flto
$(BUILD)/wasm/zlib/%.o: $(BUILD)/libraries Makefile
	@mkdir -p $(@D)
	$(EMCC) $(WASM_FLAGS) $(OPTIMISE) $(ZLIB_FLAGS) -c $(BUILD)/zlib/$*.c -o $@

LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(BUILD)/wasm/%.o) \
  $(LIBDEFLATE_FILES:%=$(BUILD)/wasm/libdeflate/%.o) \
  $(ZLIB_FILES:%=$(BUILD)/wasm/zlib/%.o)
module_objects = $($1_EXPORTS:%=$(BUILD)/wasm/src/exports/%.o) $($1_OBJECTS)

$(BUILD)/%.wasm: $$(call module_objects,$$*) $(LIBRARY_OBJECTS) wasm/modules/%.mk
	@echo link $@
	@$(EMCC) $(WASM_FLAGS) $(LINK_FLAGS) $(call module_objects,$*) \
	  -Wl,--start-lib $(LIBRARY_OBJECTS) -Wl,--end-lib -o $@

$(MODULES:%=$(OUT)/%.js): $(OUT)/%.js: $(BUILD)/%.wasm wasm/toolchain/embed.js
	@mkdir -p $(@D)
	node wasm/toolchain/embed.js $< > $@

# The same modules as plain files, for js/workerd.js.
$(MODULES:%=$(OUT)/%.wasm): $(OUT)/%.wasm: $(BUILD)/%.wasm
	@mkdir -p $(@D)
	cat $< > $@

$(OUT)/compiled.js: $(wildcard wasm/modules/*.mk)
	@mkdir -p $(@D)
	{ echo '// Built by `make`. Do not edit.'; $(foreach name,$(filter-out plot,$(MODULES)),\
	  echo "export { default as $(name) } from './$(name).wasm';";) } > $@

clean:
	rm -rf $(BUILD)

include wasm/toolchain/bundles.mk
include tests/check.mk
-include $(C_SOURCES:%.c=$(BUILD)/wasm/%.d)
