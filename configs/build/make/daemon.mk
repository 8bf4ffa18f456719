# The daemon's peers in the benchmark: Node, and a server on the library that VS Code uses.

BENCH_NEEDS += build/peers/constant_server.js

.SECONDEXPANSION:
build/peers/constant_server.js: tests/bench/constant_server.ts $$(NODE_MODULES)
	@$(WITH_NODE) NODE_PATH=$(EXTENSION)/node_modules esbuild $< --bundle --platform=node \
	    --log-level=warning --outfile=$@
	@ln -sf $(TOOLS)/node/bin/node $(@D)/node
