# Tables as text, both ways.
text_EXPORTS := text
HOT += $(addprefix formats/text/,cells names numbers rows write)
text_OBJECTS := $(BUILD)/wasm/src/formats/text/libraries.o

TEXT_LIBRARIES := fast-float dragonbox
TEXT_CXX_FLAGS := -std=c++23 -fno-exceptions -Isrc $(TEXT_LIBRARIES:%=-isystem $(BUILD)/%/include) \
  -Wall -Wextra -Wshadow -Werror

$(BUILD)/text-libraries: wasm/toolchain/fetch
	for library in $(TEXT_LIBRARIES); do wasm/toolchain/fetch $$library $(BUILD)/$$library || exit; done
	touch $@

TEXT_CXX_INPUTS := src/formats/text/libraries.cpp src/formats/text/libraries.h $(BUILD)/text-libraries

$(BUILD)/wasm/src/formats/text/libraries.o: $(TEXT_CXX_INPUTS) $(BUILD)/libraries
	@mkdir -p $(@D)
	$(EMCC) $(TEXT_CXX_FLAGS) $(WASM_FLAGS) -O3 -c $< -o $@
