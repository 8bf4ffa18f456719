# The library that tests/e2e/cache_test.c preloads. It is never built with a sanitizer.

run-tests: $(BUILD)/inject.so

$(BUILD)/inject.so: tests/faults/inject.c
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) -O1 -fPIC -shared -o $@ $< -ldl
