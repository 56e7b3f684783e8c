# The parts of `make check`. A folder of tests with more to build adds its own check.mk, and its
# targets to CHECKS.
PYTHON := tests/oracle/python
RUFF := wasm/toolchain/conda-run ruff=0.16.9 ruff
LLVM_VERSION := 22
GCC := gcc
NPX := node_modules/.bin
C_FILES := $(sort $(shell find src tests -name node_modules -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) -print))

CHECKS := check-wasm lint check-gcc check-oracle check-browser check-package
include $(wildcard tests/*/check.mk)

.PHONY: check $(CHECKS) format fixtures compare bench-scale bench-growth

check: $(CHECKS)

# Builds beside wasm/, and compares.
check-wasm:
	$(MAKE) --no-print-directory --silent OUT=$(BUILD)/rebuilt all
	for file in $(BUILD)/rebuilt/*; do cmp $$file wasm/$${file##*/} || exit; done

lint: $(NODE_MODULES) $(BUILD)/libraries
	$(NPX)/prettier --check --log-level warn .
	$(NPX)/eslint --config .eslint.config.js .
	$(NPX)/tsc --project js
	clang-format-$(LLVM_VERSION) --dry-run --Werror $(C_FILES)
	echo $(filter %.c,$(C_FILES)) | xargs -P 2 -n 1 sh -c 'clang-tidy-$(LLVM_VERSION) --quiet "$$@" -- $(C_FLAGS) -isystem $(BUILD)/zlib -fno-caret-diagnostics' -
	$(RUFF) format --check --quiet .
	$(RUFF) check --quiet .

# A second compiler keeps the C standard. It optimises, since some warnings need that.
# The loop pragmas and `clang::` attributes are for the compiler that makes the wasm.
check-gcc: $(C_SOURCES:%.c=$(BUILD)/gcc/%.o)

$(BUILD)/gcc/%.o: %.c $(BUILD)/libraries $(BUILD)/ggml-library
	@mkdir -p $(@D)
	@$(GCC) $(C_FLAGS) -Wno-unknown-pragmas -Wno-attributes=clang:: -isystem $(BUILD)/zlib -O2 -MMD -MP -c $< -o $@

-include $(C_SOURCES:%.c=$(BUILD)/gcc/%.d)

format: $(NODE_MODULES)
	$(NPX)/prettier --write --log-level warn .
	clang-format-$(LLVM_VERSION) -i $(C_FILES)
	$(RUFF) format --quiet .

check-oracle:
	$(PYTHON) -c ''
	node --test tests/oracle/*.test.js

check-browser: $(NODE_MODULES)
	node --test --test-concurrency=1 tests/browser/*.test.js

check-package: $(NODE_MODULES)
	node --test tests/package/*.test.js

fixtures:
	for script in tests/fixtures/make*.py; do $(PYTHON) $$script || exit; done

# make compare DIR=folder: checks every array and model file under the folder against its reference reader.
compare:
	node tests/oracle/compare.js "$(DIR)"

bench-scale bench-growth: bench-%:
	@mkdir -p $(BUILD)
	node tests/bench/$*.js
