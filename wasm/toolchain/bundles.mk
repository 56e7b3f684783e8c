# The built JS. For the viewer: its libraries, so that its sources need no dependencies, and the
# whole of it as one module, for pages and widgets. For Node: the API as one module.
BUNDLES := js/viewer/built
BUNDLE := node wasm/toolchain/bundle.js
BUNDLE_NODE := node wasm/toolchain/bundle-node.js
BUNDLED_SOURCES := $(filter-out $(BUNDLES)/% js/built/% js/cli/%,$(shell find js -name '*.js'))

# check-wasm builds `all` elsewhere, and must leave these for check-bundles to compare.
ifeq ($(OUT),wasm)
all: $(BUNDLES)/viewer.js js/built/node.js
endif

all: $(OUT)/worker.js
$(OUT)/worker.js: js/io/workers/serve.js js/wasm/instance.js $(wildcard js/base/*.js) wasm/toolchain/bundle-worker.js $(NODE_MODULES)
	@mkdir -p $(@D)
	node wasm/toolchain/bundle-worker.js > $@

$(BUNDLES)/libraries.js: js/viewer/libraries.js wasm/toolchain/bundle.js $(NODE_MODULES)
	$(BUNDLE) $< > $@

# The one-file viewer has these modules linked as one, which then holds what they share only once.
# So no two of them may have an ENTRY of the same name.
VIEWER_MODULES := $(filter-out compare deflate write,$(MODULES))
VIEWER_OBJECTS := $(sort $(foreach name,$(VIEWER_MODULES),$(call module_objects,$(name))))
BUNDLE_VIEWER := $(BUNDLE) js/viewer/widget.js $(BUILD)/viewer.js $(VIEWER_MODULES)

$(BUILD)/viewer.js: $(VIEWER_OBJECTS) $(LIBRARY_OBJECTS) wasm/toolchain/embed.js
	@echo link $(@:.js=.wasm)
	@$(EMCC) $(WASM_FLAGS) $(LINK_FLAGS) $(VIEWER_OBJECTS) \
	  -Wl,--start-lib $(LIBRARY_OBJECTS) -Wl,--end-lib -o $(@:.js=.wasm)
	node wasm/toolchain/embed.js $(@:.js=.wasm) > $@

$(BUNDLES)/viewer.js: $(BUILD)/viewer.js $(BUNDLED_SOURCES) $(BUNDLES)/libraries.js $(MODULES:%=wasm/%.js) wasm/worker.js
	$(BUNDLE_VIEWER) > $@

js/built/node.js: $(BUNDLED_SOURCES) wasm/toolchain/bundle-node.js $(NODE_MODULES) | $(MODULES:%=wasm/%.js) wasm/worker.js
	$(BUNDLE_NODE) $(@D)
