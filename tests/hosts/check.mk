# make hosts: runs one job from the packed tarball on every host. See docs/hosts.md.
.PHONY: hosts

hosts: $(NODE_MODULES) tests/hosts/$(NODE_MODULES)
	node --test --test-concurrency=1 --test-reporter=spec tests/hosts/*.test.js

# For a folder of tests with heavy packages of its own.
tests/%/$(NODE_MODULES): tests/%/package-lock.json
	cd tests/$* && npm ci --ignore-scripts --no-audit --no-fund
